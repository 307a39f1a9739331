//! Sums of oriented sine waves.
//!
//! sin(a + b) = sin a · cos b + cos a · sin b, so a wave splits into a table along the row and a
//! pair of numbers for each row: two multiplications a cell, and no `sin`.
//!
//! Waves with random phases add like noise, so their sum spreads as the root of the summed squared
//! amplitudes. Dividing by that keeps the relief the same for any number of waves.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, Vec2};
use rand::RngExt;

use super::crested;
use crate::{
    planet::Layer,
    worldgen::{Grid, GridLayout, RandomStream},
};

/// Standard deviation of the swell that [`crested`] gets.
const SPREAD: f32 = 0.45;
/// Cells summed together; few enough to stay in registers through all the waves.
const LANES: usize = 32;
/// The golden ratio's fraction: its multiples cover 0..1 evenly in any prefix.
pub const GOLDEN: f32 = 0.618_034;

/// A plane sine wave, in the two or three dimensions of `V`.
#[derive(Clone, Copy, Debug)]
pub struct Wave<V> {
    /// Radians per metre along each axis.
    pub wavenumber: V,
    pub phase: f32,
    pub amplitude: f32,
}

/// Scales amplitudes so that the sum has a standard deviation of `spread`.
pub fn normalise<V>(waves: &mut [Wave<V>], spread: f32) {
    let variance: f32 = waves.iter().map(|wave| wave.amplitude.powi(2) / 2.0).sum();
    waves.iter_mut().for_each(|wave| wave.amplitude *= spread / variance.sqrt());
}

pub fn waves(layer: &Layer, stream: RandomStream) -> Vec<Wave<Vec2>> {
    let mut rng = stream.rng();
    let first_heading = rng.random_range(0.0..PI);
    let mut waves: Vec<_> = (0..layer.waves)
        .map(|index| {
            let turn = (index as f32 + rng.random_range(-0.35..0.35)) / layer.waves as f32;
            // Neighbouring headings get unlike lengths, so no direction holds all the long waves.
            let halvings = (index as f32 * GOLDEN).fract() * layer.octaves as f32;
            let wavenumber = TAU / layer.wavelength * halvings.exp2();
            Wave {
                wavenumber: Vec2::from_angle(first_heading + turn * PI) * wavenumber,
                phase: rng.random_range(0.0..TAU),
                amplitude: layer.roughness.powf(halvings),
            }
        })
        .collect();
    normalise(&mut waves, SPREAD);
    waves
}

pub fn raise(layer: &Layer, layout: &GridLayout, stream: RandomStream) -> Grid<f32> {
    sum(&waves(layer, stream), layout, |swell| crested(swell, layer.crests))
}

/// `shape` of the waves' sum at every cell.
pub fn sum(
    waves: &[Wave<Vec2>],
    layout: &GridLayout,
    shape: impl Fn(f32) -> f32 + Sync,
) -> Grid<f32> {
    let centre = |index: usize| layout.centre_of(IVec2::splat(index as i32));
    let blocks = (layout.grid.x as usize).div_ceil(LANES);
    let table = |block: usize, wave: &Wave<Vec2>| {
        let angle = |lane: usize| wave.wavenumber.x * centre(block * LANES + lane).x;
        [f32::sin, f32::cos].map(|of| std::array::from_fn(|lane| of(angle(lane))))
    };
    let tables: Vec<[[f32; LANES]; 2]> =
        (0..blocks).flat_map(|block| waves.iter().map(move |wave| table(block, wave))).collect();
    Grid::par_from_rows(layout.grid, |y, row| {
        let turn = |wave: &Wave<Vec2>| wave.wavenumber.y * centre(y).y + wave.phase;
        let factors: Vec<Vec2> =
            waves.iter().map(|wave| Vec2::from_angle(turn(wave)) * wave.amplitude).collect();
        for (cells, tables) in row.chunks_mut(LANES).zip(tables.chunks(waves.len())) {
            let mut sums = [0.0; LANES];
            for ([sines, cosines], factor) in tables.iter().zip(&factors) {
                for lane in 0..LANES {
                    sums[lane] += sines[lane] * factor.x + cosines[lane] * factor.y;
                }
            }
            cells.iter_mut().zip(sums).for_each(|(cell, sum)| *cell = shape(sum));
        }
    })
}

/// The definition that [`sum`] is tested and timed against: one `sin` per wave per cell.
#[cfg(any(test, feature = "benched"))]
pub fn sum_plainly(waves: &[Wave<Vec2>], layout: &GridLayout) -> Grid<f32> {
    Grid::from_fn(layout.grid, |cell| {
        let at = layout.centre_of(cell);
        waves.iter().map(|wave| wave.amplitude * (wave.wavenumber.dot(at) + wave.phase).sin()).sum()
    })
}
