//! Compiles shaders as Bevy would, and builds real pipelines from them that never draw. So whatever
//! would fail in the renderer fails here first.

use std::{
    borrow::Cow,
    panic::{AssertUnwindSafe, catch_unwind},
};

use bevy::{
    prelude::*,
    render::{render_resource::RenderPipelineDescriptor, renderer::RenderDevice},
    shader::ShaderDefVal,
    tasks::block_on,
};
use naga_oil::compose::ShaderDefValue;
use wgpu::naga::Module;

use super::{
    changes::Changes,
    compiler::{Compiler, ShaderDefs},
    fault::ShaderFault,
    imports::{ImportGraph, Modules, module_name},
};
use crate::{
    formats::unpack::SHADERS_FOLDER,
    game::view::{MaterialKind, OwnShader, ShaderFiles, shader_files},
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

    pub fn compiler<'a>(&self, changes: Changes<'a>) -> Result<Compiler<'a>, ShaderFault> {
        Compiler::new(changes, &self.engine_modules, &self.past_imports)
    }

    /// Tries whatever in `edited` differs from `good`, or imports something that does.
    pub fn check(&self, good: &ShaderFiles, edited: &ShaderFiles) -> Result<(), ShaderFault> {
        self.check_uses(Changes { good, edited }, self.uses(edited))
    }

    /// Each pipeline that is made from one of `files`, with that file's name.
    pub fn uses<'a>(
        &'a self,
        files: &'a ShaderFiles,
    ) -> impl Iterator<Item = (&'a str, &'a RenderPipelineDescriptor)> {
        self.pipelines.iter().filter_map(|pipeline| {
            let is_its_file = |file: &&String| shader_files::handle(file) == pipeline.vertex.shader;
            Some((files.keys().find(is_its_file)?.as_str(), pipeline))
        })
    }

    /// Whether any pipeline is made from this file, so that [`Self::check`] covers it.
    pub fn is_in_use(&self, file: &str) -> bool {
        self.pipelines.iter().any(|pipeline| pipeline.vertex.shader == shader_files::handle(file))
    }

    /// Tries one of `files` in every pipeline of its role. Returns whether there are any yet.
    pub fn check_own(&self, own: &OwnShader, files: &ShaderFiles) -> Result<bool, ShaderFault> {
        let kinds = MaterialKind::ALL.into_iter().filter(|kind| kind.role() == Some(own.role));
        let kinds: Vec<_> = kinds.collect();
        let pipelines =
            self.pipelines.iter().filter(|it| kinds.iter().any(|&kind| draws(it, kind)));
        let mut without = files.clone();
        without.remove(&own.file);
        let uses = pipelines.clone().map(|pipeline| (own.file.as_str(), pipeline));
        self.check_uses(Changes { good: &without, edited: files }, uses)?;
        Ok(pipelines.count() > 0)
    }

    /// Each of `uses` is a file, and a pipeline to try it in.
    fn check_uses<'a>(
        &self,
        changes: Changes<'_>,
        uses: impl Iterator<Item = (&'a str, &'a RenderPipelineDescriptor)>,
    ) -> Result<(), ShaderFault> {
        let check = AssertUnwindSafe(|| {
            let mut compiler = self.compiler(changes)?;
            for (file, pipeline) in uses {
                let Some(suspect) = compiler.first_change_under(file) else { continue };
                let module = compiler.compile(file, &self.shader_defs(pipeline), suspect)?;
                self.build(pipeline, module).map_err(|message| changes.blame(suspect, message))?;
            }
            Ok(())
        });
        catch_unwind(check).unwrap_or_else(|_| {
            let first_changed = changes.files().next().unwrap_or_default();
            Err(changes.blame(first_changed, "the shader compiler crashed on this".into()))
        })
    }

    /// The shader defs of the latest pipeline that draws `kind`, or else of any but a shadow's.
    pub fn defs_like(&self, kind: MaterialKind) -> Option<ShaderDefs> {
        let seen = self
            .pipelines
            .iter()
            .filter(|pipeline| MaterialKind::ALL.iter().any(|&kind| draws(pipeline, kind)));
        Some(self.shader_defs(seen.max_by_key(|pipeline| draws(pipeline, kind))?))
    }

    /// Both stages are in one file, so one module with the shader defs of both serves.
    pub fn shader_defs(&self, pipeline: &RenderPipelineDescriptor) -> ShaderDefs {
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

fn draws(pipeline: &RenderPipelineDescriptor, kind: MaterialKind) -> bool {
    let file = pipeline.label.as_deref().and_then(|label| label.rsplit('/').next());
    file == Some(kind.file_name())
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
