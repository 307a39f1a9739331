//! Midpoint displacement: halve a lattice again and again, nudging points by less each time.
//!
//! The classic form shows its lattice twice over: averaging two neighbours leaves a crease along
//! every coarse edge, and points that never move again become spikes. Here the new points are
//! the middles of each cell's quarters, so none lies on a coarse line. They start on a cubic
//! through their neighbours, and all are nudged. Each level covers just the world, so any size
//! works. The cost is 4/3 of the last level's.

use glam::UVec2;

use super::crested;
use crate::{
    planet::Layer,
    worldgen::{Grid, GridLayout, RandomStream},
};

/// Points kept beyond each edge, so that the cubic always has its four neighbours.
const MARGIN: u32 = 3;

pub fn raise(layer: &Layer, layout: &GridLayout, stream: RandomStream) -> Grid<f32> {
    let levels = (layer.wavelength * 0.5 / layout.cell).log2().round().max(0.0) as u32;
    let size = |level: u32| (layout.grid >> level) + UVec2::splat(2 + 2 * MARGIN);
    // Counted from the top, so that a coarser grid gives the same land with less detail.
    let nudge =
        |level: u32, point| 2.0 * stream.branch((levels - level).into()).rolls(point)[0] - 1.0;
    let mut amplitude = (1.0 - layer.roughness.powi(2)).sqrt();
    let mut lattice = Grid::from_fn(size(levels), |point| nudge(levels, point) * amplitude);
    for level in (0..levels).rev() {
        amplitude *= layer.roughness;
        lattice = Grid::par_from_fn(size(level), |point| {
            let between = (point.as_vec2() + MARGIN as f32) * 0.5 - 0.25;
            lattice.bicubic(between) + nudge(level, point) * amplitude
        });
    }
    Grid::par_from_fn(layout.grid, |cell| crested(lattice[cell + MARGIN as i32], layer.crests))
}
