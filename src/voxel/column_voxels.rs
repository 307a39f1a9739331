//! The voxels of one column, which are those that a chunk of 1 m voxels has there.

use super::{Voxel, chunk_filling::GroundLayers};
use crate::worldgen::columns::{Block, Column, FullColumn, PlacedRun, Placement, Summit};

impl FullColumn {
    /// The voxel that fills `y..y + 1`.
    #[inline]
    pub fn voxel(&self, y: i32) -> Voxel {
        let ground = self.ground_voxel(y);
        let takes = |PlacedRun { run, placement }: &&PlacedRun| {
            run.holds(y)
                && match placement {
                    Placement::AboveGround => y >= self.ground.surface(),
                    Placement::InGround => ground.is_solid(),
                    Placement::Anywhere => true,
                }
        };
        self.runs.iter().rfind(takes).map_or(ground, |placed| Voxel::of_block(placed.run.block))
    }

    /// The height from which there is only air.
    pub fn skyline(&self) -> i32 {
        Summit::of(&self.runs, self.ground.surface()).height
    }

    /// Whether the crown of a tree is over its ground.
    pub fn is_under_leaves(&self) -> bool {
        self.runs.iter().any(|PlacedRun { run, .. }| {
            matches!(run.block, Block::Leaves(_)) && run.high > self.ground.surface()
        })
    }

    /// The top of the first voxel at or below the one at `y` that `counts`. Rock has no bottom.
    pub(super) fn top_under(&self, y: i32, counts: impl Fn(Voxel) -> bool) -> i32 {
        let mut top = self.skyline().min(y + 1);
        while !counts(self.voxel(top - 1)) {
            top -= 1;
        }
        top
    }

    /// What a body that fills the voxels from `low` to `high` must rise above to pass here: the top
    /// of whatever it would hit, or else of what lies under it. Liquid and leaves count.
    pub fn top_to_clear(&self, low: i32, high: i32) -> i32 {
        let (skyline, is_filled) = (self.skyline(), |voxel| voxel != Voxel::AIR);
        if skyline <= low {
            return skyline;
        }
        let mut top = self.top_under(high, is_filled);
        while top > high && top < skyline && is_filled(self.voxel(top)) {
            top += 1;
        }
        top
    }

    /// What the voxel would be with no runs over the column.
    #[inline]
    fn ground_voxel(&self, y: i32) -> Voxel {
        let Column { top, tile, .. } = self.ground;
        if y >= top {
            return if y < self.ground.surface() { Voxel::LIQUID } else { Voxel::AIR };
        }
        let depth = top - 1 - y;
        let is_cave = self.hollow.unbounded_shr(depth as u32) & 1 == 1;
        if is_cave { Voxel::AIR } else { GroundLayers::under(tile, 1).at_depth(depth) }
    }
}
