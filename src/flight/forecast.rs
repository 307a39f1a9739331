//! Where the craft is going, and whether it can still stop.

use glam::{Vec3, Vec3Swizzles};

use super::{Controls, Limits, Mode, Situation, craft::STANCE};
use crate::worldgen::World;

/// The time between points of the path, and how far ahead it looks, in s.
const STEP: f32 = 0.2;
const HORIZON: f32 = 30.0;
/// What a pilot needs to notice the cue and open the throttle, in s.
const REACTION: f32 = 1.0;

/// The craft's predicted path.
#[derive(Debug, Default)]
pub struct Forecast {
    /// The way that the feet will go.
    pub path: Vec<Vec3>,
    /// Where they will meet the ground, if they do soon.
    pub impact: Option<Vec3>,
}

/// What happens if the pilot changes nothing.
pub fn forecast(world: &World, controls: &Controls, now: &Situation) -> Forecast {
    let (mut then, mut forecast) = (*now, Forecast::default());
    // The grid knows nothing of pads and caves, so nearby the altimeter corrects it.
    let correction =
        now.motion.feet() - now.altitude - world.rough_height(now.motion.position.xz());
    while forecast.impact.is_none() && forecast.path.len() as f32 * STEP < HORIZON {
        let thrust = match controls.mode {
            Mode::Assisted => controls.assisted_thrust(&then),
            _ => now.motion.up() * controls.throttle * now.tank.thrust(),
        };
        let Situation { mut motion, mut tank, .. } = then;
        let thrust = thrust.normalize_or_zero()
            * tank.burn((thrust.length() / tank.thrust()).min(1.0), STEP);
        motion.velocity += (thrust + then.drag - Vec3::Y * then.gravity) * STEP;
        motion.position += motion.velocity.midpoint(then.motion.velocity) * STEP;
        let nearness =
            (1.0 - motion.position.xz().distance(now.motion.position.xz()) / 20.0).max(0.0);
        let ground = world.rough_height(motion.position.xz()) + correction * nearness;
        then = Situation::new(world, motion, tank, ground, 0.0);
        let feet = motion.position - Vec3::Y * STANCE;
        forecast.path.push(feet.with_y(feet.y.max(ground)));
        forecast.impact = (feet.y <= ground).then(|| feet.with_y(ground));
    }
    forecast
}

/// The height lost in one straight burn at full throttle that stops the craft both down and across.
pub fn stopping_height(situation: &Situation) -> f32 {
    let (velocity, gravity) = (situation.motion.velocity, situation.gravity);
    let (sink, spare) = (-velocity.y, situation.tank.thrust().powi(2) - gravity * gravity);
    // The burn lasts until the engine has made up for the velocity and for gravity meanwhile.
    let seconds = (gravity * sink
        + (gravity * gravity * sink * sink + spare * velocity.length_squared()).sqrt())
        / spare;
    0.5 * sink.max(0.0) * seconds
}

pub fn must_burn(situation: &Situation, limits: Limits) -> bool {
    let sink = -situation.motion.velocity.y;
    sink > limits.vertical
        && situation.clearance < 1.15 * stopping_height(situation) + REACTION * sink
}
