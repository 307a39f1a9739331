//! The chase camera's boom: its state, and how it gives way to what is behind the lander.

use bevy::prelude::*;

use super::{
    FIELD_OF_VIEW,
    framing::{LANDER_OFFSET, STEEPEST_BOOM},
    obstacles::{FARTHEST_SEARCH, SHORTEST_BOOM, boom_rotation, dodge, free_length, has_room},
};
use crate::{voxel::VoxelQuery, worldgen::ramp};

/// How far behind the lander it starts, in m.
pub const DEFAULT_DISTANCE: f32 = 28.0;
/// How far it looks below the horizontal, in radians, and how far for a site that is far below.
pub const DEFAULT_AIM: f32 = 0.27;
pub const STEEPEST_AIM: f32 = 0.85;
/// The ground under the lander is in the picture from this height down, in m. The camera starts
/// to turn toward it at the second.
pub const GROUND_IN_VIEW: f32 = 165.0;
pub const GROUND_OUT_OF_MIND: f32 = 340.0;
/// At that height the boom is this many times as long, and the lens this many radians wider.
const PULL_BACK: f32 = 1.9;
pub const WIDENING: f32 = 0.16;
/// High on a glide, it looks past the lander from this many radians to one side.
const SHOULDER: f32 = 0.26;
/// Altitudes between which the lens widens, and speeds across that do the same; in m and m/s.
pub const LOW: f32 = 5.0;
pub const MIDDLING: f32 = 46.0;
pub const RUSH_SPEEDS: [f32; 2] = [14.0, 36.0];
/// A pad within this many metres, and a quarter of the height, counts as underneath.
pub const NEAR_PAD: f32 = 20.0;
/// How fast things follow their goals, in 1/s.
pub const QUICK: f32 = 4.5;
const STEADY: f32 = 3.0;
pub const SLOW: f32 = 2.0;

/// The camera's boom, which pivots on the lander, and what the player has done to it. Angles are in
/// radians, and lengths in m.
#[derive(Resource)]
pub struct ChaseCamera {
    pub(super) is_belly: bool,
    /// What the player has added: a turn to the left and a pitch down.
    pub(super) orbit: Vec2,
    /// The boom's length as the player has zoomed it.
    pub(super) distance: f32,
    /// Its length now, which is less while something is in the way.
    pub(super) length: f32,
    pub(super) heading: Quat,
    /// How far the boom is above the horizontal, and the camera's aim below it.
    pub(super) pitch: f32,
    pub(super) aim: f32,
    /// How far the boom is turned to the right, with the aim left alone.
    pub(super) shoulder: f32,
    /// The yaw and pitch that are added to get round an obstacle.
    pub(super) dodge: Vec2,
    /// The lander's altitude, smoothed, and how much the ground down there matters, from 0 to 1.
    pub(super) altitude: f32,
    pub(super) ground_weight: f32,
    /// The field of view, for a wide window.
    pub(super) field: f32,
    pub(super) last_position: Vec3,
    /// The length of this frame, or ∞ for a cut.
    pub(super) step_seconds: f32,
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
    pub(super) fn ease(&self, rate: f32) -> f32 {
        1.0 - (-rate * self.step_seconds).exp()
    }

    /// What the boom's length is multiplied by. It grows fastest low down.
    pub(super) fn pull_back(&self) -> f32 {
        let highness =
            (self.altitude / GROUND_IN_VIEW).powf(0.7) * ramp(LOW, 0.5 * MIDDLING, self.altitude);
        1.0.lerp(PULL_BACK, highness * self.ground_weight)
    }

    /// On a glide, a pad that is straight ahead would be right behind the lander.
    pub(super) fn shoulder_for(&self, pad: Vec3) -> f32 {
        let is_gliding = ramp(NEAR_PAD, 2.0 * MIDDLING, self.altitude.min(pad.xz().length()));
        SHOULDER * is_gliding * (2.0 * self.ground_weight).min(1.0)
    }

    /// The boom points along this rotation's z.
    pub(super) fn boom(&self) -> Quat {
        boom_rotation(self.facing(), self.dodge + Vec2::new(self.shoulder, self.pitch))
    }

    /// Shortens the boom to what is free, or swings it aside. With no room on any side, as under a
    /// slide, it reaches up into the open.
    pub(super) fn avoid_obstacles(&mut self, ground: &VoxelQuery, pivot: Vec3, wanted: f32) {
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
