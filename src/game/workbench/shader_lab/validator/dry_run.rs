//! Compiles shaders as Bevy would, and builds real pipelines from them that never draw. So whatever
//! would fail in the renderer fails here first.

use std::{
    borrow::Cow,
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
};

use bevy::{
    prelude::*,
    render::{render_resource::RenderPipelineDescriptor, renderer::RenderDevice},
    shader::ShaderDefVal,
    tasks::block_on,
};
use naga_oil::compose::{Composer, ComposerError, NagaModuleDescriptor, ShaderDefValue};
use wgpu::naga::{Module, valid::Capabilities};

use super::{
    changes::Changes,
    fault::{self, ShaderFault},
    imports::{self, ImportGraph, Modules, imported_by, module_name},
};
use crate::{
    formats::unpack::SHADERS_FOLDER,
    game::view::{ShaderFiles, UserSliders, shader_files},
};

/// A snapshot of what the renderer compiles shaders against, for use on another thread.
pub struct DryRun {
    device: RenderDevice,
    pipelines: Vec<RenderPipelineDescriptor>,
    /// The modules that Bevy and its plugins supply.
    engine_modules: Modules,
    past_imports: ImportGraph,
}

impl DryRun {
    pub fn new(
        device: &RenderDevice,
        pipelines: &[RenderPipelineDescriptor],
        assets: &Assets<Shader>,
        past_imports: ImportGraph,
    ) -> Self {
        let engine_modules = assets
            .iter()
            .filter(|(_, shader)| !shader.path.starts_with(SHADERS_FOLDER))
            .map(|(_, shader)| (module_name(shader), shader.clone()))
            .collect();
        Self { device: device.clone(), pipelines: pipelines.to_vec(), engine_modules, past_imports }
    }

    /// Tries whatever in `edited` differs from `good`, or imports something that does.
    pub fn check(&self, good: &ShaderFiles, edited: &ShaderFiles) -> Result<(), ShaderFault> {
        let changes = Changes { good, edited };
        let first_changed = changes.files().next();
        let result = catch_unwind(AssertUnwindSafe(|| self.check_changes(changes)));
        let result = result.unwrap_or_else(|_| {
            let message = "the shader compiler crashed on this".into();
            Err(changes.blame(first_changed.unwrap_or_default(), message))
        });
        result.map_err(|mut fault| {
            if let Some(cause) = first_changed.filter(|_| !changes.affect(&fault.file)) {
                fault.message += &format!(", since {cause} changed");
            }
            fault
        })
    }

    fn check_changes(&self, changes: Changes<'_>) -> Result<(), ShaderFault> {
        let files = changes.edited;
        UserSliders::declared_in(files)
            .map_err(|(file, at, problem)| ShaderFault::new(file, &files[file], at, problem))?;
        let modules = imports::link(self.engine_modules.clone(), changes, &self.past_imports)?;
        let mut graph = ImportGraph::default();
        graph.add_files(files);
        let mut composer = Composer::default().with_capabilities(Capabilities::all());
        for pipeline in &self.pipelines {
            let is_its_file = |file: &&String| shader_files::handle(file) == pipeline.vertex.shader;
            let Some(file) = files.keys().find(is_its_file) else { continue };
            let Some(suspect) = first_change_under(file, changes, &graph) else { continue };
            let shader = shader_files::shader(file, &files[file]);
            let module = compose(&mut composer, &modules, &shader, self.shader_defs(pipeline))
                .map_err(|error| {
                    ShaderFault::from_compiler(&error, &composer, files)
                        .unwrap_or_else(|| changes.blame(suspect, fault::describe(&error)))
                })?;
            self.build(pipeline, module).map_err(|message| changes.blame(suspect, message))?;
        }
        Ok(())
    }

