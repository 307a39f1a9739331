//! The three ways to fly. Each is built on the next: Assisted works the controls of Stabilised,
//! which works the thrusters of Manual. So all share one engine, one torque limit and one tank.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::landing;
use crate::{
    flight::{Motion, Situation, assisted, craft::MAX_SPIN_UP},
    worldgen::ramp,
};

/// What full stick asks for when Stabilised, in radians.
const MAX_TILT: f32 = 0.56;
/// How fast full yaw turns the craft, in rad/s.
const MAX_YAW_RATE: f32 = 1.1;
/// The share of the thrusters' torque that full stick gives in Manual.
const MANUAL_SHARE: f32 = 0.3;
/// The most that Assisted and the autopilot lean, in radians.
const MAX_LEAN: f32 = 1.0;
/// They may lean this far even when height needs the whole engine, in radians; it costs 2% of lift.
const CHEAP_LEAN: f32 = 0.2;
/// The most that Assisted speeds up or brakes across the land, in m/s².
const MAX_SIDEWAYS: f32 = 8.0;
/// An error in speed of this much would call for a push as strong as gravity, in m/s.
const LEAN_SPEED: f32 = 1.7;
/// The least and the most of [`sideways_gain`], in 1/s.
const SIDEWAYS_GAIN: [f32; 2] = [0.6, 1.1];
/// How long the craft's lean lags behind what is asked for, in s.
const LEAN_LAG: f32 = 0.27;
/// How a change of tilt is made: its top rate in rad/s, and the braking it counts on in rad/s².
const MAX_TILT_RATE: f32 = 1.6;
const TILT_BRAKING: f32 = 2.0;
/// How fast small errors of tilt and of spin are corrected, in 1/s.
const TILT_GAIN: f32 = 5.0;
const SPIN_GAIN: f32 = 14.0;
/// How fast the thrusters slow a landed craft's rocking, in 1/s.
const ROCKING_GAIN: f32 = 4.0;
/// Faster across than this, in m/s, Assisted takes a touch for a graze and not a landing.
const GRAZING_SPEED: f32 = 5.0;
/// Assisted follows a swinging load at this many m/s for each metre that it is out, which damps it.
const SWING_GAIN: f32 = 0.35;
/// With a load it speeds up across the land, and downward, by at most these shares of gravity.
/// Harder, and the load would swing so high that the rope went slack.
const LADEN_SIDEWAYS: f32 = 0.45;
const LADEN_DOWNWARD: f32 = 0.35;
/// Between these values of [`Sling::swing`](crate::flight::Sling), it gives up pushes that add to it.
const WIDEST_SWING: [f32; 2] = [0.1, 0.3];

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
    /// For Stabilised: how much further than usual full stick tilts the craft, in radians.
    pub extra_tilt: f32,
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
    /// Whether the rope is to be short.
    pub is_winched_in: bool,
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

    /// The tilt and throttle that come nearest to an acceleration from the engine. Height comes
    /// first: the craft leans only as far as the engine and the ground below allow.
    pub fn for_thrust(thrust: Vec3, situation: &Situation) -> Self {
        let Situation { motion, gravity, tank, drag_trend, .. } = *situation;
        // Leaning takes time, so it aims for the gust that is coming.
        let sideways = (thrust - LEAN_LAG * drag_trend).with_y(0.0);
        // Steering needs some lift to lean on, even when the plan is to fall.
        let lift = thrust.y.max(sideways.length().min(0.6 * gravity));
        let affordable = (lift / tank.thrust()).min(1.0).acos().clamp(CHEAP_LEAN, MAX_LEAN);
        let lean = sideways.length().atan2(lift.max(0.5 * gravity));
        let lean = lean.min(affordable).min(landing::most_lean(sideways, situation));

        let local = motion.heading().inverse() * sideways;
        let upright = motion.up().y;
        let throttle = if upright > 0.2 { lift / upright.max(0.5) / tank.thrust() } else { 0.0 };
        Self {
            stick: Vec2::new(local.x, -local.z).normalize_or_zero() * (lean / MAX_TILT).min(1.0),
            extra_tilt: (lean - MAX_TILT).max(0.0),
            ..Self::level(throttle.min(1.0))
        }
    }

    pub fn demand(&self, situation: &Situation) -> Demand {
        let (stick, yaw) = (self.stick.clamp_length_max(1.0), self.yaw.clamp(-1.0, 1.0));
        let throttle = self.throttle.clamp(0.0, 1.0);
        let spin_up = match self.mode {
            // A craft that grazes the ground at speed must fly on.
            Mode::Assisted
                if situation.is_down
                    && self.climb <= 0.0
                    && situation.motion.horizontal_speed() < GRAZING_SPEED =>
            {
                return Self::level(0.0).demand(situation);
            }
            Mode::Assisted => {
                let wanted = Self::for_thrust(self.assisted_thrust(situation), situation);
                return Self { yaw: assisted::yaw(self, situation), ..wanted }.demand(situation);
            }
            // On its legs, the craft follows the slope instead of fighting it. The thrusters only
            // slow its rocking, which could throw it off the ground again.
            Mode::Stabilised if situation.is_down && throttle < situation.hover_throttle() => {
                -ROCKING_GAIN * situation.motion.spin
            }
            Mode::Stabilised => {
                stabilise(&situation.motion, stick * (MAX_TILT + self.extra_tilt), yaw)
            }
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
        let wanted = assisted::wanted_velocity(self, situation);
        let wanted = if self.climb < 0.0 && self.sprint == 0.0 {
            landing::touchdown_velocity(wanted, situation)
        } else {
            landing::hover_velocity(wanted, situation)
        };
        let gain = SWING_GAIN * situation.tank.upgrades.winch_factor();
        thrust_toward(wanted + gain * situation.sling.offset.extend(0.0).xzy(), situation)
    }
}

