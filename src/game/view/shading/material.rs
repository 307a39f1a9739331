//! The material that draws the scene. Give a mesh a [`MaterialKind`], and it is drawn by that
//! kind's shader file, with the bindings that all of them share.
//!
//! A material with data of its own extends this one: see [`extension_plugin`].

use bevy::{
    ecs::system::{SystemParamItem, lifetimeless::SRes},
    light::NotShadowCaster,
    mesh::{MeshVertexAttribute, MeshVertexBufferLayoutRef, VertexFormat},
    pbr::{ExtendedMaterial, MaterialExtension, MaterialPipeline, MaterialPipelineKey},
    platform::collections::HashMap,
    prelude::*,
    render::{
        Extract, ExtractSchedule, RenderApp,
        render_resource::{
            AsBindGroup, AsBindGroupError, BindGroupLayout, BindGroupLayoutEntry,
            RenderPipelineDescriptor, SpecializedMeshPipelineError, UnpreparedBindGroup,
        },
        renderer::RenderDevice,
    },
};

use super::{ActiveLook, DebugView, SceneBindings, shader_files};
use crate::{
    formats::unpack::SHADERS_FOLDER,
    game::{
        sim::GeneratedWorld,
        view::{Quality, ViewSystems},
    },
    planet::LiquidKind,
};

/// A [`crate::voxel::Vertex`], as a mesh attribute.
pub const PACKED_VERTEX: MeshVertexAttribute =
    MeshVertexAttribute::new("PackedVoxel", 0x706c_616e, VertexFormat::Uint32);

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<SceneMaterial>::default()).add_observer(attach_material);
    app.init_resource::<ShaderOptions>().init_resource::<SharedMaterials>();
    app.add_systems(
        Update,
        (choose_options, update_materials).chain().in_set(ViewSystems::Describe),
    );
    app.sub_app_mut(RenderApp).add_systems(ExtractSchedule, create_bindings);
}

/// Adds the material `ExtendedMaterial<SceneMaterial, E>`, whose own bindings run from 4 to 15.
pub fn extension_plugin<E: MaterialExtension>(app: &mut App)
where
    E::Data: Copy + Eq + std::hash::Hash,
{
    app.add_plugins(MaterialPlugin::<ExtendedMaterial<SceneMaterial, E>>::default());
    let update = |options: Res<ShaderOptions>, mut materials: ResMut<Assets<_>>| {
        for (_, ExtendedMaterial::<SceneMaterial, E> { base, .. }) in materials.iter_mut() {
            *base = SceneMaterial::new(base.kind, *options);
        }
    };
    app.add_systems(Update, update.after(choose_options).run_if(resource_changed::<ShaderOptions>));
}

/// Which shader draws a mesh.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MaterialKind {
    Terrain,
    Water,
    /// The same two on a distant mesh, without what shows only from nearby.
    DistantTerrain,
    DistantWater,
    Lava,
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
    Crt,
}

impl MaterialKind {
    fn file_name(self) -> &'static str {
        match self {
            Self::Terrain | Self::DistantTerrain => "terrain.wgsl",
            Self::Water | Self::DistantWater => "water.wgsl",
            Self::Lava => "lava.wgsl",
            Self::Shimmer => "shimmer.wgsl",
            Self::Waterfall => "waterfall.wgsl",
            Self::Lavafall => "lavafall.wgsl",
            Self::Props => "props.wgsl",
            Self::Sky => "sky.wgsl",
            Self::CloudLayer => "cloud_layer.wgsl",
            Self::Craft => "craft.wgsl",
            Self::Glow => "glow.wgsl",
            Self::Transit => "transit.wgsl",
            Self::Crt => "crt.wgsl",
        }
    }

    /// What its vertex shader takes, from location 0 on.
    fn attributes(self) -> &'static [MeshVertexAttribute] {
        match self {
            Self::Terrain | Self::Water | Self::Lava | Self::Shimmer => &[PACKED_VERTEX],
            Self::DistantTerrain | Self::DistantWater => &[PACKED_VERTEX],
            Self::Sky | Self::CloudLayer | Self::Transit | Self::Crt => &[Mesh::ATTRIBUTE_POSITION],
            Self::Craft | Self::Glow | Self::Props | Self::Waterfall | Self::Lavafall => {
                &[Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_NORMAL, Mesh::ATTRIBUTE_COLOR]
            }
        }
    }

    fn alpha_mode(self) -> AlphaMode {
        match self {
            Self::Terrain | Self::Water | Self::Lava | Self::Craft | Self::Props => {
                AlphaMode::Opaque
            }
            Self::DistantTerrain | Self::DistantWater | Self::Shimmer => AlphaMode::Opaque,
            Self::Waterfall | Self::Lavafall | Self::Glow => AlphaMode::Premultiplied,
            // Masked things are drawn after opaque ones, so the sky is shaded only where it shows.
            Self::Sky => AlphaMode::Mask(0.0),
            Self::CloudLayer | Self::Transit | Self::Crt => AlphaMode::Premultiplied,
        }
    }

    fn is_two_sided(self) -> bool {
        matches!(self, Self::Water | Self::Waterfall | Self::Lavafall | Self::Props | Self::Glow)
    }

    fn is_distant(self) -> bool {
        matches!(self, Self::DistantTerrain | Self::DistantWater)
    }

    /// Whether it is drawn into shadow maps.
    fn casts_shadows(self) -> bool {
        matches!(self, Self::Terrain | Self::DistantTerrain | Self::Craft)
    }
}

