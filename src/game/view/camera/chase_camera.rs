//! The chase camera. It sits on a boom behind the player's lander, swings up and back to keep the
//! ground and the pad in the picture, and closes in or dodges if anything comes between.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    CameraSystems, FIELD_OF_VIEW, SceneCamera,
    boom::{
        ChaseCamera, DEFAULT_AIM, DEFAULT_DISTANCE, GROUND_IN_VIEW, GROUND_OUT_OF_MIND, LOW,
        MIDDLING, NEAR_PAD, QUICK, RUSH_SPEEDS, SLOW, STEEPEST_AIM, WIDENING,
    },
    framing::{Framing, LANDER_OFFSET, STEEPEST_BOOM, Subjects, field_for},
    lens::{Lens, aspect_of, set_lens},
    obstacles::{boom_rotation, has_room},
};
use crate::{
    flight::craft::{REACH, STANCE},
    game::{
        sim::{
            ActorMotion, Departure, GeneratedWorld, Ground, Lander, PlayerLander, Survivor,
            SurvivorState,
        },
        view::{
            ReducedMotion, ShaderClock,
            actors::{LanderModel, PlayerModel, TickFraction},
            sky::transit::Transit,
        },
    },
    voxel::VoxelQuery,
    worldgen::ramp,
};

/// To watch a wreck, the boom is this many times as long.
const WRECK_PULL_BACK: f32 = 1.15;
/// A lander that moves farther than this in one frame, in m, is followed by a cut and not a swing.
const CUT_DISTANCE: f32 = 60.0;
/// Where the boom pivots on the lander, and where the belly camera hangs.
const PIVOT: Vec3 = Vec3::Y;
const BELLY: Vec3 = Vec3::new(0.0, -1.1, -2.4);

pub fn plugin(app: &mut App) {
    let systems = (follow_lander, widen_lens, swing_boom, place_camera).chain();
    app.init_resource::<ChaseCamera>();
    app.add_systems(Update, systems.in_set(CameraSystems::Chase));
}

/// The flight that the camera follows.
#[derive(SystemParam)]
struct Flight<'w, 's> {
    lander: Single<'w, 's, &'static Lander, With<PlayerLander>>,
    world: Res<'w, GeneratedWorld>,
    ground: Res<'w, Ground>,
    departure: Option<Res<'w, Departure>>,
    survivors: Query<'w, 's, (&'static Survivor, &'static ActorMotion)>,
    fraction: TickFraction<'w>,
}

impl Flight<'_, '_> {
    /// What to keep in the picture: someone who is walking over, or else the destination.
    fn subject(&self) -> Vec3 {
        let coming = self.survivors.iter().find(|(it, _)| it.state == SurvivorState::Coming);
        coming.map_or(self.lander.destination(&self.world).position(), |(_, it)| {
            self.fraction.position(it)
        })
    }

    /// 0 in a departure, which must end with the camera where it is in hyperspace; else 1.
    fn staying(&self) -> f32 {
        f32::from(self.departure.is_none())
    }
}

fn follow_lander(
    mut chase: ResMut<ChaseCamera>,
    model: Single<&LanderModel, With<PlayerModel>>,
    flight: Option<Flight>,
    time: Res<Time>,
) {
    let position = model.motion.position;
    let moved = std::mem::replace(&mut chase.last_position, position).distance(position);
    let is_cut = moved > CUT_DISTANCE || flight.is_none();
    chase.step_seconds = if is_cut { f32::INFINITY } else { time.delta_secs() };
    // A lander on its back has no heading worth following.
    if model.wreck.is_none() && model.motion.up().y > 0.0 {
        chase.heading = chase.heading.slerp(model.motion.heading(), chase.ease(QUICK));
    }
    let Some(flight) = flight else {
        *chase = ChaseCamera { heading: chase.heading, last_position: position, ..default() };
        return;
    };
    let altitude = model.altitude.unwrap_or_default();
    let ground_weight = ramp(GROUND_OUT_OF_MIND, GROUND_IN_VIEW, altitude) * flight.staying();
    chase.altitude = chase.altitude.lerp(altitude.min(GROUND_IN_VIEW), chase.ease(QUICK));
    chase.ground_weight = chase.ground_weight.lerp(ground_weight, chase.ease(QUICK));
}

/// The lens widens to take the ground in, and for the rush of a low sprint.
fn widen_lens(
    mut chase: ResMut<ChaseCamera>,
    model: Single<&LanderModel, With<PlayerModel>>,
    reduced_motion: Res<ReducedMotion>,
) {
    let for_ground = ramp(LOW, MIDDLING, chase.altitude);
    let for_speed = ramp(RUSH_SPEEDS[0], RUSH_SPEEDS[1], model.motion.horizontal_speed());
    let widening = for_ground.max(for_speed * f32::from(!reduced_motion.0)) * chase.ground_weight;
    chase.field = chase.field.lerp(FIELD_OF_VIEW + WIDENING * widening, chase.ease(SLOW));
}

