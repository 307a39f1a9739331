//! The GPU resources that every scene material binds: one uniform buffer, the surface maps, the
//! light volume, the users' pictures and the probe's buffer. They live in the render world, and all
//! but the pictures are written in place, so no material is rebuilt for them.

use bevy::{
    prelude::*,
    render::{
        Extract, ExtractSchedule, RenderApp,
        render_resource::{binding_types::*, *},
        renderer::{RenderDevice, RenderQueue},
    },
};

use super::{
    options::ShaderOptions,
    parameters::TEXTURES,
    uniforms::{SURFACE_MAPS, SceneUniform},
    user_images::{UploadedImage, UserImages},
};
use crate::{
    game::view::Quality,
    voxel::{
        light_volume::{LightTexel, LightVolume},
        surface_map::{SurfaceMap, Texel},
    },
};

/// Their places in the material group. Those from 4 to 15 are left for a material's own data.
const INDICES: [u32; 7] = [0, 1, 2, 3, 16, 17, REPEATING_SAMPLER];
pub const REPEATING_SAMPLER: u32 = 18;
/// The painted flow map comes next, and then the users' textures.
const PAINTED_FLOW: u32 = 19;
pub const FIRST_TEXTURE: u32 = 20;
/// The size of `Readings` in `probe.wgsl`.
const PROBE_BYTES: u64 = 16 + 128 * 32;

pub fn plugin(app: &mut App) {
    app.init_resource::<UserImages>();
    app.sub_app_mut(RenderApp)
        .add_systems(ExtractSchedule, (create_bindings, upload_images).chain());
}

/// The shared bindings. `docs/shaders.md` says which module declares each.
#[derive(Resource)]
pub struct SceneBindings {
    /// What the maps are sized for.
    pub quality: Quality,
    uniform: Buffer,
    light_maps: Texture,
    map_sampler: Sampler,
    flow_maps: Texture,
    light_volume: Texture,
    pub probe: Buffer,
    repeating_sampler: Sampler,
    /// The painted flow map, and then the textures.
    images: [UploadedImage; 1 + TEXTURES],
}

impl SceneBindings {
    fn new(device: &RenderDevice, queue: &RenderQueue, quality: Quality) -> Self {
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
        let probe = device.create_buffer(&BufferDescriptor {
            label: Some("probe"),
            size: PROBE_BYTES,
            usage: BufferUsages::STORAGE | BufferUsages::COPY_DST | BufferUsages::COPY_SRC,
            mapped_at_creation: false,
        });
        let repeating_sampler = device.create_sampler(&SamplerDescriptor {
            address_mode_u: AddressMode::Repeat,
            address_mode_v: AddressMode::Repeat,
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            mipmap_filter: MipmapFilterMode::Linear,
            ..default()
        });
        let images = std::array::from_fn(|_| UploadedImage::new(device, queue, None));
        Self {
            quality,
            uniform,
            light_maps,
            map_sampler,
            flow_maps,
            light_volume,
            probe,
            repeating_sampler,
            images,
        }
    }

    fn show(&mut self, device: &RenderDevice, queue: &RenderQueue, images: &UserImages) {
        let sources = [&images.painted_flow].into_iter().chain(&images.textures);
        for (image, source) in self.images.iter_mut().zip(sources) {
            if !image.shows(source) {
                *image = UploadedImage::new(device, queue, source.clone());
            }
        }
    }

    pub fn layout_entries() -> Vec<BindGroupLayoutEntry> {
        let maps = texture_2d_array(TextureSampleType::Float { filterable: true });
        let entries = [
            uniform_buffer::<SceneUniform>(false),
            maps,
            sampler(SamplerBindingType::Filtering),
            maps,
            texture_3d(TextureSampleType::Float { filterable: true }),
            // Not every device lets a vertex shader write.
            storage_buffer_sized(false, None).visibility(ShaderStages::FRAGMENT),
            sampler(SamplerBindingType::Filtering),
        ];
        let images = [texture_2d(TextureSampleType::Float { filterable: true }); 1 + TEXTURES];
        let numbered = entries.iter().zip(INDICES).chain(images.iter().zip(PAINTED_FLOW..));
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
            OwnedBindingResource::Buffer(self.probe.clone()),
            OwnedBindingResource::Sampler(
                SamplerBindingType::Filtering,
                self.repeating_sampler.clone(),
            ),
        ];
        let images = self.images.iter().map(|image| view(&image.texture, TextureViewDimension::D2));
        BindingResources(
            INDICES.into_iter().zip(resources).chain((PAINTED_FLOW..).zip(images)).collect(),
        )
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

/// A new quality changes every material too, so they all take up the new bindings on this frame.
fn create_bindings(
    mut commands: Commands,
    options: Extract<Res<ShaderOptions>>,
    old: Option<Res<SceneBindings>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    images: Extract<Res<UserImages>>,
) {
    if old.is_none_or(|old| old.quality != options.quality) {
        let mut bindings = SceneBindings::new(&device, &queue, options.quality);
        bindings.show(&device, &queue, &images);
        commands.insert_resource(bindings);
    }
}

/// So do new pictures.
fn upload_images(
    mut bindings: If<ResMut<SceneBindings>>,
    images: Extract<Res<UserImages>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    bindings.show(&device, &queue, &images);
}
