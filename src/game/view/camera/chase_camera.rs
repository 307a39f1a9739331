//! The chase camera. It sits on a boom behind the player's lander, swings up and back to keep the
//! ground and the pad in the picture, and closes in or dodges if anything comes between.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    FIELD_OF_VIEW, SceneCamera,
    framing::{Framing, LANDER_OFFSET, STEEPEST_BOOM, Subjects, field_for},
    obstacles::{SHORTEST_BOOM, boom_rotation, dodge, free_length, has_room},
};
use crate::{
    flight::craft::{REACH, STANCE},
    game::{
        sim::{Departure, GeneratedWorld, Ground, Lander, Player},
        view::{
            ReducedMotion, ShaderClock, ViewSystems,
            actors::{LanderModel, ModelSystems, PlayerModel},
            sky::transit::Transit,
        },
    },
    voxel::VoxelQuery,
    worldgen::ramp,
};

/// How far behind the lander it starts, in m.
const DEFAULT_DISTANCE: f32 = 28.0;
/// How far it looks below the horizontal, in radians, and how far for a site that is far below.
const DEFAULT_AIM: f32 = 0.27;
const STEEPEST_AIM: f32 = 0.85;
/// The ground under the lander is in the picture from this height down, in m. The camera starts
/// to turn toward it at the second.
const GROUND_IN_VIEW: f32 = 165.0;
const GROUND_OUT_OF_MIND: f32 = 340.0;
/// At that height the boom is this many times as long, and the lens this many radians wider.
const PULL_BACK: f32 = 1.9;
const WIDENING: f32 = 0.16;
/// To watch a wreck, the boom is this many times as long.
const WRECK_PULL_BACK: f32 = 1.15;
/// A lander that moves farther than this in one frame, in m, is followed by a cut and not a swing.
const CUT_DISTANCE: f32 = 60.0;
/// Where the boom pivots on the lander, and where the belly camera hangs.
const PIVOT: Vec3 = Vec3::Y;
const BELLY: Vec3 = Vec3::new(0.0, -1.1, -2.4);

pub fn plugin(app: &mut App) {
    let systems = (swing_boom, place_camera, apply_override).chain();
    app.init_resource::<ChaseCamera>();
    app.add_systems(Update, systems.in_set(ViewSystems::Pose).after(ModelSystems::Animate));
}

/// While this exists, the camera stays here instead of following the lander.
#[derive(Resource)]
pub struct CameraOverride(pub Transform);

/// The camera's boom, which pivots on the lander, and what the player has done to it. Angles are in
/// radians, and lengths in m.
#[derive(Resource)]
pub struct ChaseCamera {
    is_belly: bool,
    /// What the player has added: a turn to the left and a pitch down.
    orbit: Vec2,
    /// The boom's length as the player has zoomed it.
    distance: f32,
    /// Its length now, which is less while something is in the way.
    length: f32,
    heading: Quat,
    /// How far the boom is above the horizontal, and the camera's aim below it.
    pitch: f32,
    aim: f32,
    /// The yaw and pitch that are added to get round an obstacle.
    dodge: Vec2,
    /// The lander's altitude, smoothed, and how much the ground down there matters, from 0 to 1.
    altitude: f32,
    ground_weight: f32,
    /// The field of view, for a wide window.
    field: f32,
    last_position: Vec3,
}

impl Default for ChaseCamera {
    fn default() -> Self {
        Self {
            is_belly: false,
            orbit: Vec2::ZERO,
            distance: DEFAULT_DISTANCE,
            length: DEFAULT_DISTANCE,
            heading: Quat::IDENTITY,
            pitch: DEFAULT_AIM + LANDER_OFFSET,
            aim: DEFAULT_AIM,
            dodge: Vec2::ZERO,
            altitude: 0.0,
            ground_weight: 0.0,
            field: FIELD_OF_VIEW,
            last_position: Vec3::ZERO,
        }
    }
}

impl ChaseCamera {
    /// The heading that is straight ahead on screen. A dodge is left out, so as not to turn the
    /// controls under the player's hand.
    pub fn facing(&self) -> Quat {
        self.heading * Quat::from_rotation_y(self.orbit.x)
    }

    /// Looks to the right and down by these angles, and comes `closer` in steps.
    pub fn adjust(&mut self, turn: Vec2, closer: f32) {
        self.orbit = Vec2::new(self.orbit.x - turn.x, (self.orbit.y + turn.y).clamp(-0.9, 1.1));
        self.distance = (self.distance * 0.88_f32.powf(closer)).clamp(12.0, 70.0);
    }

    /// Changes between the chase and the belly, and centres the view.
    pub fn switch(&mut self) {
        (self.is_belly, self.orbit) = (!self.is_belly, Vec2::ZERO);
    }

    /// The boom points along this rotation's z.
    fn boom(&self) -> Quat {
        boom_rotation(self.facing(), self.dodge + Vec2::Y * self.pitch)
    }

    /// Shortens the boom to what is free, or swings it aside. With no room on any side, as under a
    /// slide, it reaches up into the open.
    fn avoid_obstacles(&mut self, ground: &VoxelQuery, pivot: Vec3, wanted: f32, ease: f32) {
        let way_round = dodge(ground, pivot, self.facing(), self.pitch);
        let eased = self.dodge.lerp(way_round.unwrap_or_default(), ease);
        for swing in [Some(eased), way_round].into_iter().flatten() {
            self.dodge = swing;
            let free = |length| free_length(ground, pivot, self.boom(), length);
            if let Some(length) = free(wanted).or_else(|| free(SHORTEST_BOOM + 23.0)) {
                self.length = length;
                return;
            }
        }
        self.dodge = Vec2::Y * (STEEPEST_BOOM - self.pitch);
        self.length = SHORTEST_BOOM;
        while !has_room(ground, pivot + self.boom() * Vec3::Z * self.length) {
            self.length += 1.0;
        }
    }
}

