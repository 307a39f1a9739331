//! Where a flight starts, where it is meant to end, and by which rules.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::components::Pilot;
use crate::{
    flight::{Difficulty, Motion, Tank, approach, damage::Damage},
    raid::garrison::clearings,
    worldgen::{self, Site, SiteKind},
};

/// How a lander sets out. As a resource, it is the plan for the player's next attempt.
#[derive(Resource, Clone, Debug, Default)]
pub struct FlightPlan {
    pub job: Job,
    /// The bot that plays a raid once the lander is down, if the player does not.
    pub bot: Option<BotStyle>,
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

/// What the player is there to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Job {
    /// Set down on a pad
    #[default]
    Land,
    /// Land, take a temple's or a lair's relic on foot, and lift off with it
    Relic,
}

impl Job {
    /// Whether it can be done at this kind of site. A camp has no relic.
    pub fn suits(self, site: SiteKind) -> bool {
        self == Self::Land || site != SiteKind::Camp
    }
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
        let count = world.sites.len();
        let mut onward = (0..count).map(|step| (self.site % count + step) % count);
        let suits = |&site: &usize| self.job.suits(world.sites[site].kind);
        onward.find(suits).unwrap_or_default()
    }

    /// A raid sets out for a clearing, out of the drones' sight, if its site has one. A drop is
    /// onto the pad.
    pub fn clearing(&self, world: &worldgen::World) -> Option<Site> {
        let is_wanted = self.job == Job::Relic && self.start == Start::Approach;
        clearings(world, self.site_index(world)).next().filter(|_| is_wanted)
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