fn swing_boom(
    mut chase: ResMut<ChaseCamera>,
    model: Single<&LanderModel, With<PlayerModel>>,
    lens: Single<&Projection, With<SceneCamera>>,
    flight: If<Flight>,
) {
    let (position, pivot) = (model.motion.position, model.motion.position + PIVOT);
    let to_site = flight.subject() - pivot;
    let pad = chase.facing().inverse() * to_site;
    let subjects = Subjects {
        pad: pad * pad_weight(pad) * flight.staying(),
        ground: Vec3::new(0.0, -chase.altitude - STANCE - PIVOT.y, REACH),
        ground_weight: chase.ground_weight,
    };
    let framing = Framing::new(subjects, chase.field, aspect_of(&lens));
    let wanted_length =
        chase.distance * if model.wreck.is_some() { WRECK_PULL_BACK } else { chase.pull_back() };

    let least = DEFAULT_AIM.lerp(aim_to_see(to_site), flight.staying()) + LANDER_OFFSET;
    let to_frame = framing.boom_pitch(least, wanted_length) + chase.orbit.y;
    let behind = (chase.facing() * Vec3::Z).xz() * chase.distance;
    let to_clear = pitch_to_clear(&flight.ground, position, behind);
    chase.pitch = chase.pitch.lerp(to_frame.max(to_clear).min(STEEPEST_BOOM), chase.ease(QUICK));
    chase.shoulder = chase.shoulder.lerp(chase.shoulder_for(pad), chase.ease(SLOW));
    chase.avoid_obstacles(&flight.ground, pivot, wanted_length);

    // The player's own pitch turns the whole picture, and is not framed away.
    let unorbited = chase.pitch + chase.dodge.y - chase.orbit.y;
    chase.aim = framing.aim(unorbited, chase.length) + chase.orbit.y;
}

fn place_camera(
    camera: Single<(&mut Transform, &mut Projection), With<SceneCamera>>,
    model: Single<&LanderModel, With<PlayerModel>>,
    chase: Res<ChaseCamera>,
    ground: Option<Res<Ground>>,
    transit: Res<Transit>,
    clock: Res<ShaderClock>,
    reduced_motion: Res<ReducedMotion>,
) {
    let ((mut pose, mut lens), motion) = (camera.into_inner(), &model.motion);
    let field = field_for(chase.field, aspect_of(&lens));
    set_lens(&mut lens, Lens { field, ..Lens::DEFAULT });
    let belly = motion.position + motion.rotation * BELLY;
    if chase.is_belly
        && model.wreck.is_none()
        && ground.is_some_and(|ground| has_room(&ground, belly))
    {
        pose.translation = belly;
        pose.rotation = chase.facing() * Quat::from_rotation_x(-1.45);
        return;
    }
    let time = clock.wrapped_seconds();
    let buffeting = 0.005 * transit.plasma + 0.02 * model.jolt;
    let shake = Vec2::new((time * 61.0).sin(), (time * 47.0).sin())
        * if reduced_motion.0 { 0.0 } else { buffeting };
    // The menu has the left of the screen.
    let aside = 0.1 * transit.globe_centre.x * transit.opacity;
    pose.translation = motion.position + PIVOT + chase.boom() * Vec3::Z * chase.length;
    pose.rotation = boom_rotation(chase.facing(), Vec2::new(chase.dodge.x, chase.aim))
        * Quat::from_euler(EulerRot::XYZ, shake.x, shake.y + aside, 0.0);
}

/// Keeps a site that is far below in the lower part of the picture.
fn aim_to_see(to_site: Vec3) -> f32 {
    let below = (-to_site.y).atan2(to_site.xz().length() + DEFAULT_DISTANCE);
    let aim = (below - 0.4).clamp(DEFAULT_AIM, STEEPEST_AIM);
    DEFAULT_AIM.lerp(aim, ramp(100.0, 300.0, -to_site.y))
}

/// 1 for a pad that must be in the picture, being ahead or nearly underneath; 0 for one left behind.
fn pad_weight(pad: Vec3) -> f32 {
    let (distance, near) = (pad.xz().length(), NEAR_PAD - 0.25 * pad.y.min(0.0));
    ramp(0.5, 0.8, -pad.z / distance.max(1.0)).max(ramp(1.6 * near, near, distance))
}

/// The least pitch at which no ground or tree stands in the way. Under a roof, rising is no help.
fn pitch_to_clear(ground: &VoxelQuery, lander: Vec3, behind: Vec2) -> f32 {
    let mut column_at = ground.column_reader();
    let needed = |share: f32| {
        let skyline = column_at((lander.xz() + behind * share).floor().as_ivec2()).skyline();
        (skyline as f32 + 2.0 - lander.y).atan2(behind.length() * share)
    };
    match ground.roof_over(lander, DEFAULT_DISTANCE) {
        Some(_) => -1.0,
        None => [0.35, 0.55, 0.8, 1.0].map(needed).into_iter().fold(-1.0, f32::max),
    }
}
