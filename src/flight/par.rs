//! Par: the fuel that the autopilot takes. It needs no physics engine, since it touches nothing
//! before the pad.

use glam::{Quat, Vec3, Vec3Swizzles};

use super::{Controls, Motion, Situation, Tank, guidance};
use crate::worldgen::{Site, World};

/// The length of a fixed tick, in s.
pub const TICK: f32 = 1.0 / 64.0;

/// The fuel that the autopilot burns to reach `site`, in m/s; `None` if the tank runs dry.
pub fn fuel(world: &World, site: &Site, mut motion: Motion, start: Tank) -> Option<f32> {
    let (mut tank, mut seconds) = (start, 0.0);
    while motion.feet() > site.y
        || motion.position.xz().distance(site.centre()) > site.kind.pad_radius()
    {
        let situation = Situation::new(world, motion, tank, site.y, seconds);
        (motion, tank) = coast(&situation, &guidance::steer(world, site, &situation));
        seconds += TICK;
        if tank.left <= 0.0 {
            return None;
        }
    }
    Some(start.left - tank.left)
}

/// One tick of flight in open air.
pub fn coast(situation: &Situation, controls: &Controls) -> (Motion, Tank) {
    let Situation { mut motion, mut tank, gravity, drag, .. } = *situation;
    let demand = controls.demand(situation);
    motion.velocity +=
        (motion.up() * tank.burn(demand.throttle, TICK) + drag - Vec3::Y * gravity) * TICK;
    motion.spin += demand.spin_up * TICK;
    motion.position += motion.velocity * TICK;
    motion.rotation = (Quat::from_scaled_axis(motion.spin * TICK) * motion.rotation).normalize();
    (motion, tank)
}
