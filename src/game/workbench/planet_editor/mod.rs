//! F6: every key of the planet file as a control. The shader lab borrows its drafts and controls.

mod drafts;
mod key_controls;
mod saving;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use drafts::Drafts;
pub use key_controls::show_keys;
pub use saving::CurrentDraft;

use super::{
    bookmarks::show_bookmarks,
    panel::{Tool, ToolPanel, is_open},
    widgets::heading,
};
use crate::{
    game::{
        sim::Generation,
        ui::{Panels, theme},
    },
    planet::Section,
};

pub fn plugin(app: &mut App) {
    app.add_plugins(drafts::plugin).add_systems(
        EguiPrimaryContextPass,
        show_editor.in_set(Panels).run_if(is_open(Tool::PlanetEditor)),
    );
}

fn show_editor(
    mut commands: Commands,
    mut panel: ToolPanel,
    mut draft: CurrentDraft,
    generation: Res<Generation>,
) -> Result {
    panel.show(Tool::PlanetEditor, |ui| {
        draft.show_save(ui);
        draft.show_save_as(ui);
        show_bookmarks(ui, &mut commands);
        let log = generation.log();
        let status = match log.running {
            Some(stage) => format!("GENERATING  ·  {}", stage.name()),
            None => format!("GENERATED IN {} ms", log.total.as_millis()),
        };
        heading(ui, &status);
        if let Some(draft) = draft.get() {
            if let Some(warning) = draft.planet.config.flight.wind_warning() {
                ui.colored_label(theme::ACCENT, warning);
            }
            let saved = &mut draft.saved.config;
            draft.planet.edit(|config| show_keys(ui, config.keys(), saved, &["relief"]));
        }
    })
}
