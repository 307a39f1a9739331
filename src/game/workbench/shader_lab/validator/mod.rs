//! Watches `shaders/` and the editor, and lets an edit through to the renderer only once it has passed
//! a dry run against every pipeline in use. Until then the last good version keeps drawing.

mod changes;
mod compiler;
mod dry_run;
mod explain;
mod fault;
mod hints;
mod imports;
#[cfg(test)]
mod translation;
mod variants;
mod verdict;

use std::{collections::BTreeSet, path::Path};

use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    render::renderer::RenderDevice,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

pub use fault::ShaderFault;

use self::{
    dry_run::DryRun,
    imports::ImportGraph,
    verdict::{FolderContents, Verdict, validate},
};
use crate::{
    formats::{shader_draft::normalise, unpack},
    game::{
        sim::Destination,
        view::{
            LiveShaders, OwnShader, PipelineHealth, ShaderFiles, ShaderRole, ViewSystems,
            shader_files,
        },
        workbench::files::{DataFolder, FilePoller},
    },
    planet::read_text,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ShaderValidator>().add_systems(Startup, read_folder);
    let systems = (watch_folder, note_own_shaders, finish_validation, start_validation);
    app.add_systems(Update, systems.chain().before(ViewSystems::Prepare));
}

/// Decides which of the shader files, on disk or in the editor, become the [`LiveShaders`].
#[derive(Resource, Default)]
pub struct ShaderValidator {
    /// What is wrong with the files that are being kept from the renderer.
    pub faults: Vec<ShaderFault>,
    /// What is wrong with the live ones, in variants that are not in use.
    pub variant_faults: Vec<ShaderFault>,
    on_disk: FolderContents,
    /// Texts from the editor, which stand in for their files.
    unsaved: ShaderFiles,
    /// The shaders that the planet names.
    wanted: BTreeSet<OwnShader>,
    /// Whether any of those three has changed since the last validation started.
    has_new_edits: bool,
    /// Whether only the built-in shaders may draw.
    holds_back_edits: bool,
    /// How many pipelines the live shaders have been validated against.
    pipelines_checked: usize,
    task: Option<Task<Verdict>>,
    variants_task: Option<Task<Vec<ShaderFault>>>,
    /// The imports of every version that has been live.
    past_imports: ImportGraph,
}

/// What a dry run is made from.
#[derive(SystemParam)]
struct Renderer<'w> {
    health: Res<'w, PipelineHealth>,
    assets: Res<'w, Assets<Shader>>,
    device: Res<'w, RenderDevice>,
}

impl Renderer<'_> {
    fn dry_run(&self, past_imports: &ImportGraph) -> DryRun {
        DryRun::new(&self.device, &self.health.pipelines, &self.assets, past_imports.clone())
    }
}

impl ShaderValidator {
    /// Whether an edit or a new pipeline has yet to be validated.
    pub fn is_busy(&self, health: &PipelineHealth) -> bool {
        self.task.is_some() || self.has_new_edits || self.pipelines_checked < health.pipelines.len()
    }

    /// Whether every shader that the planet names is drawing.
    pub fn has_approved_all(&self, live: &LiveShaders) -> bool {
        self.wanted.is_subset(&live.approved)
    }

    pub fn is_checking_variants(&self) -> bool {
        self.variants_task.is_some()
    }

    /// What the file holds, if there is one that can be read.
    pub fn text_on_disk(&self, file: &str) -> Option<&str> {
        self.on_disk.get(file)?.as_deref().ok()
    }

    pub fn files_on_disk(&self) -> impl Iterator<Item = &String> {
        self.on_disk.keys()
    }

    pub fn set_unsaved(&mut self, unsaved: ShaderFiles) {
        self.has_new_edits |= unsaved != self.unsaved;
        self.unsaved = unsaved;
    }

    pub fn hold_back_edits(&mut self, holds_back: bool) {
        (self.holds_back_edits, self.has_new_edits) = (holds_back, true);
    }

    /// Reads the folder now, for a file that has just been written.
    pub fn read_folder(&mut self, data: &Path) {
        self.record_contents(read_shaders(data));
    }

    fn record_contents(&mut self, mut contents: FolderContents) {
        // A file that was never there is no fault: the built-in copy stands in for it.
        for name in self.on_disk.keys().filter(|name| shader_files::is_built_in(name)) {
            contents.entry(name.clone()).or_insert_with(|| Err("the file is gone".into()));
        }
        self.has_new_edits |= contents != self.on_disk;
        self.on_disk = contents;
    }

    /// What is to be validated. A built-in file that is neither on disk nor in the editor is itself.
    fn contents(&self) -> FolderContents {
        let built_in = shader_files::built_in().into_iter().map(|(name, text)| (name, Ok(text)));
        let unsaved = self.unsaved.clone().into_iter().map(|(name, text)| (name, Ok(text)));
        built_in.chain(self.on_disk.clone()).chain(unsaved).collect()
    }

