//! What a pilot knows at one moment.

use glam::Vec3;

use super::{Motion, Tank, air, lookout::Lookout};
use crate::worldgen::World;

/// The readings that controls and guidance work from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Situation {
    pub motion: Motion,
    pub tank: Tank,
    /// From the pads down to whatever is under the craft's centre, in m.
    pub altitude: f32,
    /// The same, or less where the ground is higher under a pad.
    pub clearance: f32,
    /// Whether the craft is on its legs, or bouncing on them.
    pub is_down: bool,
    /// The planet's pull, in m/s².
    pub gravity: f32,
    /// The acceleration from the air, in m/s².
    pub drag: Vec3,
    pub lookout: Lookout,
}

impl Situation {
    /// In the air, `seconds` into a flight, over ground that is `ground` m high.
    pub fn new(world: &World, motion: Motion, tank: Tank, ground: f32, seconds: f32) -> Self {
        let altitude = (motion.feet() - ground).max(0.0);
        Self {
            motion,
            tank,
            altitude,
            clearance: altitude,
            is_down: false,
            gravity: world.planet().flight.pull(),
            drag: air::drag(world, &motion, seconds) / tank.mass(),
            lookout: Lookout::default(),
        }
    }

    pub fn hover_throttle(&self) -> f32 {
        self.gravity / self.tank.thrust()
    }

    pub fn hover_seconds(&self) -> f32 {
        self.tank.left / self.gravity
    }

    /// What full throttle has to spare over gravity, in m/s².
    pub fn braking(&self) -> f32 {
        self.tank.thrust() - self.gravity
    }
}
