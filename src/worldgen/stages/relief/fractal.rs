//! Fractal and ridged noise.

use super::{crested, octaves::Octaves, warp::warped};
use crate::{
    planet::Layer,
    worldgen::{BATCH, Grid, GridLayout, RandomStream},
};

pub fn rolling(layer: &Layer, layout: &GridLayout, stream: RandomStream) -> Grid<f32> {
    let octaves = Octaves::of(layer, stream);
    warped(layer, layout, stream, |points| {
        octaves.sum(points, RandomStream::perlin_batch).map(|swell| crested(swell, layer.crests))
    })
}

/// Each octave is folded into ridges and damped by the one before, which leaves valleys smooth.
pub fn ridged(layer: &Layer, layout: &GridLayout, stream: RandomStream) -> Grid<f32> {
    let octaves = Octaves::of(layer, stream);
    warped(layer, layout, stream, |points| {
        let mut damping = [1.0; BATCH];
        let ridges = octaves.sum(points, |stream, points| {
            let noise = stream.perlin_batch(points);
            let ridges =
                std::array::from_fn(|lane| (1.0 - noise[lane].abs()).powi(2) * damping[lane]);
            damping = ridges.map(|ridge: f32| (ridge * 1.6).min(1.0));
            ridges
        });
        ridges.map(|ridge| 0.7 * ridge)
    })
}
