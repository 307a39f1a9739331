//! Puts the interface over a scene that was drawn at another scale.
//!
//! egui gets a camera of its own, and draws on a clear texture. One pass then enlarges the scene and lays
//! that texture over it. Bevy's usual route would go over the whole screen twice.

use bevy::{
    asset::uuid_handle,
    core_pipeline::FullscreenShader,
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        camera::CameraRenderGraph,
        extract_component::{ExtractComponent, ExtractComponentPlugin},
        render_asset::RenderAssets,
        render_resource::{
            binding_types::{sampler, texture_2d},
            *,
        },
        renderer::{RenderContext, ViewQuery},
        texture::GpuImage,
        view::ViewTarget,
    },
};
use bevy_egui::render::{egui_pass, prepare_egui_pass};

use crate::game::view::{Canvas, ScannerCamera, ViewSystems};

const SHADER: Handle<Shader> = uuid_handle!("7d3f0c52-91b4-4e6a-8a57-2c1e64b09f38");

pub fn plugin(app: &mut App) {
    let shader = Shader::from_wgsl(include_str!("compositing.wgsl"), "compositing.wgsl");
    _ = app.world_mut().resource_mut::<Assets<Shader>>().insert(&SHADER, shader);
    app.add_plugins(ExtractComponentPlugin::<SceneBehind>::default());
    app.add_systems(Update, keep_scanner.after(ViewSystems::Describe));
    let mut passes = Schedule::new(InterfacePasses);
    passes.set_executor(SingleThreadedExecutor::new());
    passes.add_systems((prepare_egui_pass, clear, egui_pass, composite).chain_ignore_deferred());
    app.sub_app_mut(RenderApp)
        .add_schedule(passes)
        .add_systems(Render, prepare_pipeline.in_set(RenderSystems::Prepare));
}

/// The camera that egui needs if the scene is not drawn straight to the screen.
pub fn interface_camera(canvas: &Canvas) -> Option<impl Bundle> {
    Some((
        (Name::new("Interface camera"), SceneBehind(canvas.scaled_scene.clone()?)),
        (Camera2d, CameraRenderGraph::new(InterfacePasses), canvas.screen_target(), Msaa::Off),
        Camera { order: 2, clear_color: Color::NONE.into(), ..default() },
    ))
}

/// All that the interface's camera runs.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct InterfacePasses;

/// On the interface's camera: the picture of the scene.
#[derive(Component, ExtractComponent, Clone)]
struct SceneBehind(Handle<Image>);

/// On the same in the render world. It is made once the screen's format is known.
#[derive(Component)]
struct CompositePipeline(CachedRenderPipelineId);

/// While the scanner's camera is on, that clears the texture.
fn keep_scanner(
    mut camera: Single<&mut Camera, With<SceneBehind>>,
    scanner: Single<&Camera, (With<ScannerCamera>, Without<SceneBehind>)>,
) {
    camera.clear_color =
        if scanner.is_active { ClearColorConfig::None } else { Color::NONE.into() };
}

fn bind_group_layout() -> BindGroupLayoutDescriptor {
    let texture = texture_2d(TextureSampleType::Float { filterable: true });
    let entries = (texture, sampler(SamplerBindingType::Filtering), texture);
    let entries = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries);
    BindGroupLayoutDescriptor::new("composite", &entries)
}

fn prepare_pipeline(
    mut commands: Commands,
    view: Single<(Entity, &ViewTarget, Has<CompositePipeline>), With<SceneBehind>>,
    mut cache: ResMut<PipelineCache>,
    full_screen: Res<FullscreenShader>,
) {
    let (entity, target, has_pipeline) = *view;
    let Some(format) = target.out_texture_view_format().filter(|_| !has_pipeline) else { return };
    let pipeline = cache.queue_render_pipeline(RenderPipelineDescriptor {
        label: Some("composite".into()),
        layout: vec![bind_group_layout()],
        vertex: full_screen.to_vertex_state(),
        fragment: Some(FragmentState {
            shader: SHADER,
            targets: vec![Some(format.into())],
            ..default()
        }),
        ..default()
    });
    cache.block_on_render_pipeline(pipeline);
    commands.entity(entity).insert(CompositePipeline(pipeline));
}

/// The first pass on a texture clears it, and egui makes none on a frame that it has not laid out.
fn clear(view: ViewQuery<&ViewTarget>, mut context: RenderContext) {
    context.command_encoder().begin_render_pass(&RenderPassDescriptor {
        color_attachments: &[Some(view.into_inner().get_unsampled_color_attachment())],
        ..default()
    });
}

fn composite(
    view: ViewQuery<(&ViewTarget, &SceneBehind, &CompositePipeline)>,
    cache: Res<PipelineCache>,
    images: Res<RenderAssets<GpuImage>>,
    mut context: RenderContext,
) {
    let (target, scene, pipeline) = view.into_inner();
    let Some(screen) = target.out_texture_color_attachment(Some(LinearRgba::BLACK)) else { return };
    let device = context.render_device().clone();
    let mut pass = context.command_encoder().begin_render_pass(&RenderPassDescriptor {
        label: Some("composite"),
        color_attachments: &[Some(screen)],
        ..default()
    });
    if let Some((scene, pipeline)) = images.get(&scene.0).zip(cache.get_render_pipeline(pipeline.0))
    {
        let format = Some(TextureFormat::Rgba8Unorm);
        let bytes = scene.texture.create_view(&TextureViewDescriptor { format, ..default() });
        let entries = (&bytes, &scene.sampler, target.main_texture_view());
        let layout = cache.get_bind_group_layout(&bind_group_layout());
        let group = device.create_bind_group(None, &layout, &BindGroupEntries::sequential(entries));
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}
