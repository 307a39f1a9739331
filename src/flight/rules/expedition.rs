//! The rules of an expedition: several planets on one tank.

use crate::flight::{Difficulty, Tank, craft::EARTH_GRAVITY};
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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expedition {
    pub points: u32,
    /// Counts the planets, from 0.
    pub leg: usize,
    /// The sites of this planet that have paid out.
    pub claimed: Vec<usize>,
}

impl Expedition {
    /// The tank that it sets out with.
    pub fn tank(difficulty: Difficulty) -> Tank {
        difficulty.tank(EARTH_GRAVITY)
    }

    /// Records a landing at the site with this index, and returns what it earned.
    pub fn claim(&mut self, index: usize, kind: SiteKind, score: u32) -> u32 {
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
