//! The shaders that have been opened in the editor, and when their edits go to the validator.

use std::{collections::BTreeMap, path::Path};

use bevy::prelude::*;

use crate::{
    formats::{
        draft::SaveError,
        shader_draft::{ShaderDraft, normalise},
        unpack::SHADERS,
    },
    game::workbench::shader_lab::validator::ShaderValidator,
};

/// How long typing must pause before it is compiled.
const PAUSE_SECONDS: f32 = 0.5;

pub fn plugin(app: &mut App) {
    app.insert_resource(ShaderDrafts { compiles_as_typed: true, ..default() });
    app.add_systems(PreUpdate, (follow_files, submit_edits).chain());
}

/// A [`ShaderDraft`] of each file that has been opened, by name.
#[derive(Resource, Default)]
pub struct ShaderDrafts {
    pub(super) all: BTreeMap<String, ShaderDraft>,
    /// The one in the editor; `None` while that is closed.
    pub(super) open: Option<String>,
    pub(super) compiles_as_typed: bool,
    /// Seconds until the edits are compiled.
    compile_in: Option<f32>,
}

/// What the file holds, or else the built-in copy.
fn saved_text(file: &str, validator: &ShaderValidator) -> String {
    let built_in = || SHADERS.iter().find(|(name, _)| *name == file).map(|&(_, text)| text);
    normalise(validator.text_on_disk(file).or_else(built_in).unwrap_or_default())
}

impl ShaderDrafts {
    pub fn open(&mut self, file: &str, data: &Path, validator: &ShaderValidator) {
        let new = || ShaderDraft::open(data, file, &saved_text(file, validator));
        self.all.entry(file.into()).or_insert_with(new);
        self.open = Some(file.into());
    }

    /// The file's text, with its edits if it has any.
    pub fn text_of(&self, file: &str, validator: &ShaderValidator) -> String {
        self.all.get(file).map_or_else(|| saved_text(file, validator), |draft| draft.text.clone())
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Path> {
        self.all.values().filter(|draft| draft.has_edits()).map(|draft| draft.path.as_path())
    }

    pub fn save_all(&mut self) -> Result<(), SaveError> {
        self.all
            .values_mut()
            .filter(|draft| draft.has_edits())
            .try_for_each(|draft| draft.save(false))
    }

    pub(super) fn compile_now(&mut self) {
        self.compile_in = Some(0.0);
    }

    pub(super) fn note_typing(&mut self) {
        self.compile_in = self.compiles_as_typed.then_some(PAUSE_SECONDS);
    }
}

fn follow_files(mut drafts: ResMut<ShaderDrafts>, validator: Res<ShaderValidator>) {
    let mut has_caught_up = false;
    for (file, draft) in &mut drafts.all {
        let had_edits = draft.has_edits();
        validator.text_on_disk(file).into_iter().for_each(|text| draft.follow(text));
        has_caught_up |= had_edits && !draft.has_edits();
    }
    if has_caught_up {
        drafts.compile_now();
    }
}

fn submit_edits(
    mut drafts: ResMut<ShaderDrafts>,
    mut validator: ResMut<ShaderValidator>,
    time: Res<Time<Real>>,
) {
    drafts.compile_in = drafts.compile_in.map(|left| left - time.delta_secs());
    if drafts.compile_in.take_if(|left| *left <= 0.0).is_some() {
        let edited = drafts.all.iter().filter(|(_, draft)| draft.has_edits());
        validator
            .set_unsaved(edited.map(|(file, draft)| (file.clone(), draft.text.clone())).collect());
    }
}
