//! What structures, trees and cave formations are made of, and how a column holds them.

use super::Foliage;

/// One voxel of something that stands on the ground, or is dug into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Block {
    /// Removes whatever was there.
    Air,
    Rock,
    Masonry,
    Carving,
    Paving,
    Marking,
    Gravel,
    Timber,
    Planks,
    Thatch,
    Canvas,
    Plating,
    Steel,
    Window,
    Lantern,
    Beacon,
    Crystal,
    Leaves(Foliage),
}

/// Like blocks that fill the heights `low..high` of one column, in m.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub low: i32,
    pub high: i32,
    pub block: Block,
}

impl Run {
    /// A `low` that is under any ground, for what must reach down to it.
    pub const BOTTOMLESS: i32 = i32::MIN / 2;

    /// Whether it holds the voxel that fills `y..y + 1`.
    #[inline]
    pub fn holds(&self, y: i32) -> bool {
        (self.low..self.high).contains(&y)
    }
}
