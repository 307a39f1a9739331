//! Fractal and ridged noise.

use super::{crested, octaves::Octaves, warp::warped};
use crate::{
    planet::Layer,
    worldgen::{Grid, GridLayout, RandomStream},
};

pub fn rolling(layer: &Layer, layout: &GridLayout, stream: RandomStream) -> Grid<f32> {
    let octaves = Octaves::of(layer, stream);
    warped(layer, layout, stream, |at| crested(octaves.sum(at, RandomStream::perlin), layer.crests))
}

/// Each octave is folded into ridges and damped by the one before, which leaves valleys smooth.
pub fn ridged(layer: &Layer, layout: &GridLayout, stream: RandomStream) -> Grid<f32> {
    let octaves = Octaves::of(layer, stream);
    warped(layer, layout, stream, |at| {
        let mut damping = 1.0;
        let ridges = octaves.sum(at, |stream, at| {
            let ridge = (1.0 - stream.perlin(at).abs()).powi(2) * damping;
            damping = (ridge * 1.6).min(1.0);
            ridge
        });
        0.7 * ridges
    })
}
