//! The shoulder camera, which follows the astronaut. It looks exactly where the player points it,
//! and only its boom gives way: to walls, roofs, the lander's hull, a warden and the surface of a liquid.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;

use super::{
    CameraOverride, CameraSystems, FIELD_OF_VIEW, SceneCamera,
    framing::field_for,
    lens::{Lens, aspect_of, set_lens},
    obstacles::boom_rotation,
};
use crate::{
    game::{
        sim::{ActorMotion, Astronaut, Drone, Ground, Hitbox, RaidBot},
        view::{
            ReducedMotion,
            actors::{AstronautModel, LanderModel, PlayerModel, TickFraction},
            visibility,
        },
    },
    raid::DroneKind,
    voxel::{Voxel, VoxelQuery},
    worldgen::ramp,
};

/// The boom pivots this high over the soles, and ends this far right, up and back of that; in m.
const PIVOT_HEIGHT: f32 = 1.5;
const BOOM: Vec3 = Vec3::new(0.85, 0.3, 4.4);
/// How far it looks down at first, and at most up or down; in radians.
const FIRST_PITCH: f32 = 0.1;
const STEEPEST_PITCH: f32 = 1.35;
/// The room that it keeps round itself, and the intervals at which its boom is tested; in m.
const RADIUS: f32 = 0.25;
const STEP: f32 = 0.1;
/// The ball that holds the lander's hull: its centre on the lander, and its radius in m.
const HULL_CENTRE: Vec3 = Vec3::new(0.0, 0.8, 0.0);
const HULL_RADIUS: f32 = 2.8;
/// On a shorter boom than this, in m, the astronaut would fill the picture, and is hidden.
const SHORTEST_SHOWN: f32 = 0.9;
/// How fast the boom grows back, the pivot follows the astronaut's height, and the view follows a
/// bot's aim; in 1/s.
const EXTENDING: f32 = 4.0;
const RISING: f32 = 9.0;
const WATCHING: f32 = 6.0;
/// The pivot lags no more than this behind that height, in m.
const MOST_LAG: f32 = 0.5;
/// How long the change from the chase camera takes, and back; in s.
const HANDOVER_SECONDS: f32 = 0.6;
const LENS: Lens = Lens { field: FIELD_OF_VIEW + 0.08, near: 0.1 };

pub fn plugin(app: &mut App) {
    let systems = (face_forward, watch_bot, fit_boom, place_camera, show_astronaut).chain();
    app.init_resource::<ShoulderCamera>()
        .add_systems(Update, systems.in_set(CameraSystems::Shoulder));
}

/// Where the shoulder camera looks, and how its boom stands. Angles are in radians.
#[derive(Resource, Default)]
pub struct ShoulderCamera {
    /// To the left, and down.
    yaw: f32,
    pitch: f32,
    pivot: Vec3,
    /// Where the camera is from the pivot, and the share of the whole boom that this is.
    offset: Vec3,
    extension: f32,
    /// From 0 while the chase camera has the picture, to 1.
    share: f32,
}

impl ShoulderCamera {
    /// The heading that is straight ahead on screen.
    pub fn facing(&self) -> Quat {
        Quat::from_rotation_y(self.yaw)
    }

