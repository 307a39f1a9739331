//! F6: every key of the planet file as a control. The other tools borrow its drafts and its undo.

mod drafts;
mod history;
mod key_controls;
mod opening;
mod saving;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

pub use drafts::Drafts;
pub use history::History;
pub use key_controls::show_keys;
pub use saving::CurrentDraft;

use super::{
    bookmarks::show_bookmarks,
    export::ExportControls,
    panel::{Tool, ToolPanel, is_open},
    widgets::{heading, labelled_row, slider, typed_value},
};
use crate::{
    game::{
        sim::Generation,
        ui::{Panels, theme},
    },
    planet::Section,
    worldgen::SIZES,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((drafts::plugin, history::plugin, opening::plugin)).add_systems(
        EguiPrimaryContextPass,
        show_editor.in_set(Panels).run_if(is_open(Tool::PlanetEditor)),
    );
}

fn show_editor(
    mut commands: Commands,
    mut panel: ToolPanel,
    mut draft: CurrentDraft,
    mut export: ExportControls,
    generation: Res<Generation>,
) -> Result {
    panel.show(Tool::PlanetEditor, |ui| {
        draft.show_save(ui);
        draft.show_save_as(ui);
        show_bookmarks(ui, &mut commands);
        ui.horizontal(|ui| export.show(ui));
        let log = generation.log();
        let status = match log.running {
            Some(stage) => format!("GENERATING  ·  {}", stage.name()),
            None => format!("GENERATED IN {} ms", log.total.as_millis()),
        };
        heading(ui, &status);
        show_seed_and_size(ui, &mut draft);
        if let Some(draft) = draft.get() {
            if let Some(warning) = draft.planet.config.flight.wind_warning() {
                ui.colored_label(theme::ACCENT, warning);
            }
            let saved = &mut draft.saved.config;
            draft.planet.edit(|config| show_keys(ui, config.keys(), saved, &["relief"]));
        }
    })
}

fn show_seed_and_size(ui: &mut Ui, draft: &mut CurrentDraft) {
    let mut world = draft.seed_and_size();
    labelled_row(
        ui,
        "seed",
        "Which world of this planet. It is not saved in the file.",
        None,
        |ui| {
            world.seed = typed_value(ui, world.seed, 152.0, |text| text.trim().parse().ok());
            if ui.button("Next").clicked() {
                world.seed = world.seed.wrapping_add(1);
            }
        },
    );
    if let Some(size) = &mut world.size {
        let help = "The world's side, in m. It is not saved in the file.";
        labelled_row(ui, "size", help, None, |ui| _ = slider(ui, size, SIZES));
    }
    draft.set_seed_and_size(world);
}
