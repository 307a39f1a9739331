//! The autopilot. It picks the velocity from which it could still stop above the site, asks for the
//! acceleration that leads to it, and turns that into the controls that a player has. In gusts it
//! waits just above the pad for a lull. It remembers nothing, so it can take over at any moment.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::landing;
use crate::flight::{
    Controls, Situation, approach,
    controls::{braking_speed, sideways_gain},
};
use crate::{
    planet::Flight,
    worldgen::{Site, World, ramp},
};

/// The autopilot's top speed across the land, in m/s.
pub const CRUISE: f32 = 24.0;
/// Against any wind, it makes at least this share of its usual airspeed over the ground.
const LEAST_HEADWAY: f32 = 0.35;
/// The speed that it may always use to get back over the pad, in m/s, and from how many of the
/// pad's radii away.
const CENTRING_SPEED: f32 = 3.0;
const CENTRING_REACH: f32 = 1.5;
/// It climbs before it travels: between these depths under the safe height, in m, it sets off.
const SETTING_OFF: [f32; 2] = [20.0, 4.0];
/// The sideways braking that the plan counts on: this share of gravity, but at least this much in
/// m/s², as far as that fits within the last share of gravity.
const SIDEWAYS_SHARE: f32 = 0.22;
const LEAST_SIDEWAYS: f32 = 1.2;
const MOST_SIDEWAYS_SHARE: f32 = 0.6;
/// The share of gravity that corrections may add to that.
const CORRECTION_SHARE: f32 = 0.45;
/// Position is corrected this much more slowly than speed, so that it does not overshoot.
const POSITION_GAIN_SHARE: f32 = 0.4;
/// The glide allows no more than this for braking, in s.
const LONGEST_BRAKING: f32 = 8.0;
/// It checks the land for no more than this far ahead of a craft that it takes over, in s.
const LONGEST_OVERRUN: f32 = 20.0;

/// In radii of the pad: within the first distance from its centre the way down is open, beyond the
/// second the craft will not touch down, and beyond the third it keeps to the safe height.
const CENTRED: f32 = 0.4;
const OFF_CENTRE: f32 = 0.6;
const ASTRAY: f32 = 0.8;
/// A wider pad counts as having this radius, in m, since a landing near its centre scores more.
const WIDEST_AIM: f32 = 11.0;
/// The safe height is at least this far above the pad, in m.
const LEAST_SAFE_HEIGHT: f32 = 10.0;

/// The sink rate that it lands at, and its fastest climb, in m/s.
const TOUCHDOWN_SINK: f32 = 1.2;
const TOP_CLIMB: f32 = 14.0;
/// The share of the upward acceleration that the plan counts on.
const BRAKING_SHARE: f32 = 0.85;
/// It counts on this much even in a gust that takes the whole engine, in m/s².
const LEAST_BRAKING: f32 = 0.5;
/// Near the ground, the sink rate is this much for each metre of height; in 1/s. A short flare
/// saves fuel, but a craft that leans into a wind needs time to level.
const CALM_FLARE: f32 = 2.4;
const WINDY_FLARE: f32 = 1.0;
/// How fast a lack of height, and an error in the rate of climb, are corrected; in 1/s.
const HEIGHT_GAIN: f32 = 0.5;
const CLIMB_GAIN: f32 = 3.0;

/// How high it waits for a lull, in m, and how far ahead it judges a gust, in s.
const WAITING_HEIGHT: f32 = 4.0;
const GUST_LEAD: f32 = 0.9;
/// A lull has less than this share of the usual drag. Drag under the second share, of the craft's
/// weight, is never worth waiting out.
const LULL_SHARE: f32 = 0.8;
const HARMLESS_LOAD: f32 = 0.3;
/// A gust with this many times a lull's drag stops the descent altogether.
const FULL_GUST: f32 = 1.8;
/// So does being blown downwind, between these speeds in m/s.
const BLOWN: [f32; 2] = [1.6, 2.2];
/// Between these seconds of hovering left in the tank, it comes to land in any gust.
const PATIENCE: [f32; 2] = [30.0, 15.0];

