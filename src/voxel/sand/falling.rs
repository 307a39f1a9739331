//! Grains in the air. Their room is set aside as they leave, so there is always a place to land.

use super::{Cell, GRAINS, STEP_SECONDS, Sand};
use crate::worldgen::columns::Tile;

/// The fastest that grains sink in liquid, in m/s.
const SINKING_SPEED: f32 = 1.5;

/// Grains that fall together, straight down one column.
#[derive(Clone, Copy, Debug)]
pub struct Clump {
    pub cell: Cell,
    /// The height of its underside, in grains.
    pub height: f32,
    /// How fast it falls, in m/s.
    speed: f32,
    pub grains: i32,
    pub kind: Tile,
}

impl Clump {
    pub fn new(cell: Cell, height: i32, grains: i32, kind: Tile) -> Self {
        Self { cell, height: height as f32, speed: 0.0, grains, kind }
    }
}

impl Sand {
    /// Returns how many grains moved.
    pub(super) fn fall(&mut self) -> u64 {
        let (mut clumps, mut moved, mut landed) = (std::mem::take(&mut self.clumps), 0, Vec::new());
        clumps.retain_mut(|clump| {
            // The bed is found before the move, so no speed takes a clump through a floor.
            let pile = &self.piles[clump.cell];
            let bed = pile.bed_near(clump.height.floor() as i32);
            let fastest =
                if clump.height < pile.liquid as f32 { SINKING_SPEED } else { f32::INFINITY };
            clump.speed = (clump.speed + self.gravity * STEP_SECONDS).min(fastest);
            clump.height -= clump.speed * STEP_SECONDS * GRAINS as f32;
            moved += clump.grains as u64;
            let lands = clump.height <= pile.beds[bed].surface as f32;
            landed.extend(lands.then_some((*clump, bed)));
            !lands
        });
        // Only now, so that no clump lands sooner for being later in the list.
        for (clump, bed) in landed {
            self.change(clump.cell, |pile| {
                pile.beds[bed].incoming -= clump.grains;
                pile.beds[bed].surface += clump.grains;
            });
        }
        self.clumps = clumps;
        moved
    }
}
