//! Flowing water for any mesh, in any Bevy app.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError,
        TextureDimension, TextureFormat,
    },
    shader::ShaderRef,
};
use half::f16;

use crate::{
    game::view::shading::{self, ShaderClock, shader_files, uniforms::FlowUniform},
    worldgen::Grid,
};

/// Moves liquid along a flow map by dual-phase UV blending.
///
/// It adds [`FlowMaterial`], and lets your own shaders `#import planetfall::flow`. Add it after
/// `DefaultPlugins`. Adding it twice does no harm, and `VoxelTerrainPlugin` adds it too.
#[derive(Default)]
#[non_exhaustive]
pub struct FlowMapPlugin;

impl Plugin for FlowMapPlugin {
    fn build(&self, app: &mut App) {
        if app.is_plugin_added::<MaterialPlugin<FlowMaterial>>() {
            return;
        }
        app.add_plugins((shading::modules_plugin, MaterialPlugin::<FlowMaterial>::default()));
        app.add_systems(PostUpdate, advance_materials);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// Opaque water for a level mesh. The mesh's UVs place the flow map on it. It is unlit until it is
/// given [`sunlight`](Self::sunlight), and of one depth unless its flow map has depths.
#[derive(Asset, TypePath, AsBindGroup, Clone, Debug)]
#[uniform(0, FlowUniform)]
pub struct FlowMaterial {
    /// The colour of still water.
    pub slow: LinearRgba,
    /// The colour of a current of about 3 m/s.
    pub fast: LinearRgba,
    /// Size of the ripples, in m; above 0.
    pub scale: f32,
    /// Seconds between a phase's resets; above 0.
    pub cycle: f32,
    /// The colour of deep water.
    pub deep: LinearRgba,
    /// How fast water takes on that colour, per metre of depth.
    pub murk: f32,
    /// The light that comes from all round; white by default.
    pub ambient: LinearRgba,
    /// The sun's light, which shades the ripples and glints on them; black by default.
    pub sunlight: LinearRgba,
    /// The direction toward the sun.
    pub sun: Dir3,
    cycles: f32,
    /// The current along the world's x and z in m/s, in the red and green of a signed format. Its
    /// blue, if it has any, is the depth in m.
    #[texture(1)]
    #[sampler(2)]
    pub flow_map: Handle<Image>,
}

impl FlowMaterial {
    /// Blue-green water that follows `flow_map`.
    pub fn new(flow_map: Handle<Image>) -> Self {
        let [slow, fast] =
            [(0.004, 0.07, 0.12), (0.03, 0.42, 0.42)].map(|(r, g, b)| LinearRgba::rgb(r, g, b));
        Self {
            slow,
            fast,
            scale: 3.0,
            cycle: 2.0,
            deep: LinearRgba::rgb(0.001, 0.012, 0.04),
            murk: 0.3,
            ambient: LinearRgba::WHITE,
            sunlight: LinearRgba::BLACK,
            sun: Dir3::Y,
            cycles: 0.0,
            flow_map,
        }
    }

    /// A flow map of `size` texels, from the current at each UV. It holds half floats, since eight
    /// bits cannot hold zero and still water would drift.
    pub fn bake_flow_map(size: UVec2, current: impl Fn(Vec2) -> Vec2) -> Image {
        bake(size, TextureFormat::Rg16Float, |uv| current(uv).to_array())
    }

    /// The same, with the depth in m at each UV.
    pub fn bake_flow_map_with_depth(
        size: UVec2,
        current: impl Fn(Vec2) -> Vec2,
        depth: impl Fn(Vec2) -> f32,
    ) -> Image {
        bake(size, TextureFormat::Rgba16Float, |uv| {
            current(uv).extend(depth(uv)).extend(1.0).to_array()
        })
    }
}

/// `format` must have `CHANNELS` half floats.
fn bake<const CHANNELS: usize>(
    size: UVec2,
    format: TextureFormat,
    texel: impl Fn(Vec2) -> [f32; CHANNELS],
) -> Image {
    let texels = Grid::from_fn(size, |at| texel((at.as_vec2() + 0.5) / size.as_vec2()));
    let values = texels.cells.as_flattened().iter();
    let image = Image::new(
        Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        TextureDimension::D2,
        values.flat_map(|&value| f16::from_f32(value).to_ne_bytes()).collect(),
        format,
        RenderAssetUsages::default(),
    );
    Image { sampler: ImageSampler::linear(), ..image }
}

impl From<&FlowMaterial> for FlowUniform {
    fn from(material: &FlowMaterial) -> Self {
        let &FlowMaterial { scale, cycle, cycles, murk, sun, .. } = material;
        let [slow, fast, deep, ambient, sunlight] =
            [material.slow, material.fast, material.deep, material.ambient, material.sunlight]
                .map(LinearRgba::to_vec4);
        Self { slow, fast, scale, cycle, cycles, murk, deep, ambient, sunlight, sun: *sun }
    }
}

impl Material for FlowMaterial {
    fn fragment_shader() -> ShaderRef {
        shader_files::handle("flow_material.wgsl").into()
    }

    fn specialize(
        _pipeline: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _layout: &MeshVertexBufferLayoutRef,
        _key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor
            .fragment
            .iter_mut()
            .for_each(|fragment| fragment.shader_defs.push("FINE".into()));
        Ok(())
    }
}

fn advance_materials(mut materials: ResMut<Assets<FlowMaterial>>, clock: Res<ShaderClock>) {
    materials.iter_mut().for_each(|(_, material)| material.cycles = clock.cycles(material.cycle));
}
