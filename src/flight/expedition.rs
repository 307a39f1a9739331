//! The rules of an expedition: several planets on one tank.

use super::{Difficulty, Tank, craft::EARTH_GRAVITY};
use crate::worldgen::SiteKind;

/// What a landing there is multiplied by.
pub fn worth(kind: SiteKind) -> u32 {
    match kind {
        SiteKind::Camp => 1,
        SiteKind::Temple => 2,
        SiteKind::Lair => 3,
    }
}

/// How far an expedition has got.
#[derive(Clone, Debug, PartialEq)]
pub struct Expedition {
    pub tank: Tank,
    pub points: u32,
    /// Counts the planets, from 0.
    pub leg: usize,
    /// The sites of this planet that have paid out.
    pub claimed: Vec<usize>,
}

impl Expedition {
    pub fn new(difficulty: Difficulty) -> Self {
        Self { tank: difficulty.tank(EARTH_GRAVITY), points: 0, leg: 0, claimed: Vec::new() }
    }

    /// Records a landing, at a site or in the wild, and returns what it earned.
    pub fn land(&mut self, tank: Tank, site: Option<(usize, SiteKind)>, score: u32) -> u32 {
        self.tank = tank;
        let Some((index, kind)) = site else { return 0 };
        if kind == SiteKind::Camp {
            self.tank.left = self.tank.full;
        }
        if self.claimed.contains(&index) {
            return 0;
        }
        self.claimed.push(index);
        self.points += score * worth(kind);
        score * worth(kind)
    }

    pub fn fly_on(&mut self) {
        self.leg += 1;
        self.claimed.clear();
    }
}
