//! The GPU resources that every scene material binds: one uniform buffer, and the surface maps.
//! They live in the render world, and are written in place, so no material is rebuilt for them.

use bevy::{
    prelude::*,
    render::{
        render_resource::{binding_types::*, *},
        renderer::{RenderDevice, RenderQueue},
    },
};

use super::uniforms::{SURFACE_MAPS, SceneUniform};
use crate::{
    game::view::Quality,
    voxel::surface_map::{SurfaceMap, Texel},
};

/// Bindings 0 to 3 of the material group, as `scene.wgsl` and `surface.wgsl` declare them.
#[derive(Resource)]
pub struct SceneBindings {
    /// What the maps are sized for.
    pub quality: Quality,
    uniform: Buffer,
    light_maps: Texture,
    map_sampler: Sampler,
    flow_maps: Texture,
}

impl SceneBindings {
    pub fn new(device: &RenderDevice, quality: Quality) -> Self {
        let side = quality.settings().map_side;
        let maps = |label| {
            device.create_texture(&TextureDescriptor {
                label: Some(label),
                size: Extent3d {
                    width: side,
                    height: side,
                    depth_or_array_layers: SURFACE_MAPS as u32,
                },
                mip_level_count: 1,
                sample_count: 1,
                dimension: TextureDimension::D2,
                format: TextureFormat::Rgba16Float,
                usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
                view_formats: &[],
            })
        };
        let uniform = device.create_buffer(&BufferDescriptor {
            label: Some("scene"),
            size: SceneUniform::min_size().get(),
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let map_sampler = device.create_sampler(&SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            ..default()
        });
        let (light_maps, flow_maps) = (maps("light maps"), maps("flow maps"));
        Self { quality, uniform, light_maps, map_sampler, flow_maps }
    }

    pub fn layout_entries() -> Vec<BindGroupLayoutEntry> {
        let maps = texture_2d_array(TextureSampleType::Float { filterable: true });
        let entries = (
            uniform_buffer::<SceneUniform>(false),
            maps,
            sampler(SamplerBindingType::Filtering),
            maps,
        );
        BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries).to_vec()
    }

    pub fn resources(&self) -> BindingResources {
        let view = |maps: &Texture| {
            let view = maps.create_view(&default());
            OwnedBindingResource::TextureView(TextureViewDimension::D2Array, view)
        };
        let resources = [
            OwnedBindingResource::Buffer(self.uniform.clone()),
            view(&self.light_maps),
            OwnedBindingResource::Sampler(SamplerBindingType::Filtering, self.map_sampler.clone()),
            view(&self.flow_maps),
        ];
        BindingResources((0..).zip(resources).collect())
    }

    pub fn write_uniform(&self, queue: &RenderQueue, scene: &SceneUniform) -> Result {
        let mut bytes = encase::UniformBuffer::new(Vec::new());
        bytes.write(scene)?;
        queue.write_buffer(&self.uniform, 0, bytes.as_ref());
        Ok(())
    }

    /// A map of another size, which was baked before the quality changed, is dropped.
    pub fn write_map(&self, queue: &RenderQueue, layer: usize, map: &SurfaceMap) {
        let side = map.area.size.x;
        if side != self.light_maps.width() {
            return;
        }
        for (maps, texels) in [(&self.light_maps, &map.light), (&self.flow_maps, &map.flow)] {
            let origin = Origin3d { x: 0, y: 0, z: layer as u32 };
            let bytes_per_row = Some(side * size_of::<Texel>() as u32);
            queue.write_texture(
                TexelCopyTextureInfo { origin, ..maps.as_image_copy() },
                bytemuck::cast_slice(texels),
                TexelCopyBufferLayout { bytes_per_row, ..default() },
                Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            );
        }
    }
}
