//! The menu's state, and the worlds that follow from it.

use std::hash::{BuildHasher, RandomState};

use bevy::prelude::*;

use crate::{
    Planet, Recipe, SiteKind,
    flight::Difficulty,
    game::sim::{FlightPlan, Intent, Job},
    planet::Catalogue,
    worldgen::Land,
};

/// What the menu offers, and what is chosen in it.
#[derive(Resource)]
pub struct Menu {
    /// By name, each with the planet or what is wrong with its file.
    pub(super) planets: Vec<(String, Result<Planet, String>)>,
    /// An index into `planets`.
    pub(super) chosen: usize,
    /// As it was typed.
    pub(super) seed: String,
    pub(super) is_expedition: bool,
    /// For a quick flight. An expedition is all landings.
    pub(super) job: Job,
    pub(super) difficulty: Difficulty,
    pub(super) site: SiteKind,
    /// What the command line asked for; it supplies the size or the heightmap.
    given: Recipe,
}

impl Menu {
    pub fn new(given: Recipe, catalogue: Catalogue) -> Self {
        let others = catalogue.names().filter(|name| name != given.planet.name());
        let others = others
            .map(|name| (name.clone(), catalogue.load(&name).map_err(|error| error.to_string())));
        let first = (given.planet.name().to_owned(), Ok(given.planet.clone()));
        Self {
            planets: std::iter::once(first).chain(others).collect(),
            chosen: 0,
            is_expedition: false,
            job: default(),
            difficulty: default(),
            site: SiteKind::Camp,
            seed: given.seed.to_string(),
            given,
        }
    }

    fn recipe(&self, index: usize) -> Result<Recipe, String> {
        let planet = self.planets[index].1.clone()?;
        let seed = self
            .seed
            .trim()
            .parse()
            .map_err(|_| format!("A seed is a whole number from 0 to {}.", u64::MAX))?;
        Ok(Recipe { planet, seed, land: self.given.land.clone() })
    }

    /// An expedition takes the planets that come with the game, the lightest first.
    pub(super) fn route(&self) -> Vec<usize> {
        let built_in = Catalogue::built_in();
        let mut route: Vec<_> = (0..self.planets.len())
            .filter(|&index| built_in.names().any(|name| name == self.planets[index].0))
            .collect();
        let gravity = |index: usize| {
            self.planets[index].1.as_ref().map_or(0.0, |planet| planet.config.flight.gravity)
        };
        route.sort_by(|&a, &b| gravity(a).total_cmp(&gravity(b)));
        route
    }

    /// The first world of the trip that is chosen, if it can be made.
    pub fn first_world(&self) -> Option<Recipe> {
        self.worlds().ok()?.into_iter().next()
    }

    /// Where a jump would lead; at least one world.
    pub(super) fn worlds(&self) -> Result<Vec<Recipe>, String> {
        let route = if self.is_expedition { self.route() } else { vec![self.chosen] };
        route.into_iter().map(|index| self.recipe(index)).collect()
    }

    pub(super) fn job(&self) -> Job {
        if self.is_expedition { Job::Land } else { self.job }
    }

    pub(super) fn plan(&self) -> FlightPlan {
        // Every world's sites begin with one of each kind, in this order.
        let site = SiteKind::ALL.iter().position(|&kind| kind == self.site).unwrap_or_default();
        FlightPlan { job: self.job(), site, difficulty: self.difficulty, ..default() }
    }

    /// Offers this planet, in place of any of its name.
    pub fn offer(&mut self, planet: &Planet) {
        match self.planets.iter_mut().find(|(name, _)| name == planet.name()) {
            Some((_, offered)) => *offered = Ok(planet.clone()),
            None => self.planets.push((planet.name().to_owned(), Ok(planet.clone()))),
        }
    }

    pub fn roll_seed(&mut self) {
        self.seed = (RandomState::new().hash_one(()) % 1_000_000).to_string();
    }

    pub fn set_land(&mut self, land: Land) {
        self.given.land = land;
    }

    pub fn choose(&mut self, planet: &str) {
        self.chosen =
            self.planets.iter().position(|(name, _)| name == planet).unwrap_or(self.chosen);
    }

    /// A jump to the next planet whose file is sound.
    pub fn jump_to_next(&mut self) -> Intent {
        let mut onward =
            (1..=self.planets.len()).map(|step| (self.chosen + step) % self.planets.len());
        self.chosen = onward.find(|&index| self.planets[index].1.is_ok()).unwrap_or(0);
        self.recipe(self.chosen).map_or(Intent::TurnBack, |recipe| Intent::Depart(recipe.into()))
    }
}
