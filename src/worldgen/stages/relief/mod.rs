//! The land before erosion: a weighted sum of layers, each of which spans about 0..1.

mod calderas;
mod fractal;
mod island;
mod midpoint;
mod octaves;
pub mod sines;
mod warp;

use glam::FloatExt;
use rayon::prelude::*;

use crate::{
    planet::{Choice, Layer, LayerKind, Relief},
    worldgen::{Grid, GridLayout, RandomStream, timeline::timed},
};

pub fn raise(relief: &Relief, layout: &GridLayout, stream: RandomStream) -> Grid<f32> {
    let mut height = Grid::filled(layout.grid, 0.0);
    for (index, layer) in (0..).zip(&relief.layers) {
        let shape = timed(layer.kind.name(), || shape(layer, layout, stream.branch(index)));
        let scale = layer.weight * relief.height;
        height.cells.par_iter_mut().zip(shape.cells).for_each(|(sum, add)| *sum += add * scale);
    }
    height
}

fn shape(layer: &Layer, layout: &GridLayout, stream: RandomStream) -> Grid<f32> {
    match layer.kind {
        LayerKind::Fractal => fractal::rolling(layer, layout, stream),
        LayerKind::Ridged => fractal::ridged(layer, layout, stream),
        LayerKind::Calderas => calderas::raise(layer, layout, stream),
        LayerKind::Island => island::raise(layer, layout, stream),
        LayerKind::Midpoint => midpoint::raise(layer, layout, stream),
        LayerKind::Sines => sines::raise(layer, layout, stream),
    }
}

/// Maps a swell of about -1..1 to 0..1, folding it at zero into a sharp crest by `crests`.
#[inline]
fn crested(swell: f32, crests: f32) -> f32 {
    (0.5 + 0.5 * swell).lerp(0.9 - swell.abs(), crests)
}

#[cfg(test)]
mod tests;