/// What is compiled into the shaders or out of them, since a software renderer runs every branch.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ShaderOptions {
    quality: Quality,
    debug_view: DebugView,
    stars: bool,
    giant: bool,
    clouds: bool,
    /// Whether the land reads the flow map, for lava's glow and the shade of valleys.
    valleys: bool,
}

impl ShaderOptions {
    fn shader_defs(self) -> impl Iterator<Item = &'static str> + Clone {
        let switches = [
            ("FINE", self.quality != Quality::Low),
            (self.debug_view.shader_def(), true),
            ("STARS", self.stars),
            ("GIANT", self.giant),
            ("CLOUDS", self.clouds),
            ("VALLEYS", self.valleys),
        ];
        switches.into_iter().filter_map(|(name, is_on)| is_on.then_some(name))
    }
}

/// A shader and its options, which is all that it takes to pick a pipeline.
#[derive(Asset, TypePath, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SceneMaterial {
    kind: MaterialKind,
    options: ShaderOptions,
}

impl SceneMaterial {
    /// It keeps only the options that its shader reads, so that the others never recompile it.
    pub fn new(kind: MaterialKind, all: ShaderOptions) -> Self {
        let ShaderOptions { quality, debug_view, stars, giant, clouds, valleys } = all;
        let basic = ShaderOptions { quality, ..default() };
        let options = match kind {
            MaterialKind::Terrain | MaterialKind::DistantTerrain | MaterialKind::Props => {
                ShaderOptions { valleys, ..basic }
            }
            MaterialKind::Water | MaterialKind::DistantWater | MaterialKind::Lava => {
                ShaderOptions { debug_view, ..basic }
            }
            MaterialKind::Sky => ShaderOptions { stars, giant, clouds, ..basic },
            _ => basic,
        };
        Self { kind, options }
    }
}

/// Written out, because the derive would give each material a copy of the uniform.
impl AsBindGroup for SceneMaterial {
    type Data = Self;
    type Param = SRes<SceneBindings>;

    fn label() -> &'static str {
        "scene material"
    }

    fn bind_group_data(&self) -> Self {
        *self
    }

    fn unprepared_bind_group(
        &self,
        _layout: &BindGroupLayout,
        _device: &RenderDevice,
        shared: &mut SystemParamItem<'_, '_, Self::Param>,
        _force_no_bindless: bool,
    ) -> Result<UnpreparedBindGroup, AsBindGroupError> {
        Ok(UnpreparedBindGroup { bindings: shared.resources() })
    }

    fn bind_group_layout_entries(_: &RenderDevice, _: bool) -> Vec<BindGroupLayoutEntry> {
        SceneBindings::layout_entries()
    }
}

impl Material for SceneMaterial {
    fn alpha_mode(&self) -> AlphaMode {
        self.kind.alpha_mode()
    }

