//! The menu's state, and the worlds that follow from it.

use std::hash::{BuildHasher, RandomState};

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    Planet, Recipe, SiteKind,
    flight::Difficulty,
    formats::ghost::Ghost,
    game::{
        sim::{FlightPlan, Intent},
        ui::{files::today, widgets::theme},
    },
    jobs::{Job, expedition::Expedition},
    planet::Catalogue,
    worldgen::{DEFAULT_SIZE, Land, SIZES},
};

/// Which choices the command line has made. Those are not taken from the last run, or from a ghost.
#[derive(Clone, Copy, Default)]
pub struct Given {
    pub planet: bool,
    pub seed: bool,
    pub job: Option<Job>,
}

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
    /// For a quick flight.
    pub(super) job: Job,
    pub difficulty: Difficulty,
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

    fn seed(&self) -> Result<u64, String> {
        self.seed
            .trim()
            .parse()
            .map_err(|_| format!("A seed is a whole number from 0 to {}.", u64::MAX))
    }

    fn recipe(&self, index: usize) -> Result<Recipe, String> {
        let planet = self.planets[index].1.clone()?;
        Ok(Recipe { planet, seed: self.seed()?, land: self.given.land.clone() })
    }

    pub fn new_expedition(&self) -> Option<Expedition> {
        Some(Expedition::new(self.seed().ok()?, self.difficulty))
    }

    /// The first world of the trip that is chosen, or why there is none.
    pub fn first_world(&self) -> Result<Recipe, String> {
        match self.is_expedition {
            true => Ok(Expedition::new(self.seed()?, self.difficulty).star().recipe()),
            false => self.recipe(self.chosen),
        }
    }

    pub(super) fn plan(&self) -> FlightPlan {
        // Every world's sites begin with one of each kind, in this order.
        let site = SiteKind::ALL.iter().position(|&kind| kind == self.site).unwrap_or_default();
        FlightPlan { job: self.job, site, difficulty: self.difficulty, ..default() }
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

    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed.to_string();
    }

    pub fn set_land(&mut self, land: Land) {
        self.given.land = land;
    }

    pub(super) fn has_heightmap(&self) -> bool {
        matches!(self.given.land, Land::Imported(_))
    }

    /// Offers this planet, and chooses a quick flight to it.
    pub fn open(&mut self, planet: &Planet) {
        self.offer(planet);
        self.choose(planet.name());
        self.is_expedition = false;
    }

    pub fn choose(&mut self, planet: &str) {
        self.chosen =
            self.planets.iter().position(|(name, _)| name == planet).unwrap_or(self.chosen);
    }

    pub fn offer_difficulties(&mut self, ui: &mut Ui) {
        let levels = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
        theme::choices(ui, &mut self.difficulty, levels.map(|level| (level, format!("{level:?}"))));
    }

    pub fn choose_world_of_the_day(&mut self) {
        let today = today();
        self.choose(&today.planet);
        self.set_land(Land::Generated { size: DEFAULT_SIZE });
        (self.seed, self.job, self.is_expedition) = (today.seed.to_string(), today.job, false);
        self.site = SiteKind::Camp;
    }

    /// Chooses the flight that `ghost` was, as far as the command line has left that open.
    pub fn choose_flight_of(&mut self, ghost: &Ghost, given: Given) {
        if !given.planet {
            self.choose(&ghost.planet);
        }
        if !given.seed {
            self.seed = ghost.seed.to_string();
        }
        if matches!(self.given.land, Land::Generated { size: DEFAULT_SIZE })
            && SIZES.contains(&ghost.size)
        {
            self.set_land(Land::Generated { size: ghost.size });
        }
        (self.job, self.difficulty) = (given.job.unwrap_or(ghost.job), ghost.difficulty);
        self.site = SiteKind::ALL.get(ghost.site).copied().unwrap_or(self.site);
        self.is_expedition = false;
    }

    /// A jump to the next planet whose file is sound.
    pub fn jump_to_next(&mut self) -> Intent {
        let mut onward =
            (1..=self.planets.len()).map(|step| (self.chosen + step) % self.planets.len());
        self.chosen = onward.find(|&index| self.planets[index].1.is_ok()).unwrap_or(0);
        self.recipe(self.chosen).map_or(Intent::TurnBack, |recipe| Intent::Depart(recipe.into()))
    }
}
