//! One finished structure: its blocks, column by column, and the places in it.

use std::ops::Range;

use bytemuck::cast_slice;
use glam::{IVec2, IVec3, Vec3, Vec3Swizzles};
use xxhash_rust::xxh3::Xxh3;

use crate::worldgen::{Grid, columns::Run};

/// A space under a roof that can be walked to from the pad. Coordinates are the world's voxels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// The open space, up to but not including `max`. Pillars and furniture may stand in it.
    pub min: IVec3,
    pub max: IVec3,
    /// The open voxel on the threshold of its main door.
    pub door: IVec3,
    /// Whether it is a temple's inner chamber or a lair's vault.
    pub is_inner: bool,
}

/// A flight of steps, as the boxes of open space just before its foot and just beyond its head.
#[cfg(test)]
pub type Landings = [(IVec3, IVec3); 2];

/// All that is built at one site.
#[derive(Debug)]
pub struct Structure {
    pub rooms: Vec<Room>,
    /// A point on the ground outside the main gate.
    pub entrance: Vec3,
    #[cfg(test)]
    pub(super) stairs: Vec<Landings>,
    /// What was drawn with nothing to hold it up, and so left out.
    #[cfg(test)]
    pub(super) fallen: Vec<(IVec3, crate::worldgen::columns::Block)>,
    pub(super) blocks: PackedRuns,
}

/// The runs of a rectangle of columns, end to end.
#[derive(Debug)]
pub struct PackedRuns {
    /// The north-west column.
    pub corner: IVec2,
    /// Where each column's runs start and end in `runs`.
    pub columns: Grid<(u32, u32)>,
    pub runs: Vec<Run>,
    /// The box round all the runs.
    pub bounds: Range<IVec3>,
}

impl Structure {
    /// The lowest corner of its blocks, and the corner just past the highest.
    pub fn bounds(&self) -> (IVec3, IVec3) {
        (self.blocks.bounds.start, self.blocks.bounds.end)
    }

    pub(super) fn runs(&self, at: IVec2) -> &[Run] {
        let PackedRuns { corner, columns, runs, .. } = &self.blocks;
        columns.get(at - corner).map_or(&[], |(start, end)| &runs[start as usize..end as usize])
    }

    pub(super) fn size_in_bytes(&self) -> usize {
        size_of_val(&self.blocks.columns.cells[..]) + size_of_val(&self.blocks.runs[..])
    }

    pub(super) fn hash(&self, hasher: &mut Xxh3) {
        hasher.update(cast_slice(&[self.bounds().0.xz(), self.bounds().1.xz()]));
        for run in &self.blocks.runs {
            let tile = run.block.nearest_tile().map_or(-1, |tile| tile as i32);
            hasher.update(cast_slice(&[run.low, run.high, tile]));
        }
    }
}
