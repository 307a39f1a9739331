//! For every cell, how far the nearest liquid is and at what level it stands.

use glam::{IVec2, UVec2};

use crate::worldgen::{Grid, grid::chamfer};

/// Farther than anything cares about, in m.
pub const FAR: f32 = 1000.0;

/// A signed distance field of liquid, with the level of the nearest.
#[derive(Clone, Debug)]
pub struct Shore {
    /// The distance to the shoreline, in m; negative in the liquid.
    pub distance: Grid<f32>,
    pub level: Grid<i32>,
}

impl Shore {
    pub fn dry(size: UVec2) -> Self {
        Self { distance: Grid::filled(size, FAR), level: Grid::filled(size, 0) }
    }

    /// Keeps the nearer of what is known and what is offered.
    pub fn offer(&mut self, cell: IVec2, distance: f32, level: i32) {
        if distance < self.distance[cell] {
            (self.distance[cell], self.level[cell]) = (distance, level);
        }
    }

    /// Carries the offers across the grid.
    pub fn spread(&mut self, cell: f32) {
        chamfer::spread(&mut self.distance, &mut self.level, cell);
    }
}
