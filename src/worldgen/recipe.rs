//! Everything that decides a world.

use std::sync::Arc;

use super::{DEFAULT_SIZE, GenerateError, Grid, GridLayout, SIZES};
use crate::planet::{Planet, PlanetConfig};

/// A planet, a seed and a size. The same recipe always gives the same world.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(crate) planet: Planet,
    pub(crate) seed: u64,
    pub(crate) land: Land,
}

/// Where a world's first heights come from.
#[derive(Clone, Debug)]
pub enum Land {
    Generated { size: u32 },
    Imported(Imported),
}

/// Land from a heightmap.
#[derive(Clone, Debug)]
pub struct Imported {
    pub heights: Arc<Grid<f32>>,
    /// The distance between samples, in m.
    pub cell: f32,
    /// Whether the heights run from 0 to 1, and take their size from the planet's relief.
    pub is_relative: bool,
    /// The keys that the user set. Real land is reshaped by no others.
    pub asked_for: Vec<String>,
}

impl Imported {
    pub fn scale(&self, planet: &PlanetConfig) -> f32 {
        if self.is_relative { planet.relief.height } else { 1.0 }
    }
}

impl Recipe {
    /// A world of the default size, 4,096 m square.
    pub fn new(planet: Planet, seed: u64) -> Self {
        Self { planet, seed, land: Land::Generated { size: DEFAULT_SIZE } }
    }

    /// Sets the world's side, from 128 to 65,536 m. Any other size fails to generate.
    #[must_use]
    pub fn with_size(self, metres: u32) -> Self {
        Self { land: Land::Generated { size: metres }, ..self }
    }

    pub(crate) fn layout(&self) -> Result<GridLayout, GenerateError> {
        let layout = match &self.land {
            Land::Generated { size } => GridLayout::square((*size).max(1)),
            Land::Imported(land) => GridLayout::of_samples(land.heights.size(), land.cell),
        };
        match layout.size.to_array().into_iter().find(|side| !SIZES.contains(side)) {
            Some(metres) => Err(GenerateError::Size { metres }),
            None => Ok(layout),
        }
    }

    /// The planet, less whatever would reshape imported land unasked.
    pub(super) fn shaping(&self) -> PlanetConfig {
        let mut planet = self.planet.config.clone();
        if let Land::Imported(land) = &self.land {
            let is_asked = |key: &str| land.asked_for.iter().any(|asked| asked == key);
            planet.erosion.strength *= f32::from(is_asked("erosion.strength"));
            planet.relief.smoothing *= f32::from(is_asked("relief.smoothing"));
            planet.relief.terraces *= f32::from(is_asked("relief.terraces"));
            planet.lakes.count *= u32::from(is_asked("lakes.count"));
        }
        planet
    }

    /// At least one of each kind.
    pub(crate) fn site_count(&self) -> Result<usize, GenerateError> {
        Ok(self.layout()?.scale_count(self.planet.config.sites.count).max(3))
    }

    /// Imported land has no sea: its only outlets are its edges.
    pub(crate) fn has_sea(&self) -> bool {
        let liquid = &self.planet.config.liquid;
        let is_wet = liquid.kind != crate::planet::LiquidKind::None;
        liquid.sea && is_wet && matches!(self.land, Land::Generated { .. })
    }
}
