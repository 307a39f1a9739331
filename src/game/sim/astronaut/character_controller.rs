//! Moves an astronaut through the world, for one tick.
//!
//! Rapier's character controller sweeps a capsule along walls, roofs and hulls. The floor comes
//! from [`footing::floor`]. A step is tried only when the way ahead is blocked: up, across, and
//! then down to that floor, so that it also works under a low roof and in mid-air.

use bevy::prelude::*;
use bevy_rapier3d::rapier::{
    control::{CharacterLength, KinematicCharacterController},
    math::Pose,
    parry::shape::Capsule,
    pipeline::QueryPipeline,
};

use crate::{
    raid::footing::{self, HEIGHT, RADIUS, STEP},
    voxel::VoxelQuery,
};

/// The gap that is kept round the capsule, and the larger one under it, which keeps it off the
/// edges of the floor's voxels; in m.
const SKIN: f32 = 0.02;
const GROUND_CLEARANCE: f32 = 0.06;
/// Less than this, in m, is no distance at all.
const NEGLIGIBLE: f32 = 1e-3;
/// A rise or a fall that gets less than this share of the way has been stopped.
const STOPPED_SHARE: f32 = 0.3;

/// What an astronaut can walk into.
pub struct CharacterController<'a> {
    pub colliders: &'a QueryPipeline<'a>,
    pub ground: &'a VoxelQuery,
    /// The length of a tick, in s.
    pub seconds: f32,
}

/// Where a move has led.
pub struct Moved {
    pub feet: Vec3,
    /// What is left of the velocity.
    pub velocity: Vec3,
    pub is_grounded: bool,
    /// How much of the change in height was a step up or down, in m.
    pub stepped: f32,
}

impl CharacterController<'_> {
    pub fn advance(&self, start: Vec3, velocity: Vec3, was_grounded: bool) -> Moved {
        let stride = velocity.with_y(0.0) * self.seconds;
        let across = self.cross(start, stride);
        let floor = footing::floor(self.ground, across);
        let raised = across.with_y(across.y.max(floor));
        let follows_floor = was_grounded && velocity.y <= 0.0 && start.y - floor <= STEP;
        let to_floor = floor - raised.y;
        let rise = if follows_floor { to_floor } else { to_floor.max(velocity.y * self.seconds) };
        let feet = self.sweep(raised, Vec3::Y * rise);
        let is_stopped = rise.abs() > NEGLIGIBLE && (feet.y - raised.y) / rise < STOPPED_SHARE;
        let is_on_floor = feet.y - floor < NEGLIGIBLE;
        let is_grounded = velocity.y <= 0.0 && (is_on_floor || is_stopped);

        let is_blocked = (start + stride).xz().distance(across.xz()) > NEGLIGIBLE;
        let left =
            ((across - start).with_y(0.0) / self.seconds).clamp_length_max(velocity.length());
        let climb = if is_grounded || is_stopped { 0.0 } else { velocity.y };
        Moved {
            feet: if is_on_floor { feet.with_y(floor) } else { feet },
            velocity: if is_blocked { left } else { velocity }.with_y(climb),
            is_grounded,
            stepped: if follows_floor { feet.y } else { raised.y } - start.y,
        }
    }

    /// Goes across, on the level or over a step, whichever gets farther.
    fn cross(&self, start: Vec3, stride: Vec3) -> Vec3 {
        let shortfall = |end: Vec3| (start + stride).xz().distance(end.xz());
        let level = self.sweep(start, stride);
        if shortfall(level) < NEGLIGIBLE {
            return level;
        }
        let lift = Vec3::Y * ((start.y + STEP).floor() - start.y);
        let over = self.sweep(self.sweep(start, lift), stride);
        if shortfall(over) + NEGLIGIBLE < shortfall(level) { over } else { level }
    }

    /// Where the feet end up. Nothing stops someone who is buried, or they would never get out.
    fn sweep(&self, feet: Vec3, translation: Vec3) -> Vec3 {
        if translation.length() < NEGLIGIBLE {
            return feet;
        } else if !footing::has_headroom(self.ground, feet) {
            return feet + translation;
        }
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            autostep: None,
            snap_to_ground: None,
            ..default()
        };
        let half_height = 0.5 * (HEIGHT - GROUND_CLEARANCE);
        let capsule = Capsule::new_y(half_height - RADIUS, RADIUS);
        let pose = Pose::from_translation(feet + Vec3::Y * (HEIGHT - half_height));
        let Self { colliders, seconds, .. } = *self;
        feet + controller
            .move_shape(seconds, colliders, &capsule, &pose, translation, |_| {})
            .translation
    }
}
