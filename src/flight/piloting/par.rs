//! Par: the fuel that the autopilot takes. It needs no physics engine, since it touches nothing
//! before the pad.

use glam::{Quat, Vec3, Vec3Swizzles};

use crate::flight::{Controls, Motion, Situation, Tank, controls::Demand, guidance};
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
    coast_for(TICK, situation, controls)
}

/// One step of any length. Much over four ticks, the attitude control would ring.
pub fn coast_for(seconds: f32, situation: &Situation, controls: &Controls) -> (Motion, Tank) {
    let Situation { mut motion, mut tank, gravity, drag, .. } = *situation;
    let demand = if tank.left > 0.0 { controls.demand(situation) } else { Demand::default() };
    let thrust = motion.up() * tank.burn(demand.throttle, seconds);
    motion.velocity += (thrust + drag - Vec3::Y * gravity) * seconds;
    motion.spin += demand.spin_up * situation.damage.torque_share() * seconds;
    motion.position += motion.velocity * seconds;
    motion.rotation = (Quat::from_scaled_axis(motion.spin * seconds) * motion.rotation).normalize();
    (motion, tank)
}
