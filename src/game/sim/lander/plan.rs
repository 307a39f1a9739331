//! Where a flight starts, where it is meant to end, and by which rules.

use bevy::prelude::*;

use super::components::Pilot;
use crate::{
    flight::{Difficulty, Motion, Tank, approach, damage::Damage},
    worldgen::{self, Site},
};

/// How a lander sets out. As a resource, it is the plan for the player's next attempt.
#[derive(Resource, Clone, Debug, Default)]
pub struct FlightPlan {
    /// The site to make for, as an index that wraps round the world's sites.
    pub site: usize,
    pub start: Start,
    pub pilot: Pilot,
    pub difficulty: Difficulty,
    /// Fuel carried over, instead of the difficulty's own.
    pub tank: Option<Tank>,
    /// Damage carried over.
    pub damage: Damage,
    /// End the flight after this many seconds.
    pub time_limit: Option<f32>,
}

/// Where a flight begins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Start {
    /// High up, and heading for the site.
    #[default]
    Approach,
    /// At rest, this many metres straight above the site.
    Drop(f32),
    /// In the air, exactly so.
    At(Motion),
}

impl FlightPlan {
    pub fn site<'a>(&self, world: &'a worldgen::World) -> &'a Site {
        &world.sites[self.site % world.sites.len()]
    }

    pub fn start(&self, world: &worldgen::World) -> Motion {
        match self.start {
            Start::Approach => approach::start(world, self.site(world)),
            Start::Drop(height) => approach::drop_start(self.site(world), height),
            Start::At(motion) => motion,
        }
    }

    pub fn tank(&self, world: &worldgen::World) -> Tank {
        self.tank.unwrap_or_else(|| self.difficulty.tank(world.planet().flight.pull()))
    }
}
