//! The shader editor: a window beside the lab, which edits any file of `shaders/`.

mod code_view;
mod drafts;
mod highlighting;

use std::{collections::BTreeSet, ops::Range};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Button, ComboBox, Id, Key, Modifiers, TextEdit, Ui},
};

pub use drafts::ShaderDrafts;

use self::code_view::Marks;
use super::{problems::Problems, validator::ShaderValidator};
use crate::{
    formats::{shader_draft::ShaderDraft, unpack::SHADERS},
    game::{
        sim::Phase,
        ui::{InputCapture, Panels, theme},
        view::{PipelineHealth, shader_files},
        workbench::{
            files::DataFolder,
            panel::{Tool, Workbench, make_compact},
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins(drafts::plugin).add_systems(EguiPrimaryContextPass, show_editor.in_set(Panels));
    // It would lie under the menu. Its edits are kept.
    app.add_systems(OnEnter(Phase::Menu), |mut drafts: ResMut<ShaderDrafts>| drafts.open = None);
}

/// The shader files as the lab sees them: on disk, and with the editor's changes.
#[derive(SystemParam)]
pub struct ShaderFolder<'w> {
    pub drafts: ResMut<'w, ShaderDrafts>,
    pub validator: ResMut<'w, ShaderValidator>,
    pub data: Res<'w, DataFolder>,
}

impl ShaderFolder<'_> {
    pub fn open(&mut self, file: &str) {
        self.drafts.open(file, &self.data.0, &self.validator);
    }

    pub fn text_of(&self, file: &str) -> String {
        self.drafts.text_of(file, &self.validator)
    }

    /// Those on disk, and the built-in ones.
    pub fn names(&self) -> BTreeSet<String> {
        let built_in = SHADERS.iter().map(|(name, _)| name.to_string());
        built_in.chain(self.validator.files_on_disk().cloned()).collect()
    }

    fn draft(&mut self, file: &str) -> &mut ShaderDraft {
        self.drafts.all.get_mut(file).expect("an open file has a draft")
    }
}

/// What the editor remembers from frame to frame.
#[derive(Default)]
struct Editor {
    sought: String,
    /// Which match was last gone to.
    found: usize,
    /// What is to be selected and scrolled to, as soon as the text is next shown.
    reveal: Option<Range<usize>>,
    /// Why the last save failed.
    failure: Option<String>,
}

fn show_editor(
    mut contexts: EguiContexts,
    mut editor: Local<Editor>,
    mut folder: ShaderFolder,
    mut problems: ResMut<Problems>,
    mut capture: ResMut<InputCapture>,
    health: Res<PipelineHealth>,
    workbench: Res<Workbench>,
) -> Result {
    let file = folder.drafts.open.clone().filter(|_| workbench.open == Some(Tool::ShaderLab));
    (problems.are_shown_elsewhere, capture.is_typing_code) = (file.is_some(), false);
    let Some(file) = file else { return Ok(()) };
    let (context, mut is_open) = (contexts.ctx_mut()?, true);
    let screen = context.viewport_rect();
    let window = egui::Window::new("Shader editor")
        .frame(theme::opaque_frame())
        .title_bar(false)
        .default_pos([theme::INSET; 2])
        .default_size([(screen.width() - 700.0).max(380.0), 0.55 * screen.height()])
        .min_size([380.0, 180.0]);
    window.show(context, |ui| {
        make_compact(ui.style_mut());
        ui.horizontal(|ui| is_open = editor.show_file_row(ui, &file, &mut folder));
        let matches = code_view::find_all(&folder.draft(&file).text, &editor.sought);
        ui.horizontal(|ui| {
            editor.show_search(ui, &matches);
            ui.checkbox(&mut folder.drafts.compiles_as_typed, "Compile as I type");
            let is_compiling =
                folder.validator.is_busy(&health) || folder.validator.is_checking_variants();
            ui.label(theme::caption(if is_compiling { "compiling…" } else { "" }));
        });
        editor.show_conflict(ui, &file, &mut folder);
        let clicked = egui::Panel::bottom("faults")
            .frame(egui::Frame::NONE)
            .show_separator_line(false)
            .show(ui, |ui| problems.show(ui, false))
            .inner;

        let text = &mut folder.draft(&file).text;
        let errors = problems.errors.iter().map(|fault| (fault, theme::WARNING));
        let faults = errors.chain(problems.warnings.iter().map(|fault| (fault, theme::ACCENT)));
        let faults = faults.filter(|(fault, _)| fault.file == file);
        let faults =
            faults.map(|(it, color)| (code_view::place_of(text, it.line, it.column), color));
        let marks =
            Marks { faults: faults.collect(), matches: &matches, reveal: editor.reveal.take() };
        let response = code_view::show(ui, code_id(&file), text, &marks);
        capture.is_typing_code = response.has_focus();
        if response.changed() {
            folder.drafts.note_typing();
        }
        if let Some(fault) = clicked.filter(|fault| !shader_files::is_generated(&fault.file)) {
            folder.open(&fault.file);
            let place = code_view::place_of(&folder.text_of(&fault.file), fault.line, fault.column);
            editor.reveal = Some(place..place);
            ui.memory_mut(|memory| memory.request_focus(code_id(&fault.file)));
        }
    });
    if !is_open {
        folder.drafts.open = None;
    }
    Ok(())
}