/// It follows a swinging load at this many m/s for each metre that it is out.
const SWING_GAIN: f32 = 0.55;

/// What the plan allows in height.
struct Descent {
    /// How far the craft may still come down, in m; negative where it must climb.
    room: f32,
    /// How long it has for that, in s.
    seconds: f32,
    /// The sink rate to end with, in m/s.
    last_sink: f32,
}

pub fn steer(world: &World, site: &Site, situation: &Situation) -> Controls {
    let offset = site.centre() - situation.motion.position.xz();
    let radii = offset.length() / site.kind.pad_radius();
    if situation.is_down && radii < 1.0 {
        return Controls::level(0.0);
    }
    let cruise = cruise_speed(&world.planet().flight, offset.normalize_or_zero());
    let descent = plan_descent(world, site, cruise, situation);
    let travelling = cruise * ramp(SETTING_OFF[0], SETTING_OFF[1], -descent.room);
    let top_speed = travelling.max(CENTRING_SPEED * ramp(CENTRING_REACH, 1.0, radii));
    let across = acceleration_across(offset, top_speed, situation);
    let up = acceleration_up(&descent, situation) + situation.gravity;
    Controls::for_thrust(across.with_y(up) - situation.drag, situation)
}

/// The same for a load on the rope, which it sets down as if that were the craft.
pub fn steer_load(world: &World, site: &Site, situation: &Situation) -> Controls {
    let Situation { mut motion, sling, tank, .. } = *situation;
    motion.position.y -= sling.drop;
    // Believing itself slower on the load's side, it follows the swing, and so damps it.
    let gain = SWING_GAIN * tank.upgrades.winch_factor().sqrt();
    motion.velocity -= gain * sling.offset.extend(0.0).xzy();
    steer(world, site, &Situation { motion, is_down: false, ..*situation })
}

/// How fast to travel toward `heading`, in m/s over the ground. A metre of air costs least fuel
/// at the airspeed where drag equals weight.
pub fn cruise_speed(flight: &Flight, heading: Vec2) -> f32 {
    let (wind, airspeed) = (flight.wind_velocity().xz(), flight.terminal_speed());
    let along = (airspeed.powi(2) - wind.perp_dot(heading).powi(2)).max(0.0).sqrt();
    (along + wind.dot(heading)).max(LEAST_HEADWAY * airspeed).min(CRUISE)
}

/// The way down opens only once the craft is over the pad, and will still be in a second.
fn plan_descent(world: &World, site: &Site, cruise: f32, situation: &Situation) -> Descent {
    let (motion, radius) = (situation.motion, site.kind.pad_radius().min(WIDEST_AIM));
    let offset = site.centre() - motion.position.xz();
    let radii = offset.length().max(offset.distance(motion.velocity.xz())) / radius;
    let waiting = need_to_wait(&world.planet().flight, situation);
    let lowest = site.y.lerp(safe_height(world, site, situation), ramp(CENTRED, ASTRAY, radii));
    // In calm air it glides until it is over the very centre; gusts would never let it get there.
    let to_go = (offset.length() - CENTRED * radius * landing::windiness(situation)).max(0.0);
    let braking_seconds = (to_go / sideways_braking(situation.gravity)).sqrt();
    Descent {
        room: motion.feet() - lowest.max(site.y + WAITING_HEIGHT * waiting),
        seconds: to_go / cruise + braking_seconds.min(LONGEST_BRAKING),
        last_sink: TOUCHDOWN_SINK * ramp(OFF_CENTRE, CENTRED, radii) * (1.0 - waiting),
    }
}

