//! The chase camera. It sits on a boom behind the player's lander, swings up and back to keep the
//! ground and the pad in the picture, and closes in or dodges if anything comes between.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    CameraSystems, FIELD_OF_VIEW, SceneCamera,
    framing::{Framing, LANDER_OFFSET, STEEPEST_BOOM, Subjects, field_for},
    lens::{Lens, aspect_of, set_lens},
    obstacles::{FARTHEST_SEARCH, SHORTEST_BOOM, boom_rotation, dodge, free_length, has_room},
};
use crate::{
    flight::craft::{REACH, STANCE},
    game::{
        sim::{Departure, GeneratedWorld, Ground, Lander, PlayerLander},
        view::{
            ReducedMotion, ShaderClock,
            actors::{LanderModel, PlayerModel},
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
/// High on a glide, it looks past the lander from this many radians to one side.
const SHOULDER: f32 = 0.26;
/// To watch a wreck, the boom is this many times as long.
const WRECK_PULL_BACK: f32 = 1.15;
/// Altitudes between which the lens widens, and speeds across that do the same; in m and m/s.
const LOW: f32 = 5.0;
const MIDDLING: f32 = 46.0;
const RUSH_SPEEDS: [f32; 2] = [14.0, 36.0];
/// A pad within this many metres, and a quarter of the height, counts as underneath.
const NEAR_PAD: f32 = 20.0;
/// How fast things follow their goals, in 1/s.
const QUICK: f32 = 4.5;
const STEADY: f32 = 3.0;
const SLOW: f32 = 2.0;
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
    /// How far the boom is turned to the right, with the aim left alone.
    shoulder: f32,
    /// The yaw and pitch that are added to get round an obstacle.
    dodge: Vec2,
    /// The lander's altitude, smoothed, and how much the ground down there matters, from 0 to 1.
    altitude: f32,
    ground_weight: f32,
    /// The field of view, for a wide window.
    field: f32,
    last_position: Vec3,
    /// The length of this frame, or ∞ for a cut.
    step_seconds: f32,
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
            shoulder: 0.0,
            dodge: Vec2::ZERO,
            altitude: 0.0,
            ground_weight: 0.0,
            field: FIELD_OF_VIEW,
            last_position: Vec3::ZERO,
            step_seconds: 0.0,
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

    /// The share of the way to its goal that something which follows at `rate` goes on this frame.
    fn ease(&self, rate: f32) -> f32 {
        1.0 - (-rate * self.step_seconds).exp()
    }

    /// What the boom's length is multiplied by. It grows fastest low down.
    fn pull_back(&self) -> f32 {
        let highness =
            (self.altitude / GROUND_IN_VIEW).powf(0.7) * ramp(LOW, 0.5 * MIDDLING, self.altitude);
        1.0.lerp(PULL_BACK, highness * self.ground_weight)
    }

    /// On a glide, a pad that is straight ahead would be right behind the lander.
    fn shoulder_for(&self, pad: Vec3) -> f32 {
        let is_gliding = ramp(NEAR_PAD, 2.0 * MIDDLING, self.altitude.min(pad.xz().length()));
        SHOULDER * is_gliding * (2.0 * self.ground_weight).min(1.0)
    }

    /// The boom points along this rotation's z.
    fn boom(&self) -> Quat {
        boom_rotation(self.facing(), self.dodge + Vec2::new(self.shoulder, self.pitch))
    }

    /// Shortens the boom to what is free, or swings it aside. With no room on any side, as under a
    /// slide, it reaches up into the open.
    fn avoid_obstacles(&mut self, ground: &VoxelQuery, pivot: Vec3, wanted: f32) {
        let wanted = self.length.lerp(wanted, self.ease(STEADY));
        let way_round =
            dodge(ground, pivot, self.facing() * Quat::from_rotation_y(self.shoulder), self.pitch);
        let eased = self.dodge.lerp(way_round.unwrap_or_default(), self.ease(STEADY));
        for swing in [Some(eased), way_round].into_iter().flatten() {
            self.dodge = swing;
            let free = |length| free_length(ground, pivot, self.boom(), length);
            if let Some(length) = free(wanted).or_else(|| free(FARTHEST_SEARCH)) {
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
    lander: Single<'w, 's, &'static Lander, With<PlayerLander>>,
    world: Res<'w, GeneratedWorld>,
    ground: Res<'w, Ground>,
    departure: Option<Res<'w, Departure>>,
}

impl Flight<'_, '_> {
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
    let to_site = flight.lander.destination(&flight.world).position() - pivot;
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