/// Each file keeps its own cursor and its own history of typing.
fn code_id(file: &str) -> Id {
    Id::new(("shader text", file))
}

fn has_typed(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key))
}

impl Editor {
    /// Returns whether the editor is to stay open.
    fn show_file_row(&mut self, ui: &mut Ui, file: &str, folder: &mut ShaderFolder) -> bool {
        let has_edits = folder.draft(file).has_edits();
        let title = format!("{file}{}", if has_edits { " *" } else { "" });
        ComboBox::from_id_salt("file").selected_text(title).height(400.0).show_ui(ui, |ui| {
            for other in folder.names() {
                if ui.selectable_label(other == file, &other).clicked() {
                    folder.open(&other);
                }
            }
        });
        if ui.button("Compile").on_hover_text("Ctrl+Enter").clicked() || has_typed(ui, Key::Enter) {
            folder.drafts.compile_now();
        }
        let save = ui.add_enabled(has_edits, Button::new("Save")).on_hover_text("Ctrl+S");
        if save.clicked() || (has_typed(ui, Key::S) && has_edits) {
            self.save(file, folder, false);
        }
        if ui.add_enabled(has_edits, Button::new("Revert")).clicked() {
            self.revert(file, folder);
        }
        !ui.button("Close").on_hover_text("Unsaved edits are kept").clicked()
    }

    fn show_search(&mut self, ui: &mut Ui, matches: &[Range<usize>]) {
        let field = TextEdit::singleline(&mut self.sought).hint_text("Find (Ctrl+F)");
        let field = ui.add(field.desired_width(130.0));
        let has_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if has_typed(ui, Key::F) || has_entered {
            field.request_focus();
        }
        if field.changed() {
            // The matches are those of the last frame's text, so the first is gone to on the next.
            self.found = usize::MAX;
        } else if !matches.is_empty() {
            let is_next = ui.button("Next").on_hover_text("Enter").clicked() || has_entered;
            if is_next || self.found == usize::MAX {
                self.found = self.found.wrapping_add(1) % matches.len();
                self.reveal = Some(matches[self.found].clone());
            }
            ui.label(format!("{} of {}", self.found.min(matches.len() - 1) + 1, matches.len()));
        } else if !self.sought.is_empty() {
            ui.label("none");
        }
    }

    fn show_conflict(&mut self, ui: &mut Ui, file: &str, folder: &mut ShaderFolder) {
        if folder.draft(file).is_in_conflict() {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(theme::WARNING, "The file has changed on disk, under your edits.");
                if ui.button("Overwrite it with mine").clicked() {
                    self.save(file, folder, true);
                }
                if ui.button("Drop mine, and load it").clicked() {
                    self.revert(file, folder);
                }
            });
        } else if let Some(failure) = &self.failure {
            ui.colored_label(theme::WARNING, format!("NOT SAVED  {failure}"));
        }
    }

    fn save(&mut self, file: &str, folder: &mut ShaderFolder, overwrites: bool) {
        self.failure = folder.draft(file).save(overwrites).err().map(|error| error.to_string());
        folder.validator.read_folder(&folder.data.0);
        folder.drafts.compile_now();
    }

    fn revert(&mut self, file: &str, folder: &mut ShaderFolder) {
        self.failure = None;
        folder.draft(file).revert();
        folder.drafts.compile_now();
    }
}
