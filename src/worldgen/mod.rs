//! World generation: a coarse grid that is computed whole, then 1 m columns on demand.
//!
//! Start at `pipeline.rs`, which runs the `stages/` in order and gathers their outputs in a
//! [`World`]. `columns/` turns any rectangle of that world into columns. Under them lie the raster
//! types in `grid/`, and `profiling/`, which sums up the spans that `timeline.rs` records.

pub mod columns;
mod error;
mod grid;
mod noise;
pub mod overview;
pub mod pipeline;
pub mod profiling;
mod ramp;
mod random;
mod recipe;
mod stages;
pub mod structures;
#[cfg(test)]
mod tests;
pub mod timeline;
mod world;

pub use self::noise::{BATCH, Batch};
pub use error::GenerateError;
pub use grid::{DEFAULT_SIZE, Grid, GridLayout, SIDES, SIZES, floor, span};
#[cfg(test)]
pub use profiling::StageTime;
pub use profiling::{Progress, Sketch, Stage, StageLog};
pub use ramp::ramp;
pub use random::RandomStream;
pub use recipe::{Imported, Land, Recipe};
#[cfg(feature = "benched")]
pub use stages::relief;
pub use stages::{
    drainage::Drainage,
    rivers,
    sites::{Site, SiteKind},
    smoothing,
};
pub use timeline::Timeline;
pub use world::World;

#[cfg(test)]
pub const SEEDS: [u64; 4] = [0, 1, 77, u64::MAX];

#[cfg(test)]
pub fn test_recipe(planet: &str, seed: u64, size: u32, settings: &[&str]) -> Recipe {
    let mut planet = crate::Planet::built_in(planet).unwrap();
    settings.iter().for_each(|setting| planet.set(setting).unwrap());
    Recipe::new(planet, seed).with_size(size)
}
