//! The last few metres, for Assisted and the autopilot alike.
//!
//! To hold its place in a wind the craft must lean, often further than a touchdown allows. So it
//! keeps that trim for as long as its lowest pad has room, and levels at the last moment. The wind
//! has its way while it levels, so it first gathers as much speed upwind.

use glam::{FloatExt, Vec3, Vec3Swizzles};

use crate::flight::{
    Situation,
    craft::{PADS, STANCE},
};
use crate::worldgen::ramp;

/// The most that the craft leans as it touches down, in radians; inside every difficulty's limit.
const LANDING_TILT: f32 = 0.17;
/// Beyond that and its trim, steering may add this much, times the square of its height; in rad/m².
const STEERING_TILT: f32 = 0.04;
/// A leaning craft keeps its lowest pad this far up, in m, and as far again as it sinks in this
/// time, in s.
const PAD_ROOM: f32 = 0.3;
const LEVELLING_LEAD: f32 = 0.35;
/// A hovering craft keeps it this far up, which leaves room to answer gusts; in m.
const HOVER_ROOM: f32 = 1.0;
/// How fast it climbs for each metre of that room that it lacks, in 1/s.
const HOVER_GAIN: f32 = 2.0;
/// Between these times before touchdown, a descent gives up travelling; in s.
const FINAL_SECONDS: [f32; 2] = [3.0, 1.5];
/// A descent that is faster than this has yet to brake, so it has longer than it seems; in m/s.
const FINAL_SINK: f32 = 2.5;
/// The speed across the ground that it may keep, in m/s; half of the strictest limit.
const FINAL_DRIFT: f32 = 0.6;
/// About how long the wind pushes a levelled craft before its pads touch, in s.
const EXPOSED_SECONDS: f32 = 0.5;
/// Between these shares of the craft's weight, the wind's drag comes to call for a slow finish.
const WINDY: [f32; 2] = [0.02, 0.15];
/// That finish starts this high, in m, since a leaning craft's lowest pad hangs about so far down.
const LEVELLING_HEIGHT: f32 = 2.0;
/// Its sink rate, in m/s, and how much more is allowed for each metre above it, in 1/s.
const LEVELLING_SINK: f32 = 1.3;
const SINK_PER_METRE: f32 = 0.8;

/// The most that the craft may lean toward `direction` and still be fit to land, in radians.
pub fn most_lean(direction: Vec3, situation: &Situation) -> f32 {
    let trim = situation.drag.xz().length().atan2(situation.gravity);
    let steering = LANDING_TILT + STEERING_TILT * situation.clearance.powi(2);
    (trim + steering).min(lean_to_ground(direction, situation))
}

/// The lean toward `direction` at which the lowest pad comes too near the ground, in radians.
fn lean_to_ground(direction: Vec3, situation: &Situation) -> f32 {
    let room = situation.clearance - PAD_ROOM - LEVELLING_LEAD * sink(situation);
    // Leaning swings the lowest pad round a circle; this is where that circle meets the ground.
    let reach = pad_reach(direction, situation);
    let depth = (STANCE + room) / reach.hypot(STANCE);
    if depth >= 1.0 {
        return f32::INFINITY;
    }
    (reach.atan2(STANCE) - depth.max(0.0).acos()).max(LANDING_TILT)
}

/// `wanted`, changed so that a descent has time to level and meets the ground nearly straight.
pub fn touchdown_velocity(wanted: Vec3, situation: &Situation) -> Vec3 {
    let seconds_left = situation.clearance / sink(situation).clamp(f32::EPSILON, FINAL_SINK);
    let nearness = ramp(FINAL_SECONDS[0], FINAL_SECONDS[1], seconds_left);
    let across = wanted.with_y(0.0);
    let upwind = -EXPOSED_SECONDS * unopposed_drag(situation);
    let across = across.lerp(across.clamp_length_max(FINAL_DRIFT) + upwind, nearness);

    let above = (situation.clearance - levelling_height(situation)).max(0.0);
    let slowed = wanted.y.max(-LEVELLING_SINK - SINK_PER_METRE * above);
    across.with_y(wanted.y.lerp(slowed, windiness(situation)))
}

/// `wanted`, with a climb if the craft is too low to lean into the air.
pub fn hover_velocity(wanted: Vec3, situation: &Situation) -> Vec3 {
    let drag = situation.drag.with_y(0.0);
    let trim = drag.length().atan2(situation.gravity);
    let dip = pad_reach(-drag, situation) * trim.sin() - STANCE * (1.0 - trim.cos());
    let needed = (dip + HOVER_ROOM) * ramp(0.5 * LANDING_TILT, LANDING_TILT, trim);
    if situation.clearance >= needed {
        return wanted;
    }
    wanted.with_y(wanted.y.max(HOVER_GAIN * (needed - situation.clearance)))
}

/// From 0, where the wind is too weak to matter to a landing, to 1.
pub fn windiness(situation: &Situation) -> f32 {
    ramp(WINDY[0], WINDY[1], situation.wind_load)
}

/// The height by which a descent should have slowed to its last sink rate, in m.
pub fn levelling_height(situation: &Situation) -> f32 {
    LEVELLING_HEIGHT * windiness(situation)
}

fn sink(situation: &Situation) -> f32 {
    (-situation.motion.velocity.y).max(0.0)
}

/// The part of the coming drag that a craft at its landing tilt cannot answer, in m/s².
fn unopposed_drag(situation: &Situation) -> Vec3 {
    let drag = situation.drag_after(EXPOSED_SECONDS).with_y(0.0);
    drag - drag.clamp_length_max(situation.gravity * LANDING_TILT.tan())
}

/// How far the pads stand out from the craft's centre in `direction`, in m.
fn pad_reach(direction: Vec3, situation: &Situation) -> f32 {
    let local = situation.motion.heading().inverse() * direction.normalize_or(Vec3::X);
    PADS.iter().map(|pad| pad.dot(local)).fold(0.0, f32::max)
}
