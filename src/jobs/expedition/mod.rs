//! The expedition: five planets and a last site, in one craft, on what its jobs pay.
//!
//! An [`Expedition`] is all that is saved. Whatever it is offered follows from its seed, in
//! `stars.rs`, and what it can buy is in `outfitter.rs`.

mod outfitter;
mod stars;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use outfitter::Purchase;
pub use stars::{LAST_SITE, Offer, Star};

use super::{Job, seed_text};
use crate::flight::{Difficulty, Tank, Upgrades, craft::EARTH_GRAVITY, damage::Damage};

/// With this many relics, their bearings cross at the last site.
pub const RELICS_NEEDED: usize = 2;
/// A job with this score earns the pay that was offered, and any other earns in proportion.
const FAIR_SCORE: u32 = 800;
/// No file holds a larger sum than this, which keeps all arithmetic in range.
const LARGEST_SUM: u32 = 1_000_000;

/// How an expedition ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finale {
    /// The last site's relic was taken.
    Found,
    /// It flew the whole way, but never found the last site or never opened it.
    Home,
    RanDry,
    /// The craft or its pilot was lost.
    Lost,
    Abandoned,
}

/// One job of an expedition, once it is over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Visit {
    pub job: Job,
    /// `None` for a job that was given up.
    pub score: Option<u32>,
    pub pay: u32,
    /// The fuel that it burned, in m/s.
    pub burned: u32,
}

/// How an expedition stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expedition {
    #[serde(with = "seed_text")]
    pub seed: u64,
    pub difficulty: Difficulty,
    pub credits: u32,
    /// In m/s. During a job, this and the damage are as they were at the jump.
    pub fuel: u32,
    pub upgrades: Upgrades,
    /// Whether an upgrade has been bought since the last jump.
    has_upgraded: bool,
    /// The job that it has jumped to, until that is over.
    pub underway: Option<Job>,
    /// Whether that job has ended in a wreck or a death, which only a second try can undo.
    pub is_wrecked: bool,
    /// Whether the autopilot or a second try has helped, which keeps it out of the logbook.
    pub is_practice: bool,
    pub finale: Option<Finale>,
    pub damage: Damage,
    pub visits: Vec<Visit>,
}

impl Expedition {
    pub fn new(seed: u64, difficulty: Difficulty) -> Self {
        let empty = Self {
            seed,
            difficulty,
            credits: 0,
            fuel: 0,
            upgrades: Upgrades::default(),
            has_upgraded: false,
            underway: None,
            is_wrecked: false,
            is_practice: false,
            finale: None,
            damage: Damage::default(),
            visits: Vec::new(),
        };
        Self { fuel: empty.capacity(), ..empty }
    }

    /// The most fuel that the tank holds, in m/s.
    pub fn capacity(&self) -> u32 {
        (self.difficulty.tank(EARTH_GRAVITY).full * self.upgrades.capacity_factor()) as u32
    }

    pub fn tank(&self) -> Tank {
        let (left, full) = (self.fuel as f32, self.capacity() as f32);
        Tank { left, full, cargo: 0.0, upgrades: self.upgrades }
    }

    /// The star that it is at, during a job, or else is to jump to.
    pub fn star(&self) -> Star {
        Star::of(self.seed, self.visits.len().min(LAST_SITE))
    }

    /// The terms of the job that is under way.
    pub fn contract(&self) -> Option<Offer> {
        self.star().offer(self.underway?)
    }

    /// Whether it is at the star map, with a choice to make.
    pub fn is_between_jobs(&self) -> bool {
        self.underway.is_none() && self.finale.is_none()
    }

    /// The stars whose relics it holds.
    pub fn relics(&self) -> impl Iterator<Item = usize> {
        let is_relic = |visit: &Visit| visit.job == Job::Relic && visit.score.is_some();
        (0..self.visits.len()).filter(move |&star| is_relic(&self.visits[star]))
    }

    /// All that it has been paid, which is its score.
    pub fn earnings(&self) -> u32 {
        self.visits.iter().map(|visit| visit.pay).sum()
    }

    pub fn can_jump(&self) -> bool {
        self.is_between_jobs() && self.fuel > self.star().jump_fuel
    }

    /// Burns the fuel for the next jump and takes this job, if it can. Returns whether it did.
    pub fn jump(&mut self, job: Job) -> bool {
        let can_go = self.can_jump() && self.star().offer(job).is_some();
        if can_go {
            self.fuel -= self.star().jump_fuel;
            (self.underway, self.has_upgraded) = (Some(job), false);
        }
        can_go
    }

    /// Ends the job that is under way, with the craft as it now is. One that was given up has no
    /// score.
    pub fn settle(&mut self, score: Option<u32>, fuel: f32, damage: Damage) {
        let Some(Offer { job, pay, .. }) = self.contract() else { return };
        let (pay, fuel) = (pay * score.unwrap_or(0) / FAIR_SCORE, (fuel as u32).min(self.fuel));
        self.visits.push(Visit { job, score, pay, burned: self.fuel - fuel });
        (self.fuel, self.damage, self.underway) = (fuel, damage.lasting(), None);
        self.credits += pay;
        self.finale = match self.visits.len() {
            _ if self.is_wrecked && fuel == 0 => Some(Finale::RanDry),
            _ if self.is_wrecked => Some(Finale::Lost),
            LAST_SITE if self.relics().count() < RELICS_NEEDED => Some(Finale::Home),
            ..=LAST_SITE => self.is_out_of_fuel().then_some(Finale::RanDry),
            _ => Some(if score.is_some() { Finale::Found } else { Finale::Home }),
        };
    }

    /// Whether all its credits would not buy the fuel for the next jump.
    fn is_out_of_fuel(&self) -> bool {
        self.fuel + self.most_fuel() <= self.star().jump_fuel
    }

    /// Takes back a wreck, at the price of the logbook.
    pub fn try_again(&mut self) {
        (self.is_wrecked, self.is_practice) = (false, true);
    }

    /// Says what is wrong with one that was read from a file.
    pub fn check(&self) -> Result<(), String> {
        let Damage { dents, strain, .. } = self.damage;
        let sums = self.visits.iter().flat_map(|visit| [visit.pay, visit.score.unwrap_or(0)]);
        let most_visits = LAST_SITE + usize::from(self.finale.is_some());
        let faults = [
            (self.visits.len() > most_visits, "it has more `visits` than there are stars"),
            (self.fuel > self.capacity(), "`fuel` is more than the tank holds"),
            (sums.chain([self.credits]).any(|sum| sum > LARGEST_SUM), "a sum is over a million"),
            (self.underway.is_some() && self.contract().is_none(), "`underway` is not on offer"),
            (!strain.iter().all(|it| (0.0..=1.0).contains(it)), "`strain` must be from 0 to 1"),
            (self.finale.is_none() && !(0.0..1.0).contains(&dents), "`dents` must be from 0 to 1"),
        ];
        faults.into_iter().find(|&(is_so, _)| is_so).map_or(Ok(()), |(_, fault)| Err(fault.into()))
    }
}