/// The flight that the camera follows.
#[derive(SystemParam)]
struct Flight<'w, 's> {
    lander: Single<'w, 's, &'static Lander, With<Player>>,
    world: Res<'w, GeneratedWorld>,
    ground: Res<'w, Ground>,
    departure: Option<Res<'w, Departure>>,
}

fn swing_boom(
    mut chase: ResMut<ChaseCamera>,
    model: Single<&LanderModel, With<PlayerModel>>,
    lens: Single<&Projection, With<SceneCamera>>,
    flight: Option<Flight>,
    reduced_motion: Res<ReducedMotion>,
    time: Res<Time>,
) {
    let position = model.motion.position;
    let moved = std::mem::replace(&mut chase.last_position, position).distance(position);
    let is_cut = moved > CUT_DISTANCE || flight.is_none();
    let ease = |rate: f32| if is_cut { 1.0 } else { 1.0 - (-rate * time.delta_secs()).exp() };
    // A lander on its back has no heading worth following.
    if model.wreck.is_none() && model.motion.up().y > 0.0 {
        chase.heading = chase.heading.slerp(model.motion.heading(), ease(4.0));
    }
    let Some(flight) = flight else {
        *chase = ChaseCamera { heading: chase.heading, last_position: position, ..default() };
        return;
    };
    // A departure ends with the camera where it is in hyperspace.
    let staying = f32::from(flight.departure.is_none());
    let (pivot, altitude) = (position + PIVOT, model.altitude.unwrap_or_default());
    chase.altitude = chase.altitude.lerp(altitude.min(GROUND_IN_VIEW), ease(5.0));
    let ground_weight = ramp(GROUND_OUT_OF_MIND, GROUND_IN_VIEW, altitude) * staying;
    chase.ground_weight = chase.ground_weight.lerp(ground_weight, ease(4.0));
    let rush = ramp(14.0, 36.0, model.motion.horizontal_speed()) * ramp(90.0, 30.0, altitude);
    let widening = (ramp(6.0, 46.0, chase.altitude) * chase.ground_weight)
        .max(rush * f32::from(!reduced_motion.0));
    chase.field = chase.field.lerp(FIELD_OF_VIEW + WIDENING * widening, ease(2.0));

    let to_site = flight.world.sites[flight.lander.target].position() - pivot;
    let pad = chase.facing().inverse() * to_site;
    let subjects = Subjects {
        pad: pad * pad_weight(pad) * staying,
        ground: Vec3::new(0.0, -chase.altitude - STANCE - PIVOT.y, REACH),
        ground_weight: chase.ground_weight,
    };
    let framing = Framing::new(subjects, chase.field, aspect_of(&lens));
    let highness = (chase.altitude / GROUND_IN_VIEW).powf(0.7) * ramp(4.0, 26.0, chase.altitude);
    let pull_back = 1.0.lerp(PULL_BACK, highness * chase.ground_weight);
    let length = chase.distance * if model.wreck.is_some() { WRECK_PULL_BACK } else { pull_back };
    let least = DEFAULT_AIM.lerp(aim_to_see(to_site), staying) + LANDER_OFFSET;
    let behind = (chase.facing() * Vec3::Z).xz() * chase.distance;
    let pitch = (framing.boom_pitch(least, length) + chase.orbit.y).max(pitch_to_clear(
        &flight.ground,
        position,
        behind,
    ));
    chase.pitch = chase.pitch.lerp(pitch.min(STEEPEST_BOOM), ease(4.0));

    let length = chase.length.lerp(length, ease(3.0));
    chase.avoid_obstacles(&flight.ground, pivot, length, ease(3.0));
    let (pitch, orbit) = (chase.pitch + chase.dodge.y, chase.orbit.y);
    chase.aim = framing.aim(pitch - orbit, chase.length) + orbit;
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
    set_field(&mut lens, field);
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

fn apply_override(
    camera: Single<(&mut Transform, &mut Projection), With<SceneCamera>>,
    wanted: If<Res<CameraOverride>>,
) {
    let (mut pose, mut lens) = camera.into_inner();
    *pose = wanted.0.0;
    set_field(&mut lens, FIELD_OF_VIEW);
}

fn aspect_of(lens: &Projection) -> f32 {
    if let Projection::Perspective(lens) = lens { lens.aspect_ratio } else { 1.0 }
}

fn set_field(lens: &mut Projection, field: f32) {
    if let Projection::Perspective(lens) = lens {
        lens.fov = field;
    }
}

/// Keeps a site that is far below in the lower part of the picture.
fn aim_to_see(to_site: Vec3) -> f32 {
    let below = (-to_site.y).atan2(to_site.xz().length() + DEFAULT_DISTANCE);
    let aim = (below - 0.4).clamp(DEFAULT_AIM, STEEPEST_AIM);
    DEFAULT_AIM.lerp(aim, ramp(100.0, 300.0, -to_site.y))
}

/// 1 for a pad that must be in the picture, being ahead or nearly underneath; 0 for one left behind.
fn pad_weight(pad: Vec3) -> f32 {
    let (distance, near) = (pad.xz().length(), 20.0 - 0.25 * pad.y.min(0.0));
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