    /// Whether nothing has been edited, added or lost.
    fn is_pristine(&self) -> bool {
        let built_in = shader_files::built_in().into_iter().map(|(name, text)| (name, Ok(text)));
        self.contents().into_iter().eq(built_in)
    }
}

fn read_folder(mut validator: ResMut<ShaderValidator>, data: Res<DataFolder>) {
    validator.read_folder(&data.0);
}

fn watch_folder(
    mut validator: ResMut<ShaderValidator>,
    data: Res<DataFolder>,
    mut poller: FilePoller<(FolderContents, FolderContents)>,
) {
    let prepare = || {
        let (data, known) = (data.0.clone(), validator.on_disk.clone());
        move || (known, read_shaders(&data))
    };
    // A reading that was overtaken by a save would put the old text back.
    if let Some((_, found)) = poller.poll(prepare).filter(|(known, _)| *known == validator.on_disk)
    {
        validator.record_contents(found);
    }
}

fn read_shaders(data: &Path) -> FolderContents {
    let files = unpack::shader_files(data).into_iter();
    files.map(|(name, path)| (name, read_shader(&path))).collect()
}

fn read_shader(path: &Path) -> Result<String, String> {
    let text = normalise(&read_text(path).map_err(|error| error.to_string())?);
    if text.trim().is_empty() { Err("the file is empty".into()) } else { Ok(text) }
}

fn note_own_shaders(mut validator: ResMut<ShaderValidator>, destination: Res<Destination>) {
    let look = &destination.planet.config.look;
    let wanted = ShaderRole::ALL.iter().filter_map(|role| role.named_in(look)).collect();
    if wanted != validator.wanted {
        (validator.wanted, validator.has_new_edits) = (wanted, true);
    }
}

fn start_validation(
    mut validator: ResMut<ShaderValidator>,
    mut live: ResMut<LiveShaders>,
    renderer: Renderer,
) {
    let pipelines = renderer.health.pipelines.len();
    if validator.task.is_some() || pipelines == 0 || !validator.is_busy(&renderer.health) {
        return;
    }
    let has_new_pipelines =
        std::mem::replace(&mut validator.pipelines_checked, pipelines) < pipelines;
    validator.has_new_edits = false;
    let built_in = LiveShaders { files: shader_files::built_in(), approved: default() };
    if validator.holds_back_edits || (validator.wanted.is_empty() && validator.is_pristine()) {
        (validator.faults, validator.variant_faults, validator.variants_task) = default();
        validator.past_imports.add_files(&live.files);
        live.set_if_neq(built_in);
        return;
    }
    let dry_run = renderer.dry_run(&validator.past_imports);
    let (live, contents, wanted) = (live.clone(), validator.contents(), validator.wanted.clone());
    // Not the compute pool, where it would wait behind the chunks.
    validator.task = Some(IoTaskPool::get().spawn(async move {
        // A new pipeline may use lines that no other did, such as those for another quality.
        let is_live_broken = has_new_pipelines
            && live.files != built_in.files
            && dry_run.check(&built_in.files, &live.files).is_err();
        validate(&dry_run, if is_live_broken { built_in } else { live }, contents, wanted)
    }));
}

fn finish_validation(
    mut validator: ResMut<ShaderValidator>,
    mut live: ResMut<LiveShaders>,
    renderer: Renderer,
) {
    if let Some(faults) = validator.variants_task.as_mut().and_then(check_ready) {
        (validator.variants_task, validator.variant_faults) = (None, faults);
    }
    let Some(verdict) = validator.task.as_mut().and_then(check_ready) else { return };
    (validator.task, validator.faults) = (None, verdict.faults);
    validator.past_imports.add_files(&live.files);
    if live.set_if_neq(verdict.accepted) {
        let (dry_run, live) = (renderer.dry_run(&validator.past_imports), live.clone());
        let check = async move { variants::check(&dry_run, &live).await };
        (validator.variants_task, validator.variant_faults) =
            (Some(IoTaskPool::get().spawn(check)), Vec::new());
    }
}

#[test]
fn stray_files_among_the_shaders_cause_no_fault_and_change_nothing() {
    use std::fs;
    let data = tempfile::tempdir().unwrap();
    unpack::unpack(data.path()).unwrap();
    let path = |file| data.path().join(unpack::SHADERS_FOLDER).join(file);
    let mut validator = ShaderValidator { on_disk: read_shaders(data.path()), ..default() };
    fs::write(path("lighting.wgsl~"), "fn (").unwrap();
    fs::write(path("._sky.wgsl"), b"\0\x05\x16\x07\xff").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("someone@host.1234", path(".#sky.wgsl")).unwrap();
    validator.read_folder(data.path());
    assert!(!validator.has_new_edits && validator.is_pristine());

    // Under a shader's name, the same text is noticed.
    fs::rename(path("lighting.wgsl~"), path("lighting.wgsl")).unwrap();
    validator.read_folder(data.path());
    assert!(validator.has_new_edits && !validator.is_pristine());
}
