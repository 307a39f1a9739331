//! The GPU resources that every scene material binds: one uniform buffer, the surface maps and the
//! light volume. They live in the render world, and are written in place, so no material is
//! rebuilt for them.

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
    voxel::{
        light_volume::{LightTexel, LightVolume},
        surface_map::{SurfaceMap, Texel},
    },
};

/// Their places in the material group. Those from 4 to 15 are left for a material's own data.
const INDICES: [u32; 5] = [0, 1, 2, 3, 16];

/// The shared bindings, as `scene.wgsl`, `surface.wgsl` and `light_volume.wgsl` declare them.
#[derive(Resource)]
pub struct SceneBindings {
    /// What the maps are sized for.
    pub quality: Quality,
    uniform: Buffer,
    light_maps: Texture,
    map_sampler: Sampler,
    flow_maps: Texture,
    light_volume: Texture,
}

impl SceneBindings {
    pub fn new(device: &RenderDevice, quality: Quality) -> Self {
        let texture = |label, size: UVec3, dimension, format| {
            device.create_texture(&TextureDescriptor {
                label: Some(label),
                size: Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z },
                mip_level_count: 1,
                sample_count: 1,
                dimension,
                format,
                usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
                view_formats: &[],
            })
        };
        let layers = UVec2::splat(quality.settings().map_side).extend(SURFACE_MAPS as u32);
        let maps = |label| texture(label, layers, TextureDimension::D2, TextureFormat::Rgba16Float);
        let volume = quality.settings().light_volume.as_uvec3();
        let light_volume =
            texture("light volume", volume, TextureDimension::D3, TextureFormat::Rgba8Unorm);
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
        Self { quality, uniform, light_maps, map_sampler, flow_maps, light_volume }
    }

    pub fn layout_entries() -> Vec<BindGroupLayoutEntry> {
        let maps = texture_2d_array(TextureSampleType::Float { filterable: true });
        let entries = [
            uniform_buffer::<SceneUniform>(false),
            maps,
            sampler(SamplerBindingType::Filtering),
            maps,
            texture_3d(TextureSampleType::Float { filterable: true }),
        ];
        let numbered = entries.iter().zip(INDICES);
        numbered.map(|(entry, index)| entry.build(index, ShaderStages::VERTEX_FRAGMENT)).collect()
    }

    pub fn resources(&self) -> BindingResources {
        let view = |texture: &Texture, dimension| {
            OwnedBindingResource::TextureView(dimension, texture.create_view(&default()))
        };
        let resources = [
            OwnedBindingResource::Buffer(self.uniform.clone()),
            view(&self.light_maps, TextureViewDimension::D2Array),
            OwnedBindingResource::Sampler(SamplerBindingType::Filtering, self.map_sampler.clone()),
            view(&self.flow_maps, TextureViewDimension::D2Array),
            view(&self.light_volume, TextureViewDimension::D3),
        ];
        BindingResources(INDICES.into_iter().zip(resources).collect())
    }

    pub fn write_uniform(&self, queue: &RenderQueue, scene: &SceneUniform) -> Result {
        let mut bytes = encase::UniformBuffer::new(Vec::new());
        bytes.write(scene)?;
        queue.write_buffer(&self.uniform, 0, bytes.as_ref());
        Ok(())
    }

    /// The volume must be of this quality's size.
    pub fn write_light_volume(&self, queue: &RenderQueue, volume: &LightVolume) {
        let size = self.light_volume.size();
        let layout = TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(size.width * size_of::<LightTexel>() as u32),
            rows_per_image: Some(size.height),
        };
        let texels = bytemuck::cast_slice(&volume.texels);
        queue.write_texture(self.light_volume.as_image_copy(), texels, layout, size);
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