    /// Bevy sorts what is transparent by its centre, which says little of a layer of cloud or of an
    /// emitter that serves many falls. So falls are drawn first, then cloud, and then particles.
    fn depth_bias(&self) -> f32 {
        match self.kind {
            MaterialKind::Waterfall | MaterialKind::Lavafall => -1e6,
            MaterialKind::CloudLayer => -5e5,
            _ => 0.0,
        }
    }

    fn enable_prepass() -> bool {
        false
    }

    /// These are drawn after all that is opaque, and are given a copy of the picture so far.
    fn reads_view_transmission_texture(&self) -> bool {
        let is_clear = matches!(self.kind, MaterialKind::Water | MaterialKind::Shimmer);
        is_clear && self.options.quality != Quality::Low
    }

    fn specialize(
        _pipeline: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Self { kind, options } = key.bind_group_data;
        let mut file_name = kind.file_name();
        if descriptor.vertex.shader_defs.contains(&"PREPASS_PIPELINE".into()) {
            // For a shadow map. Bevy's own shader will do for any mesh but a chunk's.
            if kind == MaterialKind::Craft {
                return Ok(());
            }
            (file_name, descriptor.fragment) = ("terrain_shadow.wgsl", None);
        }
        if kind.is_two_sided() {
            descriptor.primitive.cull_mode = None;
        }
        if let (MaterialKind::Shimmer, Some(depth)) = (kind, &mut descriptor.depth_stencil) {
            depth.depth_write_enabled = Some(false);
        }
        let attributes: Vec<_> = (kind.attributes().iter().zip(0..))
            .map(|(attribute, location)| attribute.at_shader_location(location))
            .collect();
        let shader = shader_files::handle(file_name);
        let defs =
            options.shader_defs().chain(kind.is_distant().then_some("DISTANT")).map(Into::into);
        descriptor.label = Some(format!("{SHADERS_FOLDER}/{file_name}").into());
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        descriptor.vertex.shader = shader.clone();
        descriptor.vertex.entry_point = Some("vertex".into());
        descriptor.vertex.shader_defs.extend(defs.clone());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader = shader;
            fragment.entry_point = Some("fragment".into());
            fragment.shader_defs.extend(defs);
        }
        Ok(())
    }
}

/// The one material of each kind that has been used so far.
#[derive(Resource, Default)]
struct SharedMaterials(HashMap<MaterialKind, Handle<SceneMaterial>>);

fn attach_material(
    added: On<Add, MaterialKind>,
    mut commands: Commands,
    kinds: Query<&MaterialKind>,
    options: Res<ShaderOptions>,
    mut shared: ResMut<SharedMaterials>,
    mut materials: ResMut<Assets<SceneMaterial>>,
) -> Result {
    let kind = *kinds.get(added.entity)?;
    let new = || materials.add(SceneMaterial::new(kind, *options));
    let material = shared.0.entry(kind).or_insert_with(new).clone();
    commands
        .entity(added.entity)
        .insert(MeshMaterial3d(material))
        .insert_if(NotShadowCaster, || !kind.casts_shadows());
    Ok(())
}

fn choose_options(
    mut options: ResMut<ShaderOptions>,
    quality: Res<Quality>,
    debug_view: Res<DebugView>,
    look: Res<ActiveLook>,
    world: Option<Res<GeneratedWorld>>,
) {
    let has_lava = world.is_some_and(|world| world.planet().liquid.kind == LiquidKind::Lava);
    options.set_if_neq(ShaderOptions {
        quality: *quality,
        debug_view: *debug_view,
        stars: look.sky.stars > 0.0,
        giant: look.sky.giant > 0.0,
        clouds: look.sky.clouds > 0.0,
        valleys: *quality != Quality::Low || has_lava,
    });
}

fn update_materials(options: Res<ShaderOptions>, mut materials: ResMut<Assets<SceneMaterial>>) {
    if options.is_changed() {
        for (_, material) in materials.iter_mut() {
            *material = SceneMaterial::new(material.kind, *options);
        }
    }
}

/// A new quality changes every material too, so they all take up the new bindings on this frame.
fn create_bindings(
    mut commands: Commands,
    options: Extract<Res<ShaderOptions>>,
    old: Option<Res<SceneBindings>>,
    device: Res<RenderDevice>,
) {
    if old.is_none_or(|old| old.quality != options.quality) {
        commands.insert_resource(SceneBindings::new(&device, options.quality));
    }
}
