//! A finished world: the grid, from which columns and voxels are computed on demand.

use bytemuck::cast_slice;
use glam::Vec2;
use xxhash_rust::xxh3::Xxh3;

use super::{
    Grid, GridLayout, Recipe, Site,
    columns::{ColumnCache, ColumnStreams},
    stages::{
        caves::CaveField,
        lakes::StandingLiquid,
        rivers::{Reaches, River},
        valleys::Terrain,
    },
    structures::Structures,
};
use crate::planet::{PlanetConfig, Section, Slot};

/// A generated world. Units are metres, y is up, and the origin is the world's centre.
#[derive(Debug)]
pub struct World {
    pub(crate) recipe: Recipe,
    pub(crate) layout: GridLayout,
    pub(crate) terrain: Terrain,
    pub(crate) rivers: Vec<River>,
    pub(crate) standing: StandingLiquid,
    pub(crate) sites: Vec<Site>,
    pub(crate) forest: Grid<u8>,
    pub(super) streams: ColumnStreams,
    pub(super) structures: Structures,
    pub(super) reaches: Reaches,
    pub(super) currents: Grid<Vec2>,
    pub(super) caves: Option<CaveField>,
    pub(super) rocks: Grid<u8>,
    pub(super) column_cache: ColumnCache,
}

impl World {
    /// Length from west to east and from north to south, in m.
    pub fn size(&self) -> [u32; 2] {
        self.layout.size.to_array()
    }

    /// The landing sites; there are at least three.
    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    pub(crate) fn planet(&self) -> &PlanetConfig {
        &self.recipe.planet.config
    }

    /// A fingerprint of the grid and of all else that columns are computed from.
    pub(crate) fn hash(&self) -> u64 {
        let mut hasher = Xxh3::with_seed(self.recipe.seed);
        hasher.update(cast_slice(&self.size()));
        hasher.update(cast_slice(&self.terrain.height.cells));
        hasher.update(cast_slice(&self.standing.shore.distance.cells));
        hasher.update(cast_slice(&self.currents.cells));
        hasher.update(&self.rocks.cells);
        hasher.update(&self.forest.cells);
        self.rivers.iter().for_each(|river| hasher.update(cast_slice(&river.points)));
        self.sites.iter().for_each(|site| hasher.update(cast_slice(&[site.x, site.y, site.z])));
        self.structures.hash(&mut hasher);
        let PlanetConfig { relief, liquid, ground, caves, rocks, trees, sites, .. } =
            &mut self.planet().clone();
        hasher.update(&relief.detail.to_le_bytes());
        for section in [liquid as &mut dyn Section, ground, caves, rocks, trees, sites] {
            let values = section.keys().into_iter().map(|key| key.slot);
            values
                .filter_map(|slot| Slot::spelled(&slot))
                .for_each(|value| hasher.update(format!("{value};").as_bytes()));
        }
        hasher.digest()
    }
}
