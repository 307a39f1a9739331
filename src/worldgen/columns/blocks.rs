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
