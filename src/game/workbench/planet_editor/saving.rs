//! The buttons that save a planet and undo its edits, for every tool that changes it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Button, Label, TextEdit, Ui};

use super::{
    drafts::{Drafts, SeedAndSize},
    history::{History, Travel},
};
use crate::{
    formats::draft::{PlanetDraft, SaveError},
    game::{sim::Destination, ui::theme},
};

/// The draft of the planet in view, with the state of the buttons that save it.
#[derive(SystemParam)]
pub struct CurrentDraft<'w, 's> {
    drafts: ResMut<'w, Drafts>,
    destination: Res<'w, Destination>,
    pub history: ResMut<'w, History>,
    /// What has been typed beside "Save as a new planet".
    new_name: Local<'s, String>,
    failure: Local<'s, Option<FailedSave>>,
}

/// Why a planet was not saved. It is shown until it is answered, or another planet is in view.
struct FailedSave {
    planet: String,
    error: SaveError,
}

impl CurrentDraft<'_, '_> {
    pub fn get(&mut self) -> Option<&mut PlanetDraft> {
        self.drafts.current(&self.destination)
    }

    pub(super) fn seed_and_size(&self) -> SeedAndSize {
        self.drafts.seed_and_size(&self.destination)
    }

    pub(super) fn set_seed_and_size(&mut self, wanted: SeedAndSize) {
        if wanted != self.seed_and_size() {
            self.drafts.next_seed_and_size = Some(wanted);
        }
    }

    /// "Undo", "Redo", "Save" and "Reset all", over whatever is wrong with the file or the last save.
    pub fn show_save(&mut self, ui: &mut Ui) {
        let Some(draft) = self.drafts.current(&self.destination) else { return };
        let planet = draft.planet.name().to_owned();
        self.failure.take_if(|failure| failure.planet != planet);
        let mut outcome = ui
            .horizontal(|ui| {
                show_history_buttons(ui, &mut self.history);
                show_save_buttons(ui, draft)
            })
            .inner;
        if let Some(problem) = &draft.problem {
            ui.colored_label(theme::WARNING, format!("ERROR  {problem}"));
        }
        if let Some(FailedSave { error, .. }) = &*self.failure {
            ui.colored_label(theme::WARNING, format!("NOT SAVED  {error}"));
            outcome = ui.horizontal(|ui| show_answers(ui, draft, error)).inner.or(outcome);
        }
        if let Some(outcome) = outcome {
            *self.failure = outcome.err().map(|error| FailedSave { planet, error });
        }
    }

    pub fn show_save_as(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut *self.new_name);
            ui.add(field.hint_text("a new name").desired_width(150.0));
            if ui.button("Save as a new planet").clicked() {
                let planet = self.destination.planet.name().to_owned();
                let outcome = self.drafts.save_as(&planet, &self.new_name);
                if outcome.is_ok() {
                    self.new_name.clear();
                }
                *self.failure = outcome.err().map(|error| FailedSave { planet, error });
            }
        });
    }
}

fn show_history_buttons(ui: &mut Ui, history: &mut History) {
    for (travel, name, keys) in [(Travel::Undo, "Undo", "Ctrl+Z"), (Travel::Redo, "Redo", "Ctrl+Y")]
    {
        if ui.add_enabled(history.can(travel), Button::new(name)).on_hover_text(keys).clicked() {
            history.request = Some(travel);
        }
    }
}

/// Returns the outcome of a save, if one was asked for.
fn show_save_buttons(ui: &mut Ui, draft: &mut PlanetDraft) -> Option<Result<(), SaveError>> {
    let has_edits = draft.has_edits();
    let save = ui.add_enabled(has_edits || draft.problem.is_some(), Button::new("Save"));
    let outcome = save.clicked().then(|| draft.save(false));
    if ui.add_enabled(has_edits, Button::new("Reset all")).clicked() {
        draft.reset();
    }
    let state = if has_edits { "unsaved  ·  " } else { "" };
    let name = draft.path.file_name().unwrap_or_default().display();
    let label = Label::new(theme::caption(format!("{state}{name}"))).truncate();
    ui.add(label).on_hover_text(draft.path.display().to_string());
    outcome
}

/// The answers to a failed save. Returns the outcome that replaces `error`, if one was chosen.
fn show_answers(
    ui: &mut Ui,
    draft: &mut PlanetDraft,
    error: &SaveError,
) -> Option<Result<(), SaveError>> {
    let overwrites =
        matches!(error, SaveError::ChangedOnDisk(_)) && ui.button("Overwrite it").clicked();
    let outcome = overwrites.then(|| draft.save(true));
    ui.button("Cancel").clicked().then_some(Ok(())).or(outcome)
}
