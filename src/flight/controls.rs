//! The three ways to fly. Each is built on the next: Assisted works the controls of Stabilised,
//! which works the thrusters of Manual. So all share one engine, one torque limit and one tank.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::{Motion, Situation, assisted, craft::MAX_SPIN_UP};

/// What full stick asks for when Stabilised, in radians.
const MAX_TILT: f32 = 0.56;
/// How fast full yaw turns the craft, in rad/s.
const MAX_YAW_RATE: f32 = 1.1;
/// The share of the thrusters' torque that full stick gives in Manual.
const MANUAL_SHARE: f32 = 0.3;
/// How far Assisted leans at the ground and for each metre above it, in radians, so that a late
/// correction does not spoil the touchdown.
const LANDING_TILT: f32 = 0.17;
const TILT_PER_METRE: f32 = 0.04;

/// How much the craft helps its pilot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Ask for a direction and a rate of descent; letting go stops the craft.
    #[default]
    Assisted,
    /// Tilt and throttle; letting go levels the craft.
    Stabilised,
    /// Raw thrusters.
    Manual,
}

impl Mode {
    pub fn next(self) -> Self {
        match self {
            Self::Assisted => Self::Stabilised,
            Self::Stabilised => Self::Manual,
            Self::Manual => Self::Assisted,
        }
    }
}

/// What the pilot asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    pub mode: Mode,
    /// The tilt or travel to the right and forward; at most 1 long.
    pub stick: Vec2,
    /// The turn, from -1 (left) to 1.
    pub yaw: f32,
    /// The share of full thrust, from 0 to 1. Assisted ignores it.
    pub throttle: f32,
    /// For Assisted: from -1 (down) to 1.
    pub climb: f32,
    /// For Assisted: from 0 to 1, how much to fly at top speed however low the craft is.
    pub sprint: f32,
    /// For Assisted: the heading that the stick is relative to.
    pub facing: Quat,
}

/// What the engine and the thrusters are told.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Demand {
    pub throttle: f32,
    /// The angular acceleration, in rad/s².
    pub spin_up: Vec3,
}

impl Controls {
    /// Level, at this throttle.
    pub fn level(throttle: f32) -> Self {
        Self { mode: Mode::Stabilised, throttle, ..Self::default() }
    }

    /// The tilt and throttle that come nearest to an acceleration from the engine.
    pub fn for_thrust(thrust: Vec3, situation: &Situation) -> Self {
        let Situation { motion, gravity, tank, .. } = situation;
        // Steering needs some lift to lean on, even when the plan is to fall.
        let lift = thrust.y.max(thrust.xz().length().min(0.6 * gravity));
        let local = motion.heading().inverse() * thrust;
        let lean = Vec2::new(local.x, -local.z);
        let angle = lean.length().atan2(lift.max(0.5 * gravity));
        let upright = motion.up().y;
        let throttle = if upright > 0.2 { lift / upright.max(0.5) / tank.thrust() } else { 0.0 };
        Self {
            stick: lean.normalize_or_zero() * (angle / MAX_TILT).min(1.0),
            ..Self::level(throttle.min(1.0))
        }
    }

    pub fn demand(&self, situation: &Situation) -> Demand {
        let (stick, yaw) = (self.stick.clamp_length_max(1.0), self.yaw.clamp(-1.0, 1.0));
        let throttle = self.throttle.clamp(0.0, 1.0);
        let spin_up = match self.mode {
            Mode::Assisted if situation.is_down && self.climb <= 0.0 => return Demand::default(),
            Mode::Assisted => {
                let wanted = Self::for_thrust(self.assisted_thrust(situation), situation);
                let most = LANDING_TILT + TILT_PER_METRE * situation.clearance;
                let stick = wanted.stick.clamp_length_max(most / MAX_TILT);
                let yaw = assisted::yaw(self, situation);
                return Self { stick, yaw, ..wanted }.demand(situation);
            }
            // On its legs, the craft follows the slope instead of fighting it.
            Mode::Stabilised if situation.is_down && throttle < situation.hover_throttle() => {
                Vec3::ZERO
            }
            Mode::Stabilised => stabilise(&situation.motion, stick, yaw),
            Mode::Manual => {
                situation.motion.rotation
                    * Vec3::new(-stick.y, -yaw, -stick.x)
                    * MANUAL_SHARE
                    * MAX_SPIN_UP
            }
        };
        Demand { throttle, spin_up: spin_up.clamp_length_max(MAX_SPIN_UP) }
    }

    /// What Assisted wants of the engine.
    pub fn assisted_thrust(&self, situation: &Situation) -> Vec3 {
        thrust_toward(assisted::wanted_velocity(self, situation), situation)
    }
}

/// The acceleration from the engine that leads to `velocity`, against gravity and the wind.
pub fn thrust_toward(velocity: Vec3, situation: &Situation) -> Vec3 {
    let error = velocity - situation.motion.velocity;
    // Gentle changes of climb leave lift to steer with.
    let climb = (2.0 * error.y).max(-0.6 * situation.gravity);
    (0.9 * error).with_y(climb + situation.gravity) - situation.drag
}

/// The speed from which `braking` stops in `distance`, easing to `gain × distance` at the end.
pub fn braking_speed(distance: f32, braking: f32, gain: f32) -> f32 {
    let knee = braking / gain;
    (2.0 * braking * distance + knee * knee).sqrt() - knee
}

fn stabilise(motion: &Motion, stick: Vec2, yaw: f32) -> Vec3 {
    let lean = Quat::from_scaled_axis(Vec3::new(-stick.y, 0.0, -stick.x) * MAX_TILT);
    let turn = Quat::from_rotation_arc(motion.up(), motion.heading() * lean * Vec3::Y);
    let spin = (2.6 * turn.to_scaled_axis()).clamp_length_max(1.6) - Vec3::Y * yaw * MAX_YAW_RATE;
    7.0 * (spin - motion.spin)
}
