//! What a pilot knows at one moment.

use glam::{Vec2, Vec3};

use super::{Motion, Tank, craft::air, damage::Damage, lookout::Lookout};
use crate::worldgen::World;

/// How far back the trend of the drag is measured, in s.
const TREND_SECONDS: f32 = 0.05;

/// A load on the rope, as it bears on flying. With none, it is all zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sling {
    /// What the rope is carrying, in kg.
    pub mass: f32,
    /// How far the load's underside hangs below the pads, in m.
    pub drop: f32,
    /// How far it has swung out, along x and z; in m.
    pub offset: Vec2,
    /// How fast that is changing, in m/s.
    pub velocity: Vec2,
    /// How high it will swing, as a share of the rope's length.
    pub swing: f32,
}

/// The readings that controls and guidance work from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Situation {
    pub motion: Motion,
    /// Its cargo includes whatever hangs on the rope.
    pub tank: Tank,
    /// From the pads down to whatever is under the craft's centre, in m.
    pub altitude: f32,
    /// The same, or less where the ground is higher under a pad, or a load hangs lower.
    pub clearance: f32,
    /// Whether the craft is on its legs, or bouncing on them.
    pub is_down: bool,
    /// The planet's pull, in m/s².
    pub gravity: f32,
    /// The acceleration from the air, in m/s².
    pub drag: Vec3,
    /// How fast gusts are changing that, in m/s³.
    pub drag_trend: Vec3,
    /// The drag of the planet's usual wind, as a share of the craft's weight.
    pub wind_load: f32,
    pub lookout: Lookout,
    pub damage: Damage,
    pub sling: Sling,
    /// On a course: the height, in m, over which Assisted slows for the land rather than climb it.
    pub ceiling: Option<f32>,
}

impl Situation {
    /// In the air, `seconds` into a flight, over ground that is `ground` m high.
    pub fn new(world: &World, motion: Motion, tank: Tank, ground: f32, seconds: f32) -> Self {
        let altitude = (motion.feet() - ground).max(0.0);
        let drag = |seconds: f32| air::drag(world, &motion, seconds) / tank.mass();
        let (drag, earlier) = (drag(seconds), drag(seconds - TREND_SECONDS));
        Self {
            motion,
            tank,
            altitude,
            clearance: altitude,
            is_down: false,
            gravity: world.planet().flight.pull(),
            drag,
            drag_trend: (drag - earlier) / TREND_SECONDS,
            wind_load: world.planet().flight.wind_load(),
            lookout: Lookout::default(),
            damage: Damage::default(),
            sling: Sling::default(),
            ceiling: None,
        }
    }

    /// The same with a load on the rope, whose underside is `clearance` m over the ground.
    pub fn with_sling(self, sling: Sling, clearance: f32) -> Self {
        let tank = Tank { cargo: self.tank.cargo + sling.mass, ..self.tank };
        Self { sling, tank, clearance: self.clearance.min(clearance), ..self }
    }

    /// The tank of the craft alone, without what hangs on the rope.
    pub fn own_tank(&self) -> Tank {
        Tank { cargo: self.tank.cargo - self.sling.mass, ..self.tank }
    }

    /// The drag to expect this many seconds from now, if the present gust goes on as it is going.
    pub fn drag_after(&self, seconds: f32) -> Vec3 {
        self.drag + self.drag_trend * seconds
    }

    pub fn hover_throttle(&self) -> f32 {
        self.gravity / self.tank.thrust()
    }

    pub fn hover_seconds(&self) -> f32 {
        let burden = self.tank.mass() / self.own_tank().mass() * self.tank.upgrades.thirst_factor();
        self.tank.left / (self.gravity * burden + self.damage.leak(self.gravity))
    }

    /// What full throttle has to spare over gravity, in m/s².
    pub fn braking(&self) -> f32 {
        self.tank.thrust() - self.gravity
    }
}
