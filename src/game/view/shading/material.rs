//! The material that draws the scene. Give a mesh a [`MaterialKind`], and it is drawn by that
//! kind's shader file, with the bindings that all of them share.
//!
//! A material with data of its own extends this one: see [`extension_plugin`].

use bevy::{
    ecs::system::{SystemParamItem, lifetimeless::SRes},
    light::NotShadowCaster,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{ExtendedMaterial, MaterialExtension, MaterialPipeline, MaterialPipelineKey},
    platform::collections::HashMap,
    prelude::*,
    render::{
        render_resource::{
            AsBindGroup, AsBindGroupError, BindGroupLayout, BindGroupLayoutEntry,
            RenderPipelineDescriptor, SpecializedMeshPipelineError, UnpreparedBindGroup,
        },
        renderer::RenderDevice,
    },
};

use super::{
    MaterialKind, SceneBindings,
    options::{ShaderOptions, choose_options},
    shader_files,
};
use crate::{formats::unpack::SHADERS_FOLDER, game::view::Quality};

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<SceneMaterial>::default()).add_observer(attach_material);
    app.init_resource::<SharedMaterials>();
    app.add_systems(Update, update_materials.after(choose_options));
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

/// A shader and its options, which is all that it takes to pick a pipeline.
#[derive(Asset, TypePath, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SceneMaterial {
    kind: MaterialKind,
    options: ShaderOptions,
}

impl SceneMaterial {
    pub fn new(kind: MaterialKind, all: ShaderOptions) -> Self {
        Self { kind, options: all.read_by(kind) }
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
    /// emitter that serves many falls. So the order is shorelines, falls, cloud, and then particles.
    fn depth_bias(&self) -> f32 {
        match self.kind {
            MaterialKind::WaterShoreline | MaterialKind::LavaShoreline => -2e6,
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
        let (mut file_name, mut own_shader) = (kind.file_name(), options.own_shader(kind));
        if descriptor.vertex.shader_defs.contains(&"PREPASS_PIPELINE".into()) {
            // For a shadow map. Bevy's own shader will do for any mesh but a chunk's.
            if kind == MaterialKind::Craft {
                return Ok(());
            }
            (file_name, own_shader, descriptor.fragment) = ("terrain_shadow.wgsl", None, None);
        }
        if kind.is_two_sided() {
            descriptor.primitive.cull_mode = None;
        }
        if let (MaterialKind::Shimmer, Some(depth)) = (kind, &mut descriptor.depth_stencil) {
            depth.depth_write_enabled = Some(false);
        }
        if let Some(depth) = descriptor.depth_stencil.as_mut().filter(|_| kind.is_shoreline()) {
            // It lies on the very triangles of the land.
            (depth.bias.constant, depth.bias.slope_scale) = (64, 0.5);
        }
        let attributes: Vec<_> = (kind.attributes().iter().zip(0..))
            .map(|(attribute, location)| attribute.at_shader_location(location))
            .collect();
        let shader = own_shader.unwrap_or_else(|| shader_files::handle(file_name));
        let defs = options.shader_defs(kind).into_iter().map(Into::into);
        // The shader lab goes by the label, which names the usual file even for a planet's own.
        descriptor.label = Some(format!("{SHADERS_FOLDER}/{file_name}").into());
        descriptor.vertex.buffers = vec![layout.0.get_layout(&attributes)?];
        descriptor.vertex.shader = shader.clone();
        descriptor.vertex.entry_point = Some("vertex".into());
        descriptor.vertex.shader_defs.extend(defs.clone());
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader = shader;
            fragment.entry_point = Some("fragment".into());
            fragment.shader_defs.extend(defs);
            if options.unshaded.is_some() {
                fragment.shader = shader_files::handle("unshaded.wgsl");
                descriptor.label = Some("unshaded".into());
            }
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

fn update_materials(options: Res<ShaderOptions>, mut materials: ResMut<Assets<SceneMaterial>>) {
    if options.is_changed() {
        for (_, material) in materials.iter_mut() {
            *material = SceneMaterial::new(material.kind, *options);
        }
    }
}
