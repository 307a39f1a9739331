//! The pictures that users supply: their shaders' textures, and a painted flow map.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};

use super::parameters::TEXTURES;
use crate::formats::texture::Texels;

/// What the shaders are to be given. The workbench fills it.
#[derive(Resource, Default)]
pub struct UserImages {
    /// By the slots of their parameters.
    pub textures: [Option<Arc<Texels>>; TEXTURES],
    pub painted_flow: Option<Arc<Texels>>,
}

/// One of them on the GPU. With no picture, it is a single clear texel.
pub struct UploadedImage {
    source: Option<Arc<Texels>>,
    pub texture: Texture,
}

impl UploadedImage {
    pub fn new(device: &RenderDevice, queue: &RenderQueue, source: Option<Arc<Texels>>) -> Self {
        let clear = Texels { size: UVec2::ONE, levels: 1, bytes: vec![0; 4], is_color: false };
        let Texels { size, levels, bytes, is_color } = source.as_deref().unwrap_or(&clear);
        let descriptor = TextureDescriptor {
            label: Some("user image"),
            size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: *levels,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: if *is_color {
                TextureFormat::Rgba8UnormSrgb
            } else {
                TextureFormat::Rgba8Unorm
            },
            usage: TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let texture = device.create_texture_with_data(queue, &descriptor, default(), bytes);
        Self { source, texture }
    }

    pub fn shows(&self, source: &Option<Arc<Texels>>) -> bool {
        self.source.as_ref().map(Arc::as_ptr) == source.as_ref().map(Arc::as_ptr)
    }
}
