//! What the Assisted mode makes of the stick: a velocity to fly at, and a turn. It keeps clear of
//! whatever its [`Lookout`] sees, so it touches the ground only when asked to, and at a standstill.

use glam::{FloatExt, Vec3};

use crate::flight::{
    Controls, Motion, Situation, controls::braking_speed, craft::EARTH_GRAVITY, lookout::Lookout,
};
use crate::worldgen::ramp;

/// The top speeds across the land at 1 g, in m/s. Under weaker gravity, braking takes longer.
const CRUISE_SPEED: f32 = 30.0;
const SPRINT_SPEED: f32 = 44.0;
/// The speed across at the ground, in m/s, and what each metre of height adds to it.
const GROUND_PACE: f32 = 3.0;
const PACE_PER_METRE: f32 = 0.28;
/// The fastest that it climbs and sinks, and how fast it sinks at the ground; in m/s.
const TOP_CLIMB: f32 = 12.0;
const TOP_SINK: f32 = 22.0;
const LANDING_SINK: f32 = 1.4;
/// The fastest that it climbs to clear the land, in m/s.
const FOLLOWING_CLIMB: f32 = 20.0;
/// It asks for no more climb than the spare thrust would add in this time, in s.
const CLIMB_LEAD: f32 = 0.35;
/// A sprint that starts lower than this, in m, goes down into dips as well as over rises.
const HUGGING_HEIGHT: f32 = 80.0;
/// How fast it then drops, in m/s.
const HUGGING_SINK: f32 = 12.0;
/// The room that it keeps under a roof, in m.
const ROOF_GAP: f32 = 1.5;
/// The share of full yaw for each radian that is left to turn.
const TURN_GAIN: f32 = 1.5;
/// The share of full yaw that a sideways push gives in fast forward flight.
const BANKED_TURN: f32 = 0.35;

/// How fast full stick goes, in m/s. Unless it sprints, it slows toward the ground, for finer aim.
pub fn pace(sprint: f32, situation: &Situation) -> f32 {
    let scale = (situation.gravity / EARTH_GRAVITY).sqrt();
    let usual = (GROUND_PACE + PACE_PER_METRE * situation.clearance).min(CRUISE_SPEED * scale);
    usual.lerp(SPRINT_SPEED * scale, sprint.clamp(0.0, 1.0))
}

/// The level velocity that the stick asks for, whatever is in the way.
pub fn asked_velocity(controls: &Controls, situation: &Situation) -> Vec3 {
    let stick = controls.stick.clamp_length_max(1.0) * pace(controls.sprint, situation);
    controls.facing * Vec3::new(stick.x, 0.0, -stick.y)
}

pub fn wanted_velocity(controls: &Controls, situation: &Situation) -> Vec3 {
    let Lookout { least_climb, top_speed, headroom } = situation.lookout;
    // A climb that took the whole engine would leave none to brake with.
    let affordable = situation.motion.velocity.y.max(0.0) + CLIMB_LEAD * situation.braking();
    let climb = asked_climb(controls, situation)
        .max(least_climb.unwrap_or(f32::MIN).min(FOLLOWING_CLIMB).min(affordable))
        .min(headroom.map_or(f32::MAX, |room| (0.7 * (room - ROOF_GAP)).max(-LANDING_SINK)));
    asked_velocity(controls, situation)
        .clamp_length_max(top_speed.unwrap_or(f32::MAX))
        .with_y(climb)
}

fn asked_climb(controls: &Controls, situation: &Situation) -> f32 {
    let (climb, clearance) = (controls.climb.clamp(-1.0, 1.0), situation.clearance);
    if climb > 0.0 {
        return climb * TOP_CLIMB;
    }
    let safe_sink =
        braking_speed(clearance, 0.35 * situation.braking(), 0.6).min(TOP_SINK) + LANDING_SINK;
    let hugging = controls.sprint.clamp(0.0, 1.0)
        * ramp(1.5 * HUGGING_HEIGHT, HUGGING_HEIGHT, clearance)
        * HUGGING_SINK;
    (climb * safe_sink).min(-hugging.min(safe_sink))
}

/// From -1 (left) to 1. Flying fast and forward, a push to one side also turns that way.
pub fn yaw(controls: &Controls, situation: &Situation) -> f32 {
    let is_racing =
        ramp(8.0, 16.0, situation.motion.horizontal_speed()) * ramp(0.0, 0.5, controls.stick.y);
    controls.yaw + BANKED_TURN * controls.stick.x * is_racing
}

/// The turn to the right that would face `point`, in radians.
pub fn bearing(motion: &Motion, point: Vec3) -> f32 {
    let local = motion.heading().inverse() * (point - motion.position);
    local.x.atan2(-local.z)
}

/// The yaw, from -1 (left) to 1, that brings the craft round to face `point`.
pub fn yaw_toward(motion: &Motion, point: Vec3) -> f32 {
    (TURN_GAIN * bearing(motion, point)).clamp(-1.0, 1.0)
}
