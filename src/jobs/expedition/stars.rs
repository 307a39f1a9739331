//! What each star of an expedition holds: a world, a choice of jobs, and prices. It all follows from
//! the seed and the built-in planets, so that a seed can be shared.

use std::sync::LazyLock;

use rand::{RngExt, seq::SliceRandom};

use crate::{
    Planet, Recipe, flight::Upgrade, jobs::Job, planet::Catalogue, worldgen::RandomStream,
};

/// The last site is the star with this index, after the five planets.
pub const LAST_SITE: usize = 5;
/// This many of the five offer a relic.
const RELIC_STARS: usize = 3;
/// The fuel for the jump to each star, in m/s. The last takes so much that even a full tank
/// leaves little to spare.
const JUMP_FUEL: [u32; LAST_SITE + 1] = [80, 80, 100, 120, 140, 670];
/// The price of 100 m/s of fuel before that jump, in credits. It grows with the way from home.
const FUEL_PRICES: [u32; LAST_SITE + 1] = [50, 55, 60, 65, 70, 80];
/// What the last site pays, in credits.
const LAST_PAY: u32 = 1500;
/// Every world's sites begin with a camp, a temple and a lair.
const TEMPLE: usize = 1;
const LAIR: usize = 2;

/// The built-in planets, from the weakest gravity to the strongest.
static ROUTE: LazyLock<Vec<Planet>> = LazyLock::new(|| {
    let catalogue = Catalogue::built_in();
    let mut planets: Vec<_> = catalogue.names().flat_map(|name| catalogue.load(&name)).collect();
    planets.sort_by(|a, b| a.config.flight.gravity.total_cmp(&b.config.flight.gravity));
    planets
});

/// A job that is on offer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    pub job: Job,
    /// As an index into the world's sites.
    pub site: usize,
    /// What it pays if it is done well, in credits, and about how much fuel it takes, in m/s.
    pub pay: u32,
    pub fuel: u32,
}

/// One stop of an expedition.
pub struct Star {
    pub planet: &'static Planet,
    seed: u64,
    pub offers: Vec<Offer>,
    pub jump_fuel: u32,
    /// The price of 100 m/s of fuel before the jump here.
    pub fuel_price: u32,
    /// The order in which upgrades are offered then.
    pub(super) upgrades: [Upgrade; Upgrade::ALL.len()],
    /// How far up or down it is drawn on the star map, from 0 to 1.
    pub latitude: f32,
}

impl Star {
    /// The star with this index, on the expedition with this seed.
    pub fn of(seed: u64, index: usize) -> Self {
        let stream = RandomStream::new(seed, "expedition");
        let mut with_relics: [usize; LAST_SITE] = std::array::from_fn(|star| star);
        with_relics.shuffle(&mut stream.rng());
        let mut rng = stream.branch(index as u64).rng();
        let planet = ROUTE.get(index).unwrap_or_else(|| &ROUTE[rng.random_range(2..ROUTE.len())]);
        let (mut rich, mut upgrades) = ([Job::Rescue, Job::Haul, Job::Run], Upgrade::ALL);
        rich.shuffle(&mut rng);
        upgrades.shuffle(&mut rng);

        let mut offer = |job: Job| {
            let (spec, flight) = (job.spec(), &planet.config.flight);
            // Pay follows the cost of fuel, but not all the way.
            let pay =
                spec.pay as f32 * (0.25 + 0.75 * flight.gravity) * rng.random_range(0.85..1.15);
            let [pay, fuel] = [pay, spec.hover_seconds * flight.pull() / flight.gravity.powf(0.3)]
                .map(|amount| 10 * (0.1 * amount).round() as u32);
            Offer { job, site: if job == Job::Relic { TEMPLE } else { 0 }, pay, fuel }
        };
        let offers = match index {
            LAST_SITE => vec![Offer { site: LAIR, pay: LAST_PAY, ..offer(Job::Relic) }],
            _ if with_relics[..RELIC_STARS].contains(&index) => {
                [Job::Land, rich[0], Job::Relic].map(offer).into()
            }
            _ => [Job::Land, rich[0], rich[1]].map(offer).into(),
        };
        Self {
            planet,
            seed: seed.wrapping_add(u64::from(index == LAST_SITE)),
            offers,
            jump_fuel: JUMP_FUEL[index],
            fuel_price: FUEL_PRICES[index],
            upgrades,
            latitude: rng.random(),
        }
    }

    pub fn offer(&self, job: Job) -> Option<Offer> {
        self.offers.iter().copied().find(|offer| offer.job == job)
    }

    pub fn recipe(&self) -> Recipe {
        Recipe::new(self.planet.clone(), self.seed)
    }
}
