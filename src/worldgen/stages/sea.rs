//! The sea: ground below height 0 that is joined to the world's edge.

use glam::IVec2;

use crate::worldgen::Grid;

pub const LEVEL: i32 = 0;

pub fn cells(height: &Grid<f32>) -> Vec<IVec2> {
    let mut visited = Grid::filled(height.size(), false);
    height.flood(height.edge(), &mut visited, |_, height| height < LEVEL as f32)
}
