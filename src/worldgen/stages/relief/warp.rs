//! Domain warp: a smooth push that bends a layer's features out of their lattice.
//!
//! The push has no fine detail, so it is computed on a coarse grid and interpolated.

use glam::{IVec2, Vec2};

use super::octaves::Octaves;
use crate::{
    planet::Layer,
    worldgen::{Grid, GridLayout, RandomStream},
};

/// Grid cells to a sample of the push.
const COARSE: i32 = 4;
/// A layer whose finest features span this many cells is sampled at every other one.
const SMOOTH: f32 = 8.0;

/// Evaluates `shape` at every cell's warped position, in m.
pub fn warped(
    layer: &Layer,
    layout: &GridLayout,
    stream: RandomStream,
    shape: impl Fn(Vec2) -> f32 + Sync,
) -> Grid<f32> {
    let axes = [u64::MAX, u64::MAX - 1]
        .map(|axis| Octaves::new(stream.branch(axis), layer.wavelength * 0.5, 3, 0.45));
    let push = Grid::par_from_fn(layout.grid / COARSE as u32 + 2, |sample| {
        let at = layout.centre_of(sample * COARSE);
        Vec2::from(axes.each_ref().map(|axis| axis.sum(at, RandomStream::perlin))) * layer.warp
    });
    let sample =
        |cell: IVec2| shape(layout.centre_of(cell) + push.bilinear(cell.as_vec2() / COARSE as f32));
    if layer.wavelength / ((1 << (layer.octaves - 1)) as f32) < SMOOTH * layout.cell {
        return Grid::par_from_fn(layout.grid, sample);
    }
    let halved = Grid::par_from_fn(layout.grid / 2 + 2, |cell| sample(cell * 2));
    Grid::par_from_fn(layout.grid, |cell| halved.bicubic(cell.as_vec2() / 2.0))
}
