//! The jobs that there are, and the facts about each that are not rules.

use serde::{Deserialize, Serialize};

use crate::{
    flight::{Difficulty, Tank},
    worldgen::SiteKind,
};

/// What the player is there to do.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Job {
    /// Set down on a pad
    #[default]
    Land,
    /// Pick up three stranded people, and bring them to the camp
    Rescue,
    /// Carry a crate on a rope to the camp's pad
    Haul,
    /// Race through gates along a river or a valley, and land
    Run,
    /// Land, take a temple's or a lair's relic on foot, and lift off with it
    Relic,
}

/// The facts about one job.
pub struct JobSpec {
    pub name: &'static str,
    /// One line for the menu, and for the first seconds of the flight.
    pub briefing: &'static str,
    /// What a world must have for it.
    pub needs: &'static str,
    /// It burns about as much fuel as a hover of this many seconds.
    pub hover_seconds: f32,
    /// What the difficulty's tank is multiplied by, in a quick flight.
    pub tank_factor: f32,
    /// What it pays on an expedition at 1 g, when it is done well; in credits.
    pub pay: u32,
}

impl Job {
    pub const ALL: [Self; 5] = [Self::Land, Self::Rescue, Self::Haul, Self::Run, Self::Relic];

    pub fn spec(self) -> JobSpec {
        match self {
            Self::Land => JobSpec {
                name: "land",
                briefing: "Set down on the pad, softly and on little fuel",
                needs: "pad",
                hover_seconds: 36.0,
                tank_factor: 1.0,
                pay: 280,
            },
            Self::Rescue => JobSpec {
                name: "rescue",
                briefing: "Land by three stranded people, and fly them to the camp",
                needs: "three places near its camp to rescue people from",
                hover_seconds: 105.0,
                tank_factor: 1.4,
                pay: 1080,
            },
            Self::Haul => JobSpec {
                name: "haul",
                briefing: "Hook a crate, and set it whole on the camp's pad",
                needs: "open ground for crates, a haul away from its camp",
                hover_seconds: 95.0,
                tank_factor: 1.3,
                pay: 840,
            },
            Self::Run => JobSpec {
                name: "run",
                briefing: "Race through the gates, fast and low, and then land",
                needs: "river or valley that is long enough for a run",
                hover_seconds: 72.0,
                tank_factor: 1.2,
                pay: 720,
            },
            Self::Relic => JobSpec {
                name: "relic",
                briefing: "Land, steal the relic from its drones on foot, and get away",
                needs: "temple or lair",
                hover_seconds: 45.0,
                tank_factor: 1.0,
                pay: 480,
            },
        }
    }

    /// Whether it can be done at this kind of site. A camp has no relic, and the jobs that find
    /// their own places all count from a camp.
    pub fn suits(self, site: SiteKind) -> bool {
        match self {
            Self::Land => true,
            Self::Relic => site != SiteKind::Camp,
            Self::Rescue | Self::Haul | Self::Run => site == SiteKind::Camp,
        }
    }

    /// The tank of a quick flight, under this pull in m/s².
    pub fn tank(self, difficulty: Difficulty, gravity: f32) -> Tank {
        difficulty.tank(gravity * self.spec().tank_factor)
    }
}
