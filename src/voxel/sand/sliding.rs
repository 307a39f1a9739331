//! One step of sliding: every bed that is awake decides, and then all the moves are made.

use std::collections::HashMap;

use super::{
    Cell, Clump, GRAINS, Sand,
    pile::SKY,
    rule::{self, Alert},
};
use crate::worldgen::columns::Tile;

/// Grains that go over a higher step than this fall through the air.
pub const FREE_FALL_STEP: i32 = 2 * GRAINS;

/// Grains that go from one bed to a neighbouring one in this step.
#[derive(Clone, Copy)]
struct Move {
    from: u32,
    to: u32,
    /// The surface that the grains leave.
    surface: i32,
    beds: [u8; 2],
    grains: u8,
    kind: Tile,
    falls: bool,
    is_roofed: bool,
}

impl Sand {
    /// Returns how many grains moved.
    pub(super) fn slide(&mut self) -> u64 {
        let awake = std::mem::take(&mut self.awake);
        let mut moves = Vec::with_capacity(2 * awake.len());
        for cell in awake {
            let alert = std::mem::replace(&mut self.alerts[cell], Alert::Asleep);
            self.decide(cell, alert, &mut moves);
        }
        self.refuse_crowding(&mut moves);
        let mut moved = 0;
        for leaving in moves.chunk_by(|a, b| (a.from, a.beds[0]) == (b.from, b.beds[0])) {
            let (from, grains) = (
                leaving[0].from as Cell,
                leaving.iter().map(|slide| i32::from(slide.grains)).sum::<i32>(),
            );
            self.change(from, |pile| pile.beds[usize::from(leaving[0].beds[0])].surface -= grains);
            moved += grains as u64;
        }
        moves.iter().for_each(|slide| self.deliver(slide));
        for leaving in moves.chunk_by(|a, b| a.from == b.from) {
            self.undercut(leaving[0].from as Cell);
        }
        moved
    }

    #[inline]
    fn decide(&mut self, cell: Cell, alert: Alert, moves: &mut Vec<Move>) {
        let around = self.neighbours(cell);
        let is_steep =
            |way: usize| self.lowest[around[way]] < self.highest[cell] - alert.holds(way);
        let steep = (0..8).fold(0_u8, |steep, way| steep | u8::from(is_steep(way)) << way);
        if steep == 0 || self.piles[cell].is_fixed {
            return;
        }
        let first = rule::first_way(self.column_of(cell), self.steps);
        for (from, bed) in self.piles[cell].beds.iter().enumerate() {
            let (mut left, mut ways) = (bed.grains(), steep.rotate_right(first as u32));
            while left > 0 && ways != 0 {
                let way = (ways.trailing_zeros() as usize + first) % 8;
                ways &= ways - 1;
                let Some((to, grains)) =
                    rule::offer(bed.surface, way, alert, |way| &self.piles[around[way]])
                else {
                    continue;
                };
                let (target, grains) = (&self.piles[around[way]].beds[to], grains.min(left));
                left -= grains;
                moves.push(Move {
                    from: cell as u32,
                    to: around[way] as u32,
                    surface: bed.surface,
                    beds: [from as u8, to as u8],
                    grains: grains as u8,
                    kind: bed.kind,
                    falls: bed.surface - target.surface > FREE_FALL_STEP,
                    is_roofed: target.ceiling != SKY,
                });
            }
        }
    }

    /// Where more grains want to go under a roof than fit there, none of them goes.
    fn refuse_crowding(&self, moves: &mut Vec<Move>) {
        let mut wanted: HashMap<_, i32> = HashMap::new();
        for slide in moves.iter().filter(|slide| slide.is_roofed) {
            *wanted.entry((slide.to, slide.beds[1])).or_default() += i32::from(slide.grains);
        }
        if !wanted.is_empty() {
            moves.retain(|slide| {
                let bed = &self.piles[slide.to as Cell].beds[usize::from(slide.beds[1])];
                !slide.is_roofed
                    || bed.settled_surface() + wanted[&(slide.to, slide.beds[1])] <= bed.ceiling
            });
        }
    }

    #[inline]
    fn deliver(&mut self, slide: &Move) {
        let (cell, grains) = (slide.to as Cell, i32::from(slide.grains));
        self.change(cell, |pile| {
            let bed = &mut pile.beds[usize::from(slide.beds[1])];
            bed.mix(slide.kind);
            *if slide.falls { &mut bed.incoming } else { &mut bed.surface } += grains;
        });
        if slide.falls {
            self.clumps.push(Clump::new(cell, slide.surface - grains, grains, slide.kind));
        }
    }
}
