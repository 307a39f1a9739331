//! A sum of one noise at several scales, which layers and their warps are both made from.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use crate::{
    planet::Layer,
    worldgen::{BATCH, Batch, RandomStream},
};

/// The noise at one scale.
struct Octave {
    stream: RandomStream,
    /// Scales and turns a position, so that no two octaves share lattice lines.
    turn: Vec2,
    shift: Vec2,
    amplitude: f32,
}

/// Copies of a noise, each at half the size of the last. Their amplitudes have a unit root sum of
/// squares, so the sum spreads as one octave does, however many there are.
pub struct Octaves(Vec<Octave>);

impl Octaves {
    pub fn new(stream: RandomStream, wavelength: f32, count: u32, roughness: f32) -> Self {
        let amplitude = |index: u32| roughness.powi(index as i32);
        let spread = (0..count).map(|index| amplitude(index).powi(2)).sum::<f32>().sqrt();
        let octave = |index: u32| {
            let stream = stream.branch(index.into());
            let [angle, east, south, _] = stream.rolls(IVec2::MAX);
            let turn = Vec2::from_angle(angle * TAU) * (1 << index) as f32 / wavelength;
            let shift = Vec2::new(east, south);
            Octave { stream, turn, shift, amplitude: amplitude(index) / spread }
        };
        Self((0..count).map(octave).collect())
    }

    pub fn of(layer: &Layer, stream: RandomStream) -> Self {
        Self::new(stream, layer.wavelength, layer.octaves, layer.roughness)
    }

    /// `noise` is given each octave's stream, and the points as that octave sees them.
    #[inline]
    pub fn sum(
        &self,
        points: &Batch<Vec2>,
        mut noise: impl FnMut(RandomStream, &Batch<Vec2>) -> Batch<f32>,
    ) -> Batch<f32> {
        let mut sums = [0.0; BATCH];
        for octave in &self.0 {
            let values =
                noise(octave.stream, &points.map(|at| octave.turn.rotate(at) + octave.shift));
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * octave.amplitude);
        }
        sums
    }
}
