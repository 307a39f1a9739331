//! The autopilot. It picks the velocity from which it could still stop above the site, asks for the
//! acceleration that leads to it, and turns that into the controls that a player has.

use glam::{FloatExt, Vec3, Vec3Swizzles};

use super::{Controls, Situation, approach, controls::braking_speed};
use crate::worldgen::{Site, World, ramp};

/// The autopilot's top speed across the land, in m/s.
const CRUISE: f32 = 24.0;
/// The sink rate that it lands at, in m/s.
const TOUCHDOWN_SINK: f32 = 0.9;
/// The shares of the sideways and upward acceleration that the plan counts on.
const SIDEWAYS_SHARE: f32 = 0.22;
const BRAKING_SHARE: f32 = 0.75;
/// Near the ground, the sink rate is this much for each metre of height; in 1/s.
const FLARE: f32 = 1.2;

pub fn steer(world: &World, site: &Site, situation: &Situation) -> Controls {
    let Situation { motion, gravity, .. } = *situation;
    let offset = site.centre() - motion.position.xz();
    let distance = offset.length();
    if situation.is_down && distance < site.kind.pad_radius() {
        return Controls::level(0.0);
    }

    // The way down opens only once the craft is over the pad, and will stay there.
    let astray =
        distance.max((offset - 2.0 * motion.velocity.xz()).length()) / site.kind.pad_radius();
    // Taking over at speed, it must also clear what it will overrun while it turns.
    let overrun = motion.position.xz() + motion.velocity.xz() * motion.horizontal_speed() / gravity;
    let safe = approach::clear_height(world, motion.position.xz(), site.centre())
        .max(approach::clear_height(world, motion.position.xz(), overrun));
    let room = motion.feet() - site.y.lerp(safe.max(site.y + 10.0), ramp(0.25, 0.6, astray));

    let sideways = SIDEWAYS_SHARE * gravity;
    let gain = (0.12 * gravity).clamp(0.15, 0.6);
    let pace = braking_speed(distance, sideways, 0.5 * gain).min(CRUISE) * ramp(-20.0, -4.0, room);
    let wanted = offset.normalize_or_zero() * pace;

    let braking = BRAKING_SHARE * situation.braking();
    let time_to_go = distance / CRUISE + (distance / sideways).sqrt().min(8.0);
    let limit = braking_speed(room.max(0.0), braking, FLARE);
    let glide = room / time_to_go.max(0.01);
    let sink = if room > 0.0 { limit.min(glide) } else { (0.5 * room).max(-14.0) };
    let sink = sink + TOUCHDOWN_SINK * ramp(0.5, 0.3, astray);
    // Following the braking curve takes this much before any correction.
    let following = (-motion.velocity.y / sink.max(0.1)).clamp(0.0, 1.0);
    let slowing =
        if limit < glide { following * braking * sink / (limit + braking / FLARE) } else { 0.0 };

    let level = (wanted - motion.velocity.xz()) * 1.6 * gain;
    let climb = (-sink - motion.velocity.y) * 3.0 + slowing + gravity;
    Controls::for_thrust(Vec3::new(level.x, climb, level.y) - situation.drag, situation)
}
