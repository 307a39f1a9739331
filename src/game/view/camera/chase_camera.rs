//! The chase camera. It sits behind the player's lander, looks down more as the site passes beneath,
//! rises over the land, and closes in if anything still comes between.

use bevy::prelude::*;

use super::SceneCamera;
use crate::{
    game::{
        sim::{GeneratedWorld, Ground, Lander, Player},
        view::{
            ReducedMotion, ShaderClock, ViewSystems,
            actors::{LanderModel, ModelSystems, PlayerModel},
            sky::transit::Transit,
        },
    },
    worldgen::{self, ramp},
};

/// The room that the camera keeps round itself, in m.
pub const CAMERA_RADIUS: f32 = 0.9;
/// How far behind the lander it starts, in m.
const DEFAULT_DISTANCE: f32 = 28.0;
/// How far it looks below the horizontal, in radians.
const DEFAULT_PITCH: f32 = 0.27;
const STEEPEST_PITCH: f32 = 0.85;
/// The lander sits this far below the middle of the picture, in radians.
const FRAMING: f32 = 0.13;
/// A lander that moves farther than this in one frame, in m, is followed by a cut and not a swing.
const CUT_DISTANCE: f32 = 60.0;
/// Where the belly camera hangs on the lander.
const BELLY: Vec3 = Vec3::new(0.0, -1.1, -2.4);

pub fn plugin(app: &mut App) {
    let systems = (swing_boom, place_camera, apply_override).chain();
    app.init_resource::<ChaseCamera>();
    app.add_systems(Update, systems.in_set(ViewSystems::Pose).after(ModelSystems::Animate));
}

/// While this exists, the camera stays here instead of following the lander.
#[derive(Resource)]
pub struct CameraOverride(pub Transform);

/// The camera's boom, which pivots on the lander, and what the player has done to it.
#[derive(Resource)]
pub struct ChaseCamera {
    is_belly: bool,
    /// What the player has added: a turn to the left and a pitch down, in radians.
    orbit: Vec2,
    /// The boom's length as the player has zoomed it.
    distance: f32,
    /// `distance`, or less while something is in the way.
    boom_length: f32,
    heading: Quat,
    pitch: f32,
    last_position: Vec3,
}

impl Default for ChaseCamera {
    fn default() -> Self {
        Self {
            is_belly: false,
            orbit: Vec2::ZERO,
            distance: DEFAULT_DISTANCE,
            boom_length: DEFAULT_DISTANCE,
            heading: Quat::IDENTITY,
            pitch: DEFAULT_PITCH,
            last_position: Vec3::ZERO,
        }
    }
}

impl ChaseCamera {
    /// The heading that is straight ahead on screen.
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
    fn boom_rotation(&self) -> Quat {
        self.facing() * Quat::from_rotation_x(-self.pitch - FRAMING)
    }
}

fn swing_boom(
    mut chase: ResMut<ChaseCamera>,
    model: Single<&LanderModel, With<PlayerModel>>,
    lander: Option<Single<&Lander, With<Player>>>,
    world: Option<Res<GeneratedWorld>>,
    ground: Option<Res<Ground>>,
    time: Res<Time>,
) {
    let (position, flight) = (model.motion.position, world.zip(ground).zip(lander));
    let moved = std::mem::replace(&mut chase.last_position, position).distance(position);
    let is_cut = moved > CUT_DISTANCE || flight.is_none();
    let ease = |rate: f32| if is_cut { 1.0 } else { 1.0 - (-rate * time.delta_secs()).exp() };
    // A lander on its back has no heading worth following.
    if !model.is_wrecked && model.motion.up().y > 0.0 {
        chase.heading = chase.heading.slerp(model.motion.heading(), ease(4.0));
    }
    let Some(((world, ground), lander)) = flight else {
        *chase = ChaseCamera { heading: chase.heading, last_position: position, ..default() };
        return;
    };
    let behind = (chase.facing() * Vec3::Z).xz() * chase.distance;
    let wanted = pitch_to_see(world.sites[lander.target].position() - position) + chase.orbit.y;
    let pitch = wanted.max(pitch_to_clear(&world, position, behind)).min(1.4);
    chase.pitch = chase.pitch.lerp(pitch, ease(4.0));

    let length = chase.boom_length.lerp(chase.distance, ease(3.0));
    let pivot = position + Vec3::Y;
    let tip = pivot + chase.boom_rotation() * Vec3::Z * length;
    chase.boom_length = ground.clear_distance(pivot, tip, CAMERA_RADIUS);
}

fn place_camera(
    mut camera: Single<&mut Transform, With<SceneCamera>>,
    model: Single<&LanderModel, With<PlayerModel>>,
    chase: Res<ChaseCamera>,
    transit: Res<Transit>,
    clock: Res<ShaderClock>,
    reduced_motion: Res<ReducedMotion>,
) {
    let motion = &model.motion;
    if chase.is_belly && !model.is_wrecked {
        camera.translation = motion.position + motion.rotation * BELLY;
        camera.rotation = chase.facing() * Quat::from_rotation_x(-1.45);
        return;
    }
    let (time, boom) = (clock.wrapped_seconds(), chase.boom_rotation());
    let buffeting = if reduced_motion.0 { 0.0 } else { 0.005 * transit.plasma };
    let shake = Vec2::new((time * 61.0).sin(), (time * 47.0).sin()) * buffeting;
    // The menu has the left of the screen.
    let aside = 0.1 * transit.globe_centre.x * transit.opacity;
    camera.translation = motion.position + Vec3::Y + boom * Vec3::Z * chase.boom_length;
    camera.rotation =
        boom * Quat::from_euler(EulerRot::XYZ, FRAMING + shake.x, shake.y + aside, 0.0);
}

fn apply_override(
    mut camera: Single<&mut Transform, With<SceneCamera>>,
    pose: Option<Res<CameraOverride>>,
) {
    if let Some(pose) = pose {
        **camera = pose.0;
    }
}

/// Keeps the site in the lower part of the picture, until the lander is nearly down.
fn pitch_to_see(to_site: Vec3) -> f32 {
    let below = (-to_site.y).atan2(to_site.xz().length() + DEFAULT_DISTANCE);
    let pitch = (below - 0.4).clamp(DEFAULT_PITCH, STEEPEST_PITCH);
    DEFAULT_PITCH.lerp(pitch, ramp(15.0, 90.0, -to_site.y))
}

/// The least pitch at which no ground or tree stands in the way. In a cave, rising is no help.
fn pitch_to_clear(world: &worldgen::World, lander: Vec3, behind: Vec2) -> f32 {
    let needed = |share: f32| {
        let rise = world.skyline_at(lander.xz() + behind * share) + 2.0 - lander.y;
        rise.atan2(behind.length() * share)
    };
    let is_underground = lander.y < world.rough_height(lander.xz()) - 9.0;
    if is_underground {
        -1.0
    } else {
        [0.35, 0.55, 0.8, 1.0].map(needed).into_iter().fold(-1.0, f32::max) - FRAMING
    }
}
