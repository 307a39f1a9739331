//! Structures: the voxel volumes that are built at each site, and the paths that lead to them.
//!
//! `layouts/` holds a small grammar for each kind of site, which places the `pieces/` through a
//! `Builder`. The result is kept as runs of blocks for each column. A structure depends on the grid
//! and never on columns, so it is the same whenever it is built, and large worlds build on demand.

mod builder;
mod footprint;
mod kit;
mod layouts;
pub mod paths;
mod pieces;
mod queries;
mod structure;
#[cfg(test)]
mod tests;
mod volume;

use std::{collections::HashMap, sync::OnceLock};

use bytemuck::cast_slice;
use glam::{IVec2, Vec2};
use rayon::prelude::*;
use smallvec::SmallVec;
use xxhash_rust::xxh3::Xxh3;

pub use structure::{Room, Structure};

use super::{
    Grid, GridLayout, Site, floor, span,
    stages::{sites::RoundedRect, valleys::Terrain},
};
use crate::planet::PlanetConfig;
use paths::{FARTHEST_EARTHWORK, Path};

/// This many structures are built with the world, and the rest when something first asks.
const BUILT_AT_ONCE: usize = 12;
/// Side of the squares by which plots are looked up, in m.
const BUCKET: f32 = 128.0;

/// What structures and paths are made from.
pub struct StructureInputs<'a> {
    pub planet: &'a PlanetConfig,
    pub layout: &'a GridLayout,
    pub terrain: &'a Terrain,
    pub sites: &'a [Site],
    pub seed: u64,
}

impl StructureInputs<'_> {
    fn sample(&self, grid: &Grid<f32>, at: Vec2) -> f32 {
        grid.bilinear(self.layout.on_grid(at))
    }

    /// The grid's height, with the yard and the bank of `site`.
    fn banked_height(&self, site: &Site, at: Vec2) -> f32 {
        site.bank_height(site.yard().distance(at), self.sample(&self.terrain.height, at))
    }
}

/// Every site's structure and paths, in the order of the sites.
#[derive(Debug)]
pub struct Structures {
    plots: Vec<RoundedRect>,
    paths: Vec<Vec<Path>>,
    built: Vec<OnceLock<Structure>>,
    /// The sites whose plots reach into each square of [`BUCKET`] m.
    buckets: HashMap<IVec2, SmallVec<[usize; 2]>>,
}

impl Structures {
    pub fn new(inputs: &StructureInputs<'_>) -> Self {
        let plots: Vec<RoundedRect> = inputs.sites.iter().map(Site::plot).collect();
        let mut buckets = HashMap::<_, SmallVec<_>>::new();
        for (index, plot) in plots.iter().enumerate() {
            for bucket in span(floor(plot.min / BUCKET), floor(plot.max / BUCKET)) {
                buckets.entry(bucket).or_default().push(index);
            }
        }
        let plan = |index: usize| {
            let paths = paths::plan(inputs, index);
            let built = match index < BUILT_AT_ONCE {
                true => OnceLock::from(layouts::build(inputs, index, &paths)),
                false => OnceLock::new(),
            };
            (paths, built)
        };
        let (paths, built) = (0..plots.len()).into_par_iter().map(plan).unzip();
        Self { plots, paths, built, buckets }
    }

    pub fn paths(&self) -> &[Vec<Path>] {
        &self.paths
    }

    /// The sites whose earthworks, paths included, may reach into `rect`.
    pub fn sites_near(&self, rect: RoundedRect) -> Vec<usize> {
        let is_near = |&index: &usize| self.plots[index].gap_to(&rect) < FARTHEST_EARTHWORK;
        (0..self.plots.len()).filter(is_near).collect()
    }

    /// The sites whose plots may reach into a rectangle, some of them more than once.
    fn sites_in_buckets(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = usize> {
        let buckets = span(floor(min / BUCKET), floor(max / BUCKET));
        buckets.filter_map(|bucket| self.buckets.get(&bucket)).flatten().copied()
    }

    pub fn size_in_bytes(&self) -> usize {
        let points = self.paths.iter().flatten().map(|path| size_of_val(&path.points[..]));
        let built = self.built.iter().filter_map(OnceLock::get).map(Structure::size_in_bytes);
        points.chain(built).sum()
    }

    /// Adds the plots, the paths, and the structures that every world has from the start.
    pub fn hash(&self, hasher: &mut Xxh3) {
        self.plots.iter().for_each(|plot| hasher.update(cast_slice(&[plot.min, plot.max])));
        self.paths.iter().flatten().for_each(|path| hasher.update(cast_slice(&path.points)));
        let built = self.built.iter().take(BUILT_AT_ONCE).filter_map(OnceLock::get);
        built.for_each(|structure| structure.hash(hasher));
    }
}
