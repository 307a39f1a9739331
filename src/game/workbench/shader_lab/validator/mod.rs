//! Watches `shaders/`, and lets an edit through to the renderer only once it has passed a dry run
//! against every pipeline in use. Until then the last good version keeps drawing.

mod changes;
mod dry_run;
mod fault;
mod imports;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, path::Path};

use bevy::{
    prelude::*,
    render::renderer::RenderDevice,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

pub use fault::ShaderFault;

use self::{dry_run::DryRun, imports::ImportGraph};
use crate::{
    formats::unpack,
    game::{
        view::{LiveShaders, PipelineHealth, ShaderFiles, shader_files},
        workbench::files::{DataFolder, FilePoller},
    },
    planet::read_text,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ShaderValidator>().add_systems(Startup, read_folder);
    app.add_systems(Update, (watch_folder, finish_validation, start_validation).chain());
}

/// What `shaders/` holds: by file name, the text or why there is none.
type FolderContents = BTreeMap<String, Result<String, String>>;

/// Decides which of the shader files on disk become the [`LiveShaders`].
#[derive(Resource, Default)]
pub struct ShaderValidator {
    /// What is wrong with the files that are being kept from the renderer.
    pub faults: Vec<ShaderFault>,
    on_disk: FolderContents,
    /// Whether `on_disk` has changed since the last validation started.
    has_new_edits: bool,
    /// How many pipelines the live shaders have been validated against.
    pipelines_checked: usize,
    task: Option<Task<Validation>>,
    /// The imports of every version that has been live.
    past_imports: ImportGraph,
}

/// The result of validating the folder.
struct Validation {
    /// The last good files, with every edit that passed.
    accepted: ShaderFiles,
    faults: Vec<ShaderFault>,
}

impl ShaderValidator {
    /// Whether an edit or a new pipeline has yet to be validated.
    pub fn is_busy(&self, health: &PipelineHealth) -> bool {
        self.task.is_some() || self.has_new_edits || self.pipelines_checked < health.pipelines.len()
    }

    fn record_contents(&mut self, mut contents: FolderContents) {
        // A file that was never there is no fault: the built-in copy stands in for it.
        for name in self.on_disk.keys().filter(|name| shader_files::is_built_in(name)) {
            contents.entry(name.clone()).or_insert_with(|| Err("the file is gone".into()));
        }
        self.has_new_edits |= contents != self.on_disk;
        self.on_disk = contents;
    }

    /// Whether every file on disk can be read, and is the same as in `files`.
    fn is_disk_same_as(&self, files: &ShaderFiles) -> bool {
        let mut on_disk = self.on_disk.iter();
        on_disk.all(|(name, text)| text.as_ref().is_ok_and(|text| files.get(name) == Some(text)))
    }
}

fn read_folder(mut validator: ResMut<ShaderValidator>, data: Res<DataFolder>) {
    validator.record_contents(read_shaders(&data.0));
}

fn watch_folder(
    mut validator: ResMut<ShaderValidator>,
    data: Res<DataFolder>,
    mut poller: FilePoller<FolderContents>,
) {
    let prepare = || {
        let data = data.0.clone();
        move || read_shaders(&data)
    };
    if let Some(contents) = poller.poll(prepare) {
        validator.record_contents(contents);
    }
}

fn read_shaders(data: &Path) -> FolderContents {
    let files = unpack::shader_files(data).into_iter();
    files.map(|(name, path)| (name, read_shader(&path))).collect()
}

fn read_shader(path: &Path) -> Result<String, String> {
    let text = shader_files::normalise(&read_text(path).map_err(|error| error.to_string())?);
    if text.trim().is_empty() { Err("the file is empty".into()) } else { Ok(text) }
}

fn start_validation(
    mut validator: ResMut<ShaderValidator>,
    live: Res<LiveShaders>,
    health: Res<PipelineHealth>,
    assets: Res<Assets<Shader>>,
    device: Res<RenderDevice>,
) {
    if validator.task.is_some() || health.pipelines.is_empty() || !validator.is_busy(&health) {
        return;
    }
    let has_new_pipelines = validator.pipelines_checked < health.pipelines.len();
    validator.pipelines_checked = health.pipelines.len();
    validator.has_new_edits = false;
    let built_in = shader_files::built_in();
    let is_live_edited = live.0 != built_in;
    if !is_live_edited && validator.is_disk_same_as(&built_in) {
        validator.faults.clear();
        return;
    }
    let dry_run = DryRun::new(&device, &health.pipelines, &assets, validator.past_imports.clone());
    let (live, on_disk) = (live.0.clone(), validator.on_disk.clone());
    // Not the compute pool, where it would wait behind the chunks.
    validator.task = Some(IoTaskPool::get().spawn(async move {
        // A new pipeline may use lines that no other did, such as those for another quality.
        let is_live_broken =
            has_new_pipelines && is_live_edited && dry_run.check(&built_in, &live).is_err();
        validate(&dry_run, if is_live_broken { built_in } else { live }, on_disk)
    }));
}

/// Tries the edits all together, since they may need each other, and failing that one at a time.
fn validate(dry_run: &DryRun, mut good: ShaderFiles, on_disk: FolderContents) -> Validation {
    let (mut edited, mut faults) = (good.clone(), Vec::new());
    edited.retain(|name, _| shader_files::is_built_in(name) || on_disk.contains_key(name));
    for (name, text) in on_disk {
        match text {
            Ok(text) => drop(edited.insert(name, text)),
            Err(problem) => faults.push(ShaderFault::new(&name, "", 0, problem)),
        }
    }
    let Err(joint_fault) = dry_run.check(&good, &edited) else {
        return Validation { accepted: edited, faults };
    };
    edited.retain(|name, text| good.get(name) != Some(text));
    let single_faults =
        if edited.len() > 1 { accept_one_by_one(dry_run, &mut good, edited) } else { Vec::new() };
    if joint_fault.is_guess && !single_faults.is_empty() {
        faults.extend(single_faults);
    } else {
        faults.push(joint_fault);
    }
    Validation { accepted: good, faults }
}

/// Moves each of `edited` that passes into `good`, and returns the faults of the rest.
fn accept_one_by_one(
    dry_run: &DryRun,
    good: &mut ShaderFiles,
    edited: ShaderFiles,
) -> Vec<ShaderFault> {
    let mut faults = Vec::new();
    for (name, text) in edited {
        let mut candidate = good.clone();
        candidate.insert(name, text);
        match dry_run.check(good, &candidate) {
            Ok(()) => *good = candidate,
            Err(fault) => faults.push(fault),
        }
    }
    faults
}

fn finish_validation(mut validator: ResMut<ShaderValidator>, mut live: ResMut<LiveShaders>) {
    let Some(validation) = validator.task.as_mut().and_then(check_ready) else { return };
    validator.past_imports.add_files(&live.0);
    live.set_if_neq(LiveShaders(validation.accepted));
    (validator.task, validator.faults) = (None, validation.faults);
}
