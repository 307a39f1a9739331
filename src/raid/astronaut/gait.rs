//! How the controls change the astronaut's velocity: running, jumping, the jetpack and swimming.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use crate::{flight::Upgrades, worldgen::ramp};

/// The speed of a run, in m/s, and the share of it that is left in liquid.
pub const RUN_SPEED: f32 = 7.0;
const WADING_SHARE: f32 = 0.5;
/// How fast the speed changes on the ground and in the air, in m/s².
const GRIP: f32 = 55.0;
const AIR_CONTROL: f32 = 16.0;
/// Real gravity feels floaty, so the astronaut falls this many times as fast; within these m/s².
const GRAVITY_FACTOR: f32 = 2.0;
const GRAVITY: [f32; 2] = [6.0, 26.0];
/// The speed of a jump, and the fastest fall; in m/s.
const JUMP_SPEED: f32 = 6.8;
const TERMINAL_SPEED: f32 = 45.0;
/// The jetpack lights this long after leaving the ground, so that a tap is only a jump; in s.
const IGNITION_SECONDS: f32 = 0.2;
/// What the jetpack has to spare over gravity, in m/s², and its fastest climb, in m/s.
const JET_ACCELERATION: f32 = 22.0;
const JET_CLIMB: f32 = 6.5;
/// The share of both that is left under the weight of a relic.
const LADEN_SHARE: f32 = 0.55;
/// The seconds that a full tank lasts, and that an empty one takes to fill.
const BURN_SECONDS: f32 = 2.0;
const REFILL_SECONDS: f32 = 1.3;
/// In liquid that is deeper than this, in m, a jump is a swimming stroke, and the jetpack is out.
pub const SWIMMING_DEPTH: f32 = 1.2;
/// The speeds of swimming up and of sinking, in m/s, and how fast they are reached, in 1/s.
const SWIM_SPEED: f32 = 4.5;
const SINK_SPEED: f32 = 2.5;
const LIQUID_DRAG: f32 = 5.0;

/// What the player asks of the astronaut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FootControls {
    /// The way to run, along x and z; at most 1 long.
    pub travel: Vec2,
    /// The unit vector along which the bolt tool points.
    pub aim: Vec3,
    /// Jumps from the ground, burns the jetpack in the air, and swims up in liquid.
    pub jump: bool,
    pub fire: bool,
}

impl Default for FootControls {
    fn default() -> Self {
        Self { travel: Vec2::ZERO, aim: Vec3::NEG_Z, jump: false, fire: false }
    }
}

/// What acts on the astronaut, besides their controls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    /// The planet's pull, in m/s².
    pub pull: f32,
    /// How far liquid comes up from the soles, in m, and its velocity along x and z.
    pub depth: f32,
    pub current: Vec2,
    pub is_laden: bool,
    pub upgrades: Upgrades,
}

/// How the astronaut is moving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    pub velocity: Vec3,
    pub is_grounded: bool,
    /// What is left in the jetpack's tank, from 0 to 1.
    pub fuel: f32,
    pub is_jetting: bool,
    seconds_aloft: f32,
}

impl Default for Gait {
    fn default() -> Self {
        let (is_grounded, is_jetting) = (false, false);
        Self { velocity: Vec3::ZERO, is_grounded, fuel: 1.0, is_jetting, seconds_aloft: 0.0 }
    }
}

impl Gait {
    /// Lets `seconds` pass. Whatever moves the astronaut then sets `is_grounded`.
    pub fn accelerate(&mut self, controls: &FootControls, around: Surroundings, seconds: f32) {
        let immersion = ramp(0.1, 1.0, around.depth);
        let run = controls.travel.clamp_length_max(1.0) * RUN_SPEED * around.upgrades.pace_factor();
        let wanted = run * 1.0.lerp(WADING_SHARE, immersion) + around.current * immersion;
        let grip = if self.is_grounded { GRIP } else { AIR_CONTROL };
        let level = self.velocity.xz().move_towards(wanted, grip * seconds);

        self.seconds_aloft = if self.is_grounded { 0.0 } else { self.seconds_aloft + seconds };
        self.is_jetting = controls.jump
            && self.fuel > 0.0
            && self.seconds_aloft > IGNITION_SECONDS
            && around.depth < SWIMMING_DEPTH;
        let refill = f32::from(self.is_grounded) / REFILL_SECONDS;
        let burn = f32::from(self.is_jetting) / (BURN_SECONDS * around.upgrades.burn_factor());
        self.fuel = (self.fuel + (refill - burn) * seconds).clamp(0.0, 1.0);
        self.velocity = level.extend(self.climb(controls.jump, around, seconds)).xzy();
    }

    /// The upward speed after `seconds`.
    fn climb(&self, jumps: bool, around: Surroundings, seconds: f32) -> f32 {
        let gravity = (GRAVITY_FACTOR * around.pull).clamp(GRAVITY[0], GRAVITY[1]);
        let (now, power) = (self.velocity.y, if around.is_laden { LADEN_SHARE } else { 1.0 });
        let falling = (now - gravity * seconds).max(-TERMINAL_SPEED);
        if around.depth >= SWIMMING_DEPTH {
            now.lerp(if jumps { SWIM_SPEED } else { -SINK_SPEED }, LIQUID_DRAG * seconds)
        } else if jumps && self.is_grounded {
            JUMP_SPEED
        } else if self.is_jetting {
            (now + power * JET_ACCELERATION * seconds).min(power * JET_CLIMB).max(falling)
        } else {
            falling
        }
    }
}
