//! The world of the day, which is the same for everyone on one date.

use super::Job;
use crate::{
    Planet, Recipe,
    planet::Catalogue,
    worldgen::{DEFAULT_SIZE, Land},
};

/// A built-in planet at the default size, a seed and a job.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldOfTheDay {
    pub planet: String,
    pub seed: u64,
    pub job: Job,
}

impl WorldOfTheDay {
    /// The seed reads as the date. Planets and jobs take turns, out of step with each other.
    pub fn on(year: u16, month: u8, day: u8) -> Self {
        let planets: Vec<_> = Catalogue::built_in().names().collect();
        let count = 365 * usize::from(year) + 31 * usize::from(month) + usize::from(day);
        Self {
            planet: planets[count % planets.len()].clone(),
            seed: 10_000 * u64::from(year) + 100 * u64::from(month) + u64::from(day),
            job: Job::ALL[(count + count / planets.len()) % Job::ALL.len()],
        }
    }

    /// Whether this is it. A planet that has been edited is not.
    pub fn is(&self, recipe: &Recipe, job: Job) -> bool {
        (recipe.planet.name(), recipe.seed, job) == (&self.planet, self.seed, self.job)
            && matches!(recipe.land, Land::Generated { size: DEFAULT_SIZE })
            && Planet::built_in(&self.planet).is_ok_and(|it| it.makes_same_world(&recipe.planet))
    }
}