/// The acceleration from the engine that leads to `velocity`, against gravity and the wind.
pub fn thrust_toward(velocity: Vec3, situation: &Situation) -> Vec3 {
    let Situation { motion, gravity, sling, drag, .. } = *situation;
    let error = velocity - motion.velocity;
    // Gentle changes of climb leave lift to steer with.
    let (most, most_downward) = match sling.mass > 0.0 {
        true => (LADEN_SIDEWAYS * gravity, LADEN_DOWNWARD * gravity),
        false => (MAX_SIDEWAYS, 0.6 * gravity),
    };
    let sideways = (sideways_gain(situation) * error.xz()).clamp_length_max(most);
    // A push against the way that the load is swinging pumps it higher.
    let way = sling.velocity.normalize_or_zero();
    let pumping = way * sideways.dot(way).min(0.0);
    let sideways = sideways - pumping * ramp(WIDEST_SWING[0], WIDEST_SWING[1], sling.swing);
    sideways.extend((2.0 * error.y).max(-most_downward) + gravity).xzy() - drag
}

/// How fast an error in sideways speed is corrected, in 1/s. In weak gravity a small push takes a
/// large lean, so it is gentler there.
pub fn sideways_gain(situation: &Situation) -> f32 {
    (situation.gravity / LEAN_SPEED).clamp(SIDEWAYS_GAIN[0], SIDEWAYS_GAIN[1])
}

/// The speed from which `braking` stops in `distance`, easing to `gain × distance` at the end.
pub fn braking_speed(distance: f32, braking: f32, gain: f32) -> f32 {
    let knee = braking / gain;
    (2.0 * braking * distance + knee * knee).sqrt() - knee
}

/// The angular acceleration toward `lean`, which is in radians to the right and forward.
fn stabilise(motion: &Motion, lean: Vec2, yaw: f32) -> Vec3 {
    let lean = Quat::from_scaled_axis(Vec3::new(-lean.y, 0.0, -lean.x));
    let turn = Quat::from_rotation_arc(motion.up(), motion.heading() * lean * Vec3::Y);
    let turn = turn.to_scaled_axis();
    let rate = braking_speed(turn.length(), TILT_BRAKING, TILT_GAIN).min(MAX_TILT_RATE);
    let tilting = turn.normalize_or_zero() * rate;
    // Rolling while pitched would swing the heading round, and the camera and the stick with it.
    let twisting = -motion.up() * tilting.y / (1.0 + motion.up().y).max(1.0);
    let spin = tilting + twisting - Vec3::Y * yaw * MAX_YAW_RATE;
    SPIN_GAIN * (spin - motion.spin)
}
