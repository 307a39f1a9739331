//! The dense voxels that a structure is drawn into, before they are packed as runs.

use std::ops::Range;

use glam::{IVec2, IVec3, UVec2, Vec3Swizzles};

use super::structure::PackedRuns;
use crate::worldgen::{
    Grid, SIDES,
    columns::{Block, Run},
    span,
};

/// Layers below the yard's surface, for floors and piles.
pub const DEPTH: i32 = 8;
/// Layers in all. One bit of a `u64` stands for each.
const LAYERS: usize = 64;

/// One column's voxels from the bottom up. `None` leaves the land as it is.
type Stack = [Option<Block>; LAYERS];

/// A box of voxels in the world's coordinates. Whatever is drawn outside it is dropped.
pub struct Volume {
    /// The lowest corner.
    min: IVec3,
    stacks: Grid<Stack>,
}

fn is_solid(voxel: Option<Block>) -> bool {
    voxel.is_some_and(|block| block != Block::Air)
}

impl Volume {
    /// A volume over the columns from `min` up to `max`, whose yard is at the height `ground`.
    pub fn new(min: IVec2, max: IVec2, ground: i32) -> Self {
        let stacks = Grid::filled((max - min).as_uvec2(), [None; LAYERS]);
        Self { min: IVec3::new(min.x, ground - DEPTH, min.y), stacks }
    }

    /// The height of the yard.
    pub fn ground(&self) -> i32 {
        self.min.y + DEPTH
    }

    pub fn columns(&self) -> impl Iterator<Item = IVec2> + use<> {
        span(self.min.xz(), self.min.xz() + self.stacks.size().as_ivec2() - 1)
    }

    fn stack(&self, at: IVec2) -> Option<&Stack> {
        let at = at - self.min.xz();
        at.as_uvec2()
            .cmplt(self.stacks.size())
            .all()
            .then(|| &self.stacks.cells[self.stacks.index_of(at)])
    }

    pub fn get(&self, at: IVec3) -> Option<Block> {
        *self.stack(at.xz())?.get((at.y - self.min.y) as usize)?
    }

    pub fn is_solid(&self, at: IVec3) -> bool {
        is_solid(self.get(at))
    }

    /// The highest solid voxel of a column.
    pub fn top(&self, at: IVec2) -> Option<(IVec3, Block)> {
        let stack = self.stack(at)?;
        let layer = stack.iter().rposition(|&voxel| is_solid(voxel))?;
        Some((IVec3::new(at.x, self.min.y + layer as i32, at.y), stack[layer]?))
    }

    /// Sets every voxel from `min` up to `max`.
    pub fn fill(&mut self, min: IVec3, max: IVec3, voxel: Option<Block>) {
        let (min, max) = (min - self.min, max - self.min);
        let [low, high] = [min.y, max.y.max(min.y)].map(|y| y.clamp(0, LAYERS as i32) as usize);
        for at in self.stacks.within(min.xz(), max.xz() - 1) {
            self.stacks[at][low..high].fill(voxel);
        }
    }

    /// Sets a voxel that nothing has been drawn in, and says whether it did.
    pub fn add(&mut self, at: IVec3, block: Block) -> bool {
        let is_free = self.get(at).is_none();
        if is_free {
            self.fill(at, at + 1, Some(block));
        }
        is_free
    }

    /// Undoes all that was drawn in a column.
    pub fn erase(&mut self, at: IVec2) {
        self.stacks[at - self.min.xz()] = [None; LAYERS];
    }

    /// Removes every block that is not joined, face to face, to the ground, and says which.
    pub fn drop_unsupported(&mut self) -> Vec<(IVec3, Block)> {
        let bits = |stack: &Stack| {
            stack.iter().rev().fold(0, |bits, &voxel| bits << 1 | u64::from(is_solid(voxel)))
        };
        let size: UVec2 = self.stacks.size();
        let solid = Grid::from_fn(size, |at| bits(&self.stacks[at]));
        let grounded = (1 << (DEPTH + 1)) - 1;
        let mut held = Grid::from_fn(size, |at| spread(grounded, solid[at]));
        let mut pending: Vec<IVec2> =
            solid.within(IVec2::ZERO, IVec2::MAX).filter(|&at| held[at] != solid[at]).collect();
        while let Some(at) = pending.pop() {
            let beside = SIDES.iter().filter_map(|&side| held.get(at + side));
            let now = spread(beside.fold(held[at], |all, bits| all | bits), solid[at]);
            if now != held[at] {
                held[at] = now;
                let sides = SIDES.into_iter().map(|side| at + side);
                pending.extend(sides.filter(|&to| held.get(to) != solid.get(to)));
            }
        }
        let mut fallen = Vec::new();
        for (index, stack) in self.stacks.cells.iter_mut().enumerate() {
            let mut loose = solid.cells[index] & !held.cells[index];
            while loose != 0 {
                let (at, layer) = (solid.cell_of(index), loose.trailing_zeros());
                let place = self.min + IVec3::new(at.x, layer as i32, at.y);
                fallen.extend(stack[layer as usize].take().map(|block| (place, block)));
                loose &= loose - 1;
            }
        }
        fallen
    }

    /// Air is kept only in the columns that `is_dug`, since elsewhere it has nothing to remove.
    pub fn pack(&self, is_dug: impl Fn(IVec2) -> bool) -> PackedRuns {
        let (corner, mut runs) = (self.min.xz(), Vec::new());
        let mut bounds = Range { start: IVec3::MAX, end: IVec3::MIN };
        let columns = Grid::from_fn(self.stacks.size(), |at| {
            let (start, place, mut low) = (runs.len() as u32, corner + at, self.min.y);
            for like in self.stacks[at].chunk_by(|a, b| a == b) {
                let high = low + like.len() as i32;
                if let Some(block) = like[0].filter(|&block| block != Block::Air || is_dug(place)) {
                    runs.push(Run { low, high, block });
                    bounds.start = bounds.start.min(IVec3::new(place.x, low, place.y));
                    bounds.end = bounds.end.max(IVec3::new(place.x + 1, high, place.y + 1));
                }
                low = high;
            }
            (start, runs.len() as u32)
        });
        runs.shrink_to_fit();
        PackedRuns { corner, columns, runs, bounds }
    }
}

/// The stretches of set bits in `solid` that hold one of `seeds`.
fn spread(seeds: u64, solid: u64) -> u64 {
    // Adding a seed to a stretch carries through the rest of it.
    let upward = |seeds: u64, solid: u64| (solid.wrapping_add(seeds) ^ solid | seeds) & solid;
    let seeds = seeds & solid;
    upward(seeds, solid) | upward(seeds.reverse_bits(), solid.reverse_bits()).reverse_bits()
}
