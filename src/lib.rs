//! Planetfall: jump to a freshly generated voxel planet and land on it.
//!
//! The generator needs no Bevy:
//!
//! ```
//! use planetfall::{Planet, Recipe};
//!
//! let mut planet = Planet::built_in("verdant")?;
//! planet.set("rivers.count=20")?;
//! let world = Recipe::new(planet, 7).with_size(512).generate()?;
//! let pad = world.sites()[0];
//! assert_eq!(world.ground_at(pad.x, pad.z).height, pad.y);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "game"),
    expect(
        dead_code,
        unused_imports,
        reason = "the layers below `game` also hold what only it uses"
    )
)]

mod cli;
mod flight;
mod formats;
#[cfg(feature = "plugins")]
mod game;
mod jobs;
mod planet;
mod raid;
#[cfg_attr(feature = "benched", allow(missing_docs, reason = "`benched` is not API"))]
mod voxel;
#[cfg_attr(feature = "benched", allow(missing_docs, reason = "`benched` is not API"))]
mod worldgen;

/// What `benches/` measures. This is no part of the API, and may change in any release.
#[cfg(feature = "benched")]
#[doc(hidden)]
pub mod benched {
    pub use crate::{
        voxel::{Beds, Chunk, MeshOptions, Voxel, VoxelQuery, mesh, navmesh, sand},
        worldgen::{Drainage, Grid, GridLayout, RandomStream, columns::Area, relief::sines},
    };

    /// A sine layer with the default number of waves.
    pub fn sine_layer() -> crate::planet::Layer {
        crate::planet::Layer { kind: crate::planet::LayerKind::Sines, ..Default::default() }
    }

    /// The grid's heights.
    pub fn heights(world: &crate::World) -> &Grid<f32> {
        &world.terrain.height
    }
}

#[doc(hidden)]
pub use cli::main;
#[cfg(feature = "plugins")]
pub use game::{
    sim::{GeneratedWorld, WorldgenFailed, WorldgenPlugin, WorldgenRequest},
    view::{
        FireJetPlugin, FlowMapPlugin, FlowMaterial, LookOverride, Quality, TerrainStatus,
        TerrainViewer, VoxelTerrainPlugin, WeatherPlugin,
    },
};
pub use planet::{Planet, PlanetError};
pub use voxel::{GroundSample, RayHit, RegionError, VoxelMaterial};
pub use worldgen::{GenerateError, Recipe, Site, SiteKind, World};
