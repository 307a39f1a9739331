//! Domain warp: a smooth push that bends a layer's features out of their lattice.
//!
//! The push has no fine detail, so it is computed on a coarse grid and interpolated.

use glam::{IVec2, Vec2};

use super::octaves::Octaves;
use crate::{
    planet::Layer,
    worldgen::{Batch, Grid, GridLayout, RandomStream},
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
    shape: impl Fn(&Batch<Vec2>) -> Batch<f32> + Sync,
) -> Grid<f32> {
    let axes = [u64::MAX, u64::MAX - 1]
        .map(|axis| Octaves::new(stream.branch(axis), layer.wavelength * 0.5, 3, 0.45));
    let push = Grid::par_from_batches(layout.grid / COARSE as u32 + 2, |samples| {
        let points = samples.map(|sample| layout.centre_of(sample * COARSE));
        let [east, south] =
            axes.each_ref().map(|axis| axis.sum(&points, RandomStream::perlin_batch));
        std::array::from_fn(|lane| Vec2::new(east[lane], south[lane]) * layer.warp)
    });
    let push_at = push.bilinear_on(layout.grid + 4, |cell| cell / COARSE as f32);
    let place = |cell: IVec2| layout.centre_of(cell) + push_at(cell);
    if layer.wavelength / ((1 << (layer.octaves - 1)) as f32) < SMOOTH * layout.cell {
        return Grid::par_from_batches(layout.grid, |cells| shape(&cells.map(place)));
    }
    let halved = Grid::par_from_batches(layout.grid / 2 + 2, |cells| {
        shape(&cells.map(|cell| place(cell * 2)))
    });
    halved.doubled(layout.grid)
}
