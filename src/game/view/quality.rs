//! What each quality setting buys.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::voxel::lod::LodSettings;

/// How finely the world is drawn. It is a resource, and may be changed at any time.
#[derive(
    Resource,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    clap::ValueEnum,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Quality {
    /// For machines with no GPU
    Low,
    /// For integrated GPUs
    Medium,
    /// For beauty
    #[default]
    High,
}

/// The numbers behind one [`Quality`].
pub(crate) struct QualitySettings {
    pub lod: LodSettings,
    /// The widest columns that are drawn as voxels, in m. Wider ones make a distant mesh.
    pub widest_voxels: i32,
    /// The widest voxels that get ambient occlusion, in m. It splits faces that would merge.
    pub widest_occlusion: i32,
    /// The widest voxels that have a bed under their water, in m.
    pub widest_beds: i32,
    /// How far off props show, in m.
    pub prop_reach: f32,
    /// The size of the light volume, in m.
    pub light_volume: IVec3,
    /// How many shadow maps the sun has, and how far they reach in m.
    pub shadow_cascades: Option<(usize, f32)>,
    /// Texels along a surface map's side.
    pub map_side: u32,
    /// The width of a texel of the finest surface map, in m.
    pub finest_texel: i32,
    /// The share of particles that are spawned.
    pub particle_share: f32,
    /// Whether the air shimmers over lava.
    pub heat_shimmer: bool,
}

impl Quality {
    pub(crate) fn settings(self) -> QualitySettings {
        match self {
            Self::Low => QualitySettings {
                lod: LodSettings { side: 24, split: 1.0, horizon: 11_000.0 },
                widest_voxels: 2,
                widest_occlusion: 1,
                widest_beds: 1,
                prop_reach: 18.0,
                light_volume: IVec3::new(80, 48, 80),
                shadow_cascades: None,
                map_side: 384,
                finest_texel: 2,
                particle_share: 0.3,
                heat_shimmer: false,
            },
            Self::Medium => QualitySettings {
                lod: LodSettings { side: 62, split: 1.7, horizon: 30_000.0 },
                widest_voxels: 8,
                widest_occlusion: 4,
                widest_beds: 2,
                prop_reach: 40.0,
                light_volume: IVec3::new(128, 64, 128),
                shadow_cascades: Some((3, 130.0)),
                map_side: 1024,
                finest_texel: 1,
                particle_share: 0.7,
                heat_shimmer: true,
            },
            Self::High => QualitySettings {
                lod: LodSettings { side: 62, split: 3.4, horizon: 30_000.0 },
                widest_voxels: 16,
                widest_occlusion: 8,
                widest_beds: 2,
                prop_reach: 72.0,
                light_volume: IVec3::new(192, 96, 192),
                shadow_cascades: Some((4, 420.0)),
                map_side: 1024,
                finest_texel: 1,
                particle_share: 1.0,
                heat_shimmer: true,
            },
        }
    }
}
