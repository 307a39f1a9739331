//! An island: cellular plus simplex octaves, normalised, then sunk toward the world's edge.
//!
//! The falloff is subtracted, not multiplied in, so the noise decides where the coast crosses
//! zero and leaves it ragged. At the edge the falloff outweighs any noise.

use glam::{FloatExt, Vec2};

use super::{octaves::Octaves, warp::warped};
use crate::{
    planet::Layer,
    worldgen::{Batch, DEFAULT_SIZE, Grid, GridLayout, RandomStream, ramp},
};

/// Depth of the open sea, as a share of the layer's height.
const SEA_BED: f32 = -0.12;

pub fn raise(layer: &Layer, layout: &GridLayout, stream: RandomStream) -> Grid<f32> {
    // An island that must fit a small world shrinks whole, instead of becoming a spike.
    let fit = (layout.size.min_element() as f32 / DEFAULT_SIZE as f32).min(1.0);
    let layer =
        &Layer { wavelength: layer.wavelength * fit, warp: layer.warp * fit, ..layer.clone() };
    let octaves = Octaves::of(layer, stream);
    let mix = |stream: RandomStream, points: &Batch<Vec2>| {
        let cells = stream.cellular_batch(points);
        let swell = stream.branch(0).simplex_batch(&points.map(|at| at * 0.7));
        std::array::from_fn(|lane| 0.6 * cells[lane] + swell[lane])
    };
    let noise = warped(layer, layout, stream, |points| octaves.sum(points, mix));
    let (low, high) = noise.range();
    let half = layout.size.as_vec2() * 0.5;
    Grid::par_from_fn(layout.grid, |cell| {
        let out = (layout.centre_of(cell) / half).length();
        let noise = (noise[cell] - low) / (high - low).max(f32::EPSILON);
        let land = 0.3 + 0.7 * noise - 0.9 * out * out.sqrt();
        // Gentle near zero, for beaches and shallows; steep above, for peaks.
        let shaped = if land > 0.0 { land * (0.3 + 1.15 * land) } else { 0.3 * land };
        shaped.max(SEA_BED).lerp(SEA_BED, ramp(0.84, 0.98, out)) * fit.sqrt()
    })
}
