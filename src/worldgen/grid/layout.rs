//! Where the grid lies in the world. Positions are (x, z) in m from the world's centre.

use std::ops::RangeInclusive;

use glam::{IVec2, UVec2, Vec2};

pub const DEFAULT_SIZE: u32 = 4096;
pub const SIZES: RangeInclusive<u32> = 128..=65_536;
const FINEST_CELL: u32 = 4;
const MAX_GRID: u32 = 2048;
/// Wider cells than this, in m, are too coarse to carry a river's shape.
const FINE_CELL: f32 = 6.0;

/// A world's size, and how its grid divides it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GridLayout {
    /// The world's sides in m, which is also its count of columns.
    pub size: UVec2,
    /// Cells along each side.
    pub grid: UVec2,
    /// Side of a grid cell, in m.
    pub cell: f32,
}

impl GridLayout {
    pub fn square(size: u32) -> Self {
        let grid = size.div_ceil(FINEST_CELL).min(MAX_GRID);
        let cell = (size as f32 / grid as f32).max(FINEST_CELL as f32);
        Self { size: UVec2::splat(size), grid: UVec2::splat(grid), cell }
    }

    pub fn of_samples(grid: UVec2, cell: f32) -> Self {
        Self { size: (grid.as_vec2() * cell).round().as_uvec2(), grid, cell }
    }

    pub fn is_coarse(&self) -> bool {
        self.cell > FINE_CELL
    }

    /// The points that a river has for each cell that it crosses.
    pub fn river_points(&self) -> usize {
        (self.cell / FINE_CELL).ceil() as usize
    }

    /// The north-west column.
    #[inline]
    pub fn corner(&self) -> IVec2 {
        -(self.size / 2).as_ivec2()
    }

    #[inline]
    pub fn centre_of(&self, cell: IVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) * self.cell + self.corner().as_vec2()
    }

    /// Grid coordinates, which are whole at cell centres.
    #[inline]
    pub fn on_grid(&self, at: Vec2) -> Vec2 {
        (at - self.corner().as_vec2()) * self.cell.recip() - 0.5
    }

    /// The cell under `at`, or the nearest one.
    #[inline]
    pub fn cell_at(&self, at: Vec2) -> IVec2 {
        (self.on_grid(at) + 0.5).as_ivec2().max(IVec2::ZERO).min(self.grid.as_ivec2() - 1)
    }

    /// How far `at` is beyond the world's edge, in m; negative inside.
    #[inline]
    pub fn beyond_edge(&self, at: Vec2) -> f32 {
        let half = self.size.as_vec2() * 0.5;
        let past = (at - self.corner().as_vec2() - half).abs() - half;
        if past.max_element() > 0.0 { past.max(Vec2::ZERO).length() } else { past.max_element() }
    }

    /// Turns a count per default-sized world into one for this world. Some never becomes none.
    pub fn scale_count(&self, count: u32) -> usize {
        let areas = (self.size.as_vec2() / DEFAULT_SIZE as f32).element_product();
        ((count as f32 * areas).round() as usize).max(count.min(1) as usize)
    }
}
