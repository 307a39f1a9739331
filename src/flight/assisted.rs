//! What the Assisted mode makes of the stick: a velocity to fly at, and a turn.

use glam::Vec3;

use super::{Controls, Situation, controls::braking_speed, craft::EARTH_GRAVITY};

/// What Assisted allows, in m/s: across at 1 g, up, down, and down at the ground.
const TOP_SPEED: f32 = 30.0;
const TOP_CLIMB: f32 = 12.0;
const TOP_SINK: f32 = 22.0;
const LANDING_SINK: f32 = 1.4;

/// Its speeds shrink toward the ground, for finer aim.
pub fn wanted_velocity(controls: &Controls, situation: &Situation) -> Vec3 {
    let Situation { altitude, clearance, gravity, .. } = *situation;
    let pace = (2.5 + 0.2 * altitude).min(TOP_SPEED * (gravity / EARTH_GRAVITY).sqrt());
    let stick = controls.stick.clamp_length_max(1.0) * pace;
    let sink =
        braking_speed(clearance, 0.35 * situation.braking(), 0.6).min(TOP_SINK) + LANDING_SINK;
    let climb = controls.climb.clamp(-1.0, 1.0);
    let climb = climb * if climb > 0.0 { TOP_CLIMB } else { sink };
    controls.facing * Vec3::new(stick.x, climb, -stick.y)
}

/// From -1 (left) to 1.
pub fn yaw(controls: &Controls, _situation: &Situation) -> f32 {
    controls.yaw
}
