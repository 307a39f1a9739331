//! Caves: rock is hollow where a sum of 3D sine waves is high. The threshold rises toward the
//! surface, except on steep ground, so caves have roofs and open in cliffs.

use std::f32::consts::TAU;

use glam::Vec3;
use rand::RngExt;

use super::relief::sines::{GOLDEN, Wave, normalise};
use crate::{
    planet::PlanetConfig,
    worldgen::{RandomStream, ramp},
};

/// The waves and limits that say where rock is hollow.
#[derive(Clone, Debug)]
pub struct CaveField {
    /// Their sum has a standard deviation of 1.
    pub waves: Vec<Wave<Vec3>>,
    /// Rock is hollow where the sum is above this.
    pub threshold: f32,
    /// How far below the surface caves reach, in m.
    pub depth: i32,
    cliff_slope: f32,
}

impl CaveField {
    pub fn new(planet: &PlanetConfig, stream: RandomStream) -> Option<Self> {
        let caves = &planet.caves;
        let mut rng = stream.rng();
        let wave = |index: u32| {
            // A spiral spreads the directions evenly over a hemisphere.
            let up = (index as f32 + rng.random::<f32>()) / caves.waves as f32;
            let (south, east) = (index as f32 * GOLDEN * TAU).sin_cos();
            let level = (1.0 - up * up).sqrt();
            let halvings = rng.random_range(0.0..1.5_f32);
            // Squashed, so that chambers are wider than they are tall.
            let direction = Vec3::new(east * level, up * 1.5, south * level);
            Wave {
                wavenumber: direction * TAU / caves.wavelength * halvings.exp2(),
                phase: rng.random_range(0.0..TAU),
                amplitude: (-halvings).exp2(),
            }
        };
        let mut waves: Vec<_> = (0..caves.waves).map(wave).collect();
        normalise(&mut waves, 1.0);
        (caves.amount > 0.0).then(|| Self {
            waves,
            threshold: 1.5 - 1.6 * caves.amount,
            depth: caves.depth as i32,
            cliff_slope: planet.ground.cliff_slope.to_radians().tan(),
        })
    }

    /// 1 where ground of this slope is steep enough for a mouth, 0 where it needs a roof.
    pub fn openness(&self, slope: f32) -> f32 {
        ramp(0.6 * self.cliff_slope, 0.95 * self.cliff_slope, slope)
    }

    /// Whether a cave opens at a point of the surface.
    pub fn opens_at(&self, at: Vec3, slope: f32) -> bool {
        self.openness(slope) > 0.95 && self.sum_at(at) > self.threshold + 0.3
    }

    /// The sum of the waves at a point.
    pub fn sum_at(&self, at: Vec3) -> f32 {
        let value =
            |wave: &Wave<Vec3>| wave.amplitude * (wave.wavenumber.dot(at) + wave.phase).sin();
        self.waves.iter().map(value).sum()
    }
}
