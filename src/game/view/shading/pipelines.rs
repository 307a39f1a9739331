//! Carries news of the render pipelines to the main world. Bevy only logs a broken shader, and
//! quits on a pipeline that does not match its bindings.

use bevy::{
    platform::collections::HashSet,
    prelude::*,
    render::{
        ExtractSchedule, MainWorld, Render, RenderApp, RenderSystems,
        error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy},
        extract_resource::{ExtractResource, ExtractResourcePlugin},
        render_resource::{
            CachedPipeline, CachedPipelineState, CachedRenderPipelineId, PipelineCache,
            PipelineDescriptor, RenderPipelineDescriptor,
        },
    },
    shader::ShaderCacheError,
};

use super::{ShaderOptions, WarmUp, WarmingUp};
use crate::{formats::unpack::SHADERS_FOLDER, game::view::visibility};

/// One pipeline may be asked for only once another is ready, so a warm-up ends after this many
/// frames in a row on which none compiles.
const WARM_UP_FRAMES: u32 = 4;

pub fn plugin(app: &mut App) {
    app.init_resource::<PipelineHealth>().insert_resource(RenderErrorHandler(note_device_error));
    app.add_systems(First, forget_device_error.run_if(on_message::<AssetEvent<Shader>>));
    app.init_resource::<AwaitsNewPipelines>()
        .add_systems(First, (time_warm_up, show_specks).chain());
    app.add_plugins(ExtractResourcePlugin::<AwaitsNewPipelines>::default());
    app.sub_app_mut(RenderApp)
        .add_systems(ExtractSchedule, report_pipelines)
        .add_systems(Render, await_pipelines.in_set(RenderSystems::Prepare));
}

/// The state of the render pipelines, as of the last frame.
#[derive(Resource, Default)]
pub struct PipelineHealth {
    /// Whether any pipeline is not yet ready. What it would draw is left out meanwhile.
    pub is_compiling: bool,
    /// Those made from `shaders/` so far.
    pub pipelines: Vec<RenderPipelineDescriptor>,
    /// The label of every pipeline so far, the engine's too, in the order that they were asked for.
    pub labels: Vec<String>,
    shader_fault: Option<String>,
    device_error: Option<String>,
}

/// Whether a frame waits for pipelines that have never drawn, as when a planet takes another shader.
#[derive(Resource, ExtractResource, Clone, Default)]
pub struct AwaitsNewPipelines(pub bool);

impl PipelineHealth {
    pub fn fault(&self) -> Option<&str> {
        self.shader_fault.as_deref().or(self.device_error.as_deref())
    }
}

fn note_device_error(
    error: &RenderError,
    main: &mut World,
    _render: &mut World,
) -> RenderErrorPolicy {
    main.resource_mut::<PipelineHealth>()
        .device_error
        .get_or_insert_with(|| error.description.clone());
    if error.ty == ErrorType::Validation {
        return RenderErrorPolicy::Ignore;
    }
    main.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}

fn forget_device_error(mut health: ResMut<PipelineHealth>) {
    health.device_error = None;
}

fn time_warm_up(
    mut warming_up: ResMut<WarmingUp>,
    options: Res<ShaderOptions>,
    health: Res<PipelineHealth>,
    mut frames_left: Local<u32>,
) {
    let is_compiling = health.is_compiling && health.fault().is_none();
    let starts_over = options.is_changed() || (warming_up.0 && is_compiling);
    *frames_left = if starts_over { WARM_UP_FRAMES } else { frames_left.saturating_sub(1) };
    warming_up.0 = *frames_left > 0;
}

/// Each costs a change of pipeline, and water's a copy of the whole picture.
fn show_specks(mut specks: Query<&mut Visibility, With<WarmUp>>, warming_up: Res<WarmingUp>) {
    for mut shown in &mut specks {
        shown.set_if_neq(visibility(warming_up.0));
    }
}

fn label(pipeline: &CachedPipeline) -> String {
    let label = match &pipeline.descriptor {
        PipelineDescriptor::RenderPipelineDescriptor(descriptor) => &descriptor.label,
        PipelineDescriptor::ComputePipelineDescriptor(descriptor) => &descriptor.label,
    };
    label.as_deref().unwrap_or("unnamed").into()
}

/// The pipeline's descriptor, if it is made from one of this game's shaders.
fn our_descriptor(pipeline: &CachedPipeline) -> Option<&RenderPipelineDescriptor> {
    let PipelineDescriptor::RenderPipelineDescriptor(descriptor) = &pipeline.descriptor else {
        return None;
    };
    descriptor.label.as_ref()?.starts_with(SHADERS_FOLDER).then_some(descriptor)
}

fn report_pipelines(cache: Res<PipelineCache>, mut main: ResMut<MainWorld>) {
    let mut health = main.resource_mut::<PipelineHealth>();
    let known = health.pipelines.len();
    health.pipelines.extend(cache.pipelines().filter_map(our_descriptor).skip(known).cloned());
    let labelled = health.labels.len();
    health.labels.extend(cache.pipelines().skip(labelled).map(label));
    health.is_compiling = cache.waiting_pipelines().next().is_some();
    health.shader_fault = cache.pipelines().find_map(|pipeline| match &pipeline.state {
        CachedPipelineState::Err(
            error @ (ShaderCacheError::ProcessShaderError(_)
            | ShaderCacheError::CreateShaderModule(_)),
        ) => Some(error.to_string()),
        _ => None,
    });
}

/// Bevy draws nothing with a pipeline while its shader compiles. One late frame is better than several
/// with no land in them.
fn await_pipelines(
    mut cache: ResMut<PipelineCache>,
    awaits_new: Res<AwaitsNewPipelines>,
    mut has_drawn: Local<HashSet<usize>>,
) {
    cache.process_queue();
    let mut awaited = Vec::new();
    for (id, pipeline) in
        cache.pipelines().enumerate().filter(|(_, pipeline)| our_descriptor(pipeline).is_some())
    {
        match pipeline.state {
            CachedPipelineState::Ok(_) => drop(has_drawn.insert(id)),
            _ if awaits_new.0 || has_drawn.contains(&id) => awaited.push(id),
            _ => {}
        }
    }
    for id in awaited {
        cache.block_on_render_pipeline(CachedRenderPipelineId::new(id));
    }
}