    /// Both stages are in one file, so one module with the shader defs of both serves.
    fn shader_defs(&self, pipeline: &RenderPipelineDescriptor) -> HashMap<String, ShaderDefValue> {
        let buffers = self.device.limits().max_storage_buffers_per_shader_stage;
        let global = ShaderDefVal::UInt("AVAILABLE_STORAGE_BUFFER_BINDINGS".into(), buffers);
        let fragment = pipeline.fragment.iter().flat_map(|stage| &stage.shader_defs);
        let all = pipeline.vertex.shader_defs.iter().chain(fragment).cloned().chain([global]);
        all.map(|def| match def {
            ShaderDefVal::Bool(name, value) => (name, ShaderDefValue::Bool(value)),
            ShaderDefVal::Int(name, value) => (name, ShaderDefValue::Int(value)),
            ShaderDefVal::UInt(name, value) => (name, ShaderDefValue::UInt(value)),
        })
        .collect()
    }

    /// Builds `pipeline` with `module` for its shader, and returns the device's first complaint.
    fn build(&self, pipeline: &RenderPipelineDescriptor, module: Module) -> Result<(), String> {
        let device = self.device.wgpu_device();
        let scopes = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
            .map(|kind| device.push_error_scope(kind));
        create_pipeline(device, pipeline, module);
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| block_on(scope.pop())).collect();
        errors.first().map_or(Ok(()), |error| Err(describe_device_error(error)))
    }
}

/// The first changed file among `file` and everything that it imports.
fn first_change_under<'a>(
    file: &str,
    changes: Changes<'a>,
    graph: &ImportGraph,
) -> Option<&'a str> {
    let module_of = |file: &str| module_name(&shader_files::shader(file, &changes.edited[file]));
    let dependencies = graph.dependencies(&module_of(file));
    changes.files().find(|&other| other == file || dependencies.contains(module_of(other).as_str()))
}

fn compose(
    composer: &mut Composer,
    modules: &Modules,
    shader: &Shader,
    shader_defs: HashMap<String, ShaderDefValue>,
) -> Result<Module, Box<ComposerError>> {
    add_imports(composer, modules, shader)?;
    Ok(composer.make_naga_module(NagaModuleDescriptor { shader_defs, ..shader.into() })?)
}

fn add_imports(
    composer: &mut Composer,
    modules: &Modules,
    shader: &Shader,
) -> Result<(), Box<ComposerError>> {
    for module in imported_by(shader).filter_map(|name| modules.get(&name)) {
        if !composer.contains_module(&module_name(module)) {
            add_imports(composer, modules, module)?;
            composer.add_composable_module(module.into())?;
        }
    }
    Ok(())
}

/// Errors go to the device's error scopes.
fn create_pipeline(device: &wgpu::Device, pipeline: &RenderPipelineDescriptor, module: Module) {
    let source = wgpu::ShaderSource::Naga(Cow::Owned(module));
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let buffers = pipeline.vertex.buffers.iter().map(|buffer| wgpu::VertexBufferLayout {
        array_stride: buffer.array_stride,
        step_mode: buffer.step_mode,
        attributes: &buffer.attributes,
    });
    _ = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: pipeline.label.as_deref(),
        layout: Some(&create_layout(device, pipeline)),
        vertex: wgpu::VertexState {
            module,
            entry_point: pipeline.vertex.entry_point.as_deref(),
            buffers: &buffers.collect::<Vec<_>>(),
            compilation_options: default(),
        },
        fragment: pipeline.fragment.as_ref().map(|stage| wgpu::FragmentState {
            module,
            entry_point: stage.entry_point.as_deref(),
            targets: &stage.targets,
            compilation_options: default(),
        }),
        primitive: pipeline.primitive,
        depth_stencil: pipeline.depth_stencil.clone(),
        multisample: pipeline.multisample,
        multiview_mask: None,
        cache: None,
    });
}

fn create_layout(
    device: &wgpu::Device,
    pipeline: &RenderPipelineDescriptor,
) -> wgpu::PipelineLayout {
    let create_group = |entries| {
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
    };
    let groups: Vec<_> = pipeline.layout.iter().map(|group| create_group(&group.entries)).collect();
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
        immediate_size: pipeline.immediate_size,
    })
}

/// The error's causes on one line, without its first lines, which only say which call it was.
fn describe_device_error(error: &wgpu::Error) -> String {
    let text = error.to_string();
    let causes = text.lines().map(str::trim).skip_while(|line| !line.starts_with("In ")).skip(1);
    let causes = causes.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(": ");
    if causes.is_empty() { text } else { causes }
}