    /// Looks to the right and down by these angles.
    pub fn turn(&mut self, turn: Vec2) {
        self.yaw -= turn.x;
        self.pitch = (self.pitch + turn.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    }

    /// The line through the crosshair, from beside the astronaut, so that it meets nothing behind them.
    pub fn line_of_sight(&self) -> Ray3d {
        let ahead = self.rotation() * Dir3::NEG_Z;
        Ray3d::new(self.pivot + self.offset.reject_from_normalized(*ahead), ahead)
    }

    fn rotation(&self) -> Quat {
        boom_rotation(self.facing(), Vec2::Y * self.pitch)
    }
}

/// On climbing out, it looks the way that the astronaut faces.
fn face_forward(
    mut camera: ResMut<ShoulderCamera>,
    astronaut: Single<&ActorMotion, Added<Astronaut>>,
) {
    let here = astronaut.current;
    let way = here.rotation * Vec3::NEG_Z;
    let (yaw, pivot) = (f32::atan2(-way.x, -way.z), here.position);
    *camera = ShoulderCamera { yaw, pitch: FIRST_PITCH, pivot, extension: 1.0, ..default() };
}

fn watch_bot(
    mut camera: ResMut<ShoulderCamera>,
    model: Single<&AstronautModel>,
    _bot: Single<(), With<RaidBot>>,
    time: Res<Time>,
) {
    if model.is_present {
        let right = (camera.yaw - f32::atan2(-model.aim.x, -model.aim.z) + PI).rem_euclid(TAU) - PI;
        let down = FIRST_PITCH - 0.6 * model.aim.y.asin() - camera.pitch;
        camera.turn(Vec2::new(right, down) * ease(WATCHING, &time));
    }
}

fn fit_boom(
    mut camera: ResMut<ShoulderCamera>,
    model: Single<&AstronautModel>,
    lander: Single<&LanderModel, With<PlayerModel>>,
    drones: Query<(&Drone, &Hitbox, &ActorMotion)>,
    ground: Option<Res<Ground>>,
    fraction: TickFraction,
    time: Res<Time>,
) {
    let handover = time.delta_secs() / HANDOVER_SECONDS;
    let Some(ground) = ground.filter(|_| model.is_present) else {
        // It glides back only to a lander that is close by.
        let is_near =
            lander.altitude.is_some() && lander.motion.position.distance(camera.pivot) < 10.0;
        camera.share = if is_near { (camera.share - handover).max(0.0) } else { 0.0 };
        return;
    };
    camera.share = (camera.share + handover).min(1.0);
    let head = model.feet + Vec3::Y * PIVOT_HEIGHT;
    let lag = (camera.pivot.y - head.y).clamp(-MOST_LAG, MOST_LAG) * (1.0 - ease(RISING, &time));
    let hull = (lander.motion.position + lander.motion.rotation * HULL_CENTRE, HULL_RADIUS);
    let wardens = drones.iter().filter(|(drone, ..)| drone.kind == DroneKind::Warden);
    let balls =
        wardens.map(|(_, hitbox, motion)| (fraction.position(motion), hitbox.radius + RADIUS));
    let balls: Vec<_> = balls.chain([hull]).collect();
    // The head is always in the open, though the body may still be catching up with a step.
    let open = head - Vec3::Y * (model.step_lag + RADIUS);
    let to_pivot = head + Vec3::Y * lag - open;
    camera.pivot = open + to_pivot * free_share(&ground, &balls, open, to_pivot);

    let boom = off_the_surface(&ground, camera.pivot, camera.rotation() * BOOM);
    let free = free_share(&ground, &balls, camera.pivot, boom);
    camera.extension = camera.extension.lerp(1.0, ease(EXTENDING, &time)).min(free);
    camera.offset = boom * camera.extension;
}

/// The share of the way to its goal that something which follows at `rate` goes on this frame.
fn ease(rate: f32, time: &Time) -> f32 {
    1.0 - (-rate * time.delta_secs()).exp()
}

/// `boom`, raised or lowered to end on the pivot's side of any liquid's surface.
fn off_the_surface(ground: &VoxelQuery, pivot: Vec3, boom: Vec3) -> Vec3 {
    let end = pivot + boom;
    let Some(level) = ground.surface_at(end.xz()).level else { return boom };
    let (surface, gap) = (level as f32 - pivot.y, 1.5 * RADIUS);
    match ground.is_liquid(pivot) {
        true => boom.with_y(boom.y.min(surface - gap)),
        false if surface < 0.0 => boom.with_y(boom.y.max(surface + gap)),
        false => boom,
    }
}

/// The share of `boom` that has room. `balls` are centres and radii. They, and leaves, stop it only
/// if it starts outside them.
fn free_share(ground: &VoxelQuery, balls: &[(Vec3, f32)], pivot: Vec3, boom: Vec3) -> f32 {
    let stops = if ground.is_in_leaves(pivot) { Voxel::is_firm } else { Voxel::is_solid };
    let has_room = |at: Vec3| {
        let tips = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain([Vec3::ZERO]);
        balls.iter().all(|&(centre, radius)| {
            at.distance(centre) > radius.min(pivot.distance(centre) - STEP)
        }) && !tips.into_iter().any(|tip| stops(ground.voxel(at + tip * RADIUS)))
    };
    let steps = (boom.length() / STEP).ceil().max(1.0);
    let shares = (1..=steps as u32).map(|step| step as f32 / steps);
    shares.take_while(|&share| has_room(pivot + boom * share)).last().unwrap_or(0.0)
}

fn place_camera(
    scene_camera: Single<(&mut Transform, &mut Projection), With<SceneCamera>>,
    camera: Res<ShoulderCamera>,
    model: Single<&AstronautModel>,
    reduced_motion: Res<ReducedMotion>,
    time: Res<Time>,
) {
    if camera.share == 0.0 {
        return;
    }
    let ((mut pose, mut projection), share) =
        (scene_camera.into_inner(), ramp(0.0, 1.0, camera.share));
    let jolt = 0.025 * model.hit.powi(3) * f32::from(!reduced_motion.0);
    let shake = Quat::from_rotation_z(jolt * (50.0 * time.elapsed_secs()).sin());
    pose.translation = pose.translation.lerp(camera.pivot + camera.offset, share);
    pose.rotation = pose.rotation.slerp(camera.rotation() * shake, share);
    let field = field_for(FIELD_OF_VIEW.lerp(LENS.field, share), aspect_of(&projection));
    set_lens(&mut projection, Lens { field, ..LENS });
}

fn show_astronaut(
    model: Single<(&AstronautModel, &mut Visibility)>,
    camera: Res<ShoulderCamera>,
    free_camera: Option<Res<CameraOverride>>,
) {
    let (model, mut shown) = model.into_inner();
    let has_room = camera.offset.length() > SHORTEST_SHOWN || free_camera.is_some();
    shown.set_if_neq(visibility(model.is_present && has_room));
}