/// A height that clears the way to the site, and what the craft will overrun if it has to turn.
fn safe_height(world: &World, site: &Site, situation: &Situation) -> f32 {
    let Situation { motion, gravity, .. } = *situation;
    let here = motion.position.xz();
    let overrun = motion.velocity.xz() * (motion.horizontal_speed() / gravity).min(LONGEST_OVERRUN);
    approach::clear_height(world, here, site.centre())
        .max(approach::clear_height(world, here, here + overrun))
        .max(site.y + LEAST_SAFE_HEIGHT)
}

/// From 0 in a lull to 1 in a gust that would spoil the touchdown.
fn need_to_wait(flight: &Flight, situation: &Situation) -> f32 {
    let steady = (flight.wind / flight.terminal_speed()).powi(2);
    let lull = (LULL_SHARE * situation.wind_load).max(steady).max(HARMLESS_LOAD);
    let coming = situation.drag_after(GUST_LEAD).xz().length() / situation.gravity;
    let downwind = situation.motion.velocity.xz().dot(situation.drag.xz().normalize_or_zero());
    let need = ramp(lull, FULL_GUST * lull, coming).max(ramp(BLOWN[0], BLOWN[1], downwind));
    need * ramp(PATIENCE[1], PATIENCE[0], situation.hover_seconds())
}

/// The braking across the land that the plan counts on, in m/s².
fn sideways_braking(gravity: f32) -> f32 {
    (SIDEWAYS_SHARE * gravity).max(LEAST_SIDEWAYS).min(MOST_SIDEWAYS_SHARE * gravity)
}

/// The acceleration across the land that brings the craft to a stop `offset` m from here.
fn acceleration_across(offset: Vec2, top_speed: f32, situation: &Situation) -> Vec3 {
    let (braking, gain) = (sideways_braking(situation.gravity), sideways_gain(situation));
    let easing = POSITION_GAIN_SHARE * gain;
    let limit = braking_speed(offset.length(), braking, easing);
    let toward = Vec3::new(offset.x, 0.0, offset.y).normalize_or_zero();
    let wanted = landing::touchdown_velocity(toward * limit.min(top_speed), situation);
    let velocity = situation.motion.velocity;
    let closing = if limit < top_speed { velocity.dot(toward).clamp(0.0, limit) } else { 0.0 };
    let slowing = closing * braking_slope(limit, braking, easing);
    (gain * (wanted - velocity).with_y(0.0) - toward * slowing)
        .clamp_length_max(braking + CORRECTION_SHARE * situation.gravity)
}

/// The upward acceleration that follows `descent`: a glide, and then as late a burn as is safe.
fn acceleration_up(descent: &Descent, situation: &Situation) -> f32 {
    let Descent { room, seconds, last_sink } = *descent;
    let Situation { motion, gravity, drag, tank, .. } = *situation;
    let sink = -motion.velocity.y;
    if room <= 0.0 {
        return CLIMB_GAIN * (sink - last_sink + (-HEIGHT_GAIN * room).min(TOP_CLIMB));
    }
    // Leaning into the wind takes its share of the engine first.
    let lift = (tank.thrust().powi(2) - drag.xz().length_squared()).max(0.0).sqrt();
    let braking = BRAKING_SHARE * (lift - gravity).max(LEAST_BRAKING);
    let flare = CALM_FLARE.lerp(WINDY_FLARE, landing::windiness(situation));
    let height = (room - landing::levelling_height(situation)).max(0.0);
    let (limit, glide) = (braking_speed(height, braking, flare), room / seconds.max(f32::EPSILON));
    let wanted = last_sink + limit.min(glide);
    // The nearer the craft is to the braking curve, the more it must follow that curve's slope.
    let following = if limit > 0.0 { (sink / (last_sink + limit)).clamp(0.0, 1.0) } else { 0.0 };
    CLIMB_GAIN * (sink - wanted) + following.powi(4) * sink * braking_slope(limit, braking, flare)
}

/// How much [`braking_speed`] drops for each metre travelled, where it is `speed`; in 1/s.
fn braking_slope(speed: f32, braking: f32, gain: f32) -> f32 {
    braking / (speed + braking / gain)
}
