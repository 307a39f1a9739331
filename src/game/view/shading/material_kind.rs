//! The kinds of thing that are drawn, and what each asks of its pipeline.

use bevy::{
    mesh::{MeshVertexAttribute, VertexFormat},
    prelude::*,
};

use super::own_shaders::ShaderRole;

/// A [`crate::voxel::Vertex`], as a mesh attribute.
pub const PACKED_VERTEX: MeshVertexAttribute =
    MeshVertexAttribute::new("PackedVoxel", 0x706c_616e, VertexFormat::Uint32);

/// Which shader draws a mesh.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MaterialKind {
    Terrain,
    Water,
    /// The same two on a distant mesh, without what shows only from nearby.
    DistantTerrain,
    DistantWater,
    Lava,
    /// Either liquid, blended over distant land where the surface maps have some.
    WaterShoreline,
    LavaShoreline,
    /// The hot air over lava.
    Shimmer,
    Waterfall,
    Lavafall,
    Props,
    Sky,
    /// The layer of cloud that the craft comes down through.
    CloudLayer,
    /// Any model with vertex colours, such as the lander.
    Craft,
    /// What is only light or only a mark, such as a bolt, a shield or a footprint.
    Glow,
    Transit,
    /// The same while it shows neither plasma nor cloud.
    TransitInSpace,
    Crt,
}

impl MaterialKind {
    pub const ALL: [Self; 18] = {
        use MaterialKind::*;
        [
            Terrain,
            Water,
            DistantTerrain,
            DistantWater,
            Lava,
            WaterShoreline,
            LavaShoreline,
            Shimmer,
            Waterfall,
            Lavafall,
            Props,
            Sky,
            CloudLayer,
            Craft,
            Glow,
            Transit,
            TransitInSpace,
            Crt,
        ]
    };

    /// What a planet's own shader must be named as, to draw it.
    pub fn role(self) -> Option<ShaderRole> {
        match self {
            Self::Water | Self::DistantWater | Self::Lava => Some(ShaderRole::Liquid),
            Self::WaterShoreline | Self::LavaShoreline => Some(ShaderRole::Liquid),
            Self::Terrain | Self::DistantTerrain => Some(ShaderRole::Terrain),
            Self::Sky => Some(ShaderRole::Sky),
            _ => None,
        }
    }

    pub fn file_name(self) -> &'static str {
        match self {
            Self::Terrain | Self::DistantTerrain => "terrain.wgsl",
            Self::Water | Self::DistantWater | Self::WaterShoreline => "water.wgsl",
            Self::Lava | Self::LavaShoreline => "lava.wgsl",
            Self::Shimmer => "shimmer.wgsl",
            Self::Waterfall => "waterfall.wgsl",
            Self::Lavafall => "lavafall.wgsl",
            Self::Props => "props.wgsl",
            Self::Sky => "sky.wgsl",
            Self::CloudLayer => "cloud_layer.wgsl",
            Self::Craft => "craft.wgsl",
            Self::Glow => "glow.wgsl",
            Self::Transit | Self::TransitInSpace => "transit.wgsl",
            Self::Crt => "crt.wgsl",
        }
    }

    /// What its vertex shader takes, from location 0 on.
    pub(super) fn attributes(self) -> &'static [MeshVertexAttribute] {
        match self {
            Self::Terrain | Self::Water | Self::Lava | Self::Shimmer => &[PACKED_VERTEX],
            Self::DistantTerrain | Self::DistantWater => &[PACKED_VERTEX],
            Self::WaterShoreline | Self::LavaShoreline => &[PACKED_VERTEX],
            Self::Sky | Self::CloudLayer | Self::Transit | Self::TransitInSpace | Self::Crt => {
                &[Mesh::ATTRIBUTE_POSITION]
            }
            Self::Craft | Self::Glow | Self::Props | Self::Waterfall | Self::Lavafall => {
                &[Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL, Mesh::ATTRIBUTE_COLOR]
            }
        }
    }

    pub(super) fn alpha_mode(self) -> AlphaMode {
        match self {
            Self::Terrain | Self::Water | Self::Lava | Self::Craft | Self::Props => {
                AlphaMode::Opaque
            }
            Self::DistantTerrain | Self::DistantWater | Self::Shimmer => AlphaMode::Opaque,
            Self::Waterfall | Self::Lavafall | Self::Glow => AlphaMode::Premultiplied,
            // Masked things are drawn after opaque ones, so the sky is shaded only where it shows.
            Self::Sky => AlphaMode::Mask(0.0),
            Self::CloudLayer | Self::Transit | Self::TransitInSpace | Self::Crt => {
                AlphaMode::Premultiplied
            }
            Self::WaterShoreline | Self::LavaShoreline => AlphaMode::Blend,
        }
    }

    pub(super) fn is_two_sided(self) -> bool {
        matches!(self, Self::Water | Self::Waterfall | Self::Lavafall | Self::Props | Self::Glow)
    }

    pub(super) fn is_distant(self) -> bool {
        matches!(self, Self::DistantTerrain | Self::DistantWater | Self::WaterShoreline)
    }

    pub(super) fn is_shoreline(self) -> bool {
        matches!(self, Self::WaterShoreline | Self::LavaShoreline)
    }

    /// Whether it is drawn into shadow maps.
    pub(super) fn casts_shadows(self) -> bool {
        matches!(self, Self::Terrain | Self::DistantTerrain | Self::Craft)
    }
}
