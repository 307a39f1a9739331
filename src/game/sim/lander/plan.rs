//! Where a flight starts, where it is meant to end, and by which rules.

use bevy::prelude::*;

use super::components::Pilot;
use crate::{
    flight::{Difficulty, Motion, Tank, approach, damage::Damage},
    game::sim::GeneratedWorld,
    jobs::{Job, Place, Spot},
    raid::garrison::clearings,
    worldgen::{self, Site},
};

/// How a lander sets out. As a resource, it is the plan for the player's next attempt.
#[derive(Resource, Clone, Debug, Default)]
pub struct FlightPlan {
    pub job: Job,
    /// The bot that plays a raid once the lander is down, if the player does not.
    pub bot: Option<BotStyle>,
    /// The site to make for, as an index that wraps round the world's sites. A job that finds its
    /// own places takes the first camp.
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

/// How the bot deals with drones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BotStyle {
    /// It shoots, dodges, flies and takes cover.
    Careful,
    /// It runs straight in and out, and does none of that.
    Reckless,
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
    /// The autopilot flies, and the careful bot does whatever is done on foot.
    pub fn unattended(job: Job) -> Self {
        let bot = (job == Job::Relic).then_some(BotStyle::Careful);
        Self { job, bot, pilot: Pilot::Autopilot, ..default() }
    }

    pub fn site<'a>(&self, world: &'a worldgen::World) -> &'a Site {
        &world.sites[self.site_index(world)]
    }

    /// The first site from the plan's own on that suits its job.
    pub fn site_index(&self, world: &worldgen::World) -> usize {
        let (count, is_chosen) = (world.sites.len(), matches!(self.job, Job::Land | Job::Relic));
        let first = if is_chosen { self.site % count } else { 0 };
        let mut onward = (0..count).map(|step| (first + step) % count);
        let suits = |&site: &usize| self.job.suits(world.sites[site].kind);
        onward.find(suits).unwrap_or_default()
    }

    /// Its job, or else a landing if this world has no place for that.
    pub fn job_in(&self, world: &GeneratedWorld) -> Job {
        world.place(self.job).map_or(Job::Land, |_| self.job)
    }

    /// Where it makes for first, unless that is the site's pad. A raid sets out for a clearing,
    /// out of the drones' sight, but is dropped onto the pad.
    pub fn spot(&self, world: &GeneratedWorld) -> Option<Spot> {
        match self.job == Job::Relic && self.start == Start::Approach {
            true => clearing_spots(world, self.site_index(world)).next(),
            false => world.place(self.job).and_then(Place::first_spot),
        }
    }

    pub fn start(&self, world: &GeneratedWorld) -> Motion {
        match self.start {
            Start::Approach => (world.place(self.job).and_then(|place| place.start(world)))
                .unwrap_or_else(|| approach::start(world, self.site(world))),
            Start::Drop(height) => {
                let below = self.spot(world).map_or(*self.site(world), |spot| spot.as_site(world));
                approach::drop_start(&below, height)
            }
            Start::At(motion) => motion,
        }
    }

    pub fn tank(&self, world: &worldgen::World) -> Tank {
        self.tank.unwrap_or_else(|| self.job.tank(self.difficulty, world.planet().flight.pull()))
    }
}

/// The clearings that a raid on this site can land in.
pub(super) fn clearing_spots(world: &worldgen::World, site: usize) -> impl Iterator<Item = Spot> {
    clearings(world, site).map(|clearing| Spot { name: "clearing", position: clearing.position() })
}
