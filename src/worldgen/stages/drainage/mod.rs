//! Where water goes: lakes, directions and catchments, in time linear in the cells.
//!
//! 1. Every cell slides to its lowest neighbour; those that end in one pit are a basin.
//! 2. The lowest passes between basins form a small graph, which gives each basin's spill height.
//! 3. Cells are raised to that height, and flats are routed breadth-first from their ways out.
//! 4. Catchments are added up, each cell after all of its donors.
//!
//! Unlike priority-flood, nothing here puts cells in a heap, and most passes run in parallel.

mod basins;
mod catchments;
mod directions;
mod spills;
#[cfg(test)]
mod tests;

use glam::IVec2;

use crate::worldgen::{Grid, timeline::timed};
pub use catchments::{BAND_ROWS, FlowOrder};

/// The neighbour in direction `1 << n`: east first, then clockwise, as ESRI numbers them.
pub const STEPS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];
/// The direction of a cell where water leaves the grid.
pub const OUTLET: u8 = 0;

/// The way that water takes from every cell to an outlet.
#[derive(Clone, Debug)]
pub struct Drainage {
    /// The lowest surface, at or above the height, that never rises on the way to an outlet.
    pub filled: Grid<f32>,
    pub direction: Grid<u8>,
    /// Cells that drain through each cell, itself included.
    pub accumulation: Grid<u32>,
}

impl Drainage {
    /// The edge cells are outlets, and so are those of the `sea`, which must be joined to the edge.
    pub fn new(height: &Grid<f32>, sea: &[IVec2]) -> Self {
        Self::with_order(height, sea).0
    }

    /// Also gives the order in which water passes the cells.
    pub fn with_order(height: &Grid<f32>, sea: &[IVec2]) -> (Self, FlowOrder) {
        let (labels, basin_count) = timed("label basins", || basins::label(height, sea));
        let spills = timed("find spills", || spills::heights(height, &labels, basin_count));
        let filled = Grid::par_from_rows(height.size(), |y, row: &mut [f32]| {
            for (out, (&cell, &basin)) in
                row.iter_mut().zip(height.row(y).iter().zip(labels.row(y)))
            {
                *out = cell.max(spills[basin as usize]);
            }
        });
        let direction = timed("route", || directions::route(&filled, sea));
        let (accumulation, order) = timed("accumulate", || catchments::add_up(&direction, labels));
        (Self { filled, direction, accumulation }, order)
    }

    /// The cell that `cell` drains into.
    pub fn receiver(&self, cell: IVec2) -> Option<IVec2> {
        let direction = self.direction[cell];
        (direction != OUTLET).then(|| cell + STEPS[direction.trailing_zeros() as usize])
    }

    /// The cells that drain straight into `cell`.
    pub fn donors(&self, cell: IVec2) -> impl Iterator<Item = IVec2> {
        let drains_here =
            move |&turn: &usize| self.direction.get(cell - STEPS[turn]) == Some(1 << turn);
        (0..8).filter(drains_here).map(move |turn| cell - STEPS[turn])
    }
}

/// Turns a direction into a step through the flat array of a grid.
#[derive(Clone, Copy)]
pub struct NeighbourOffsets([isize; 8]);

impl NeighbourOffsets {
    pub fn new(width: usize) -> Self {
        Self(STEPS.map(|step| step.y as isize * width as isize + step.x as isize))
    }

    #[inline]
    pub fn follow(&self, index: usize, direction: u8) -> usize {
        index.wrapping_add_signed(self.0[direction.trailing_zeros() as usize & 7])
    }
}
