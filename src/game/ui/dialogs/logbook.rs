//! The Logbook dialog.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use crate::game::ui::{
    dialog_stack::{Dialog, Dialogs, showing},
    egui_setup::Panels,
    files::Logbook,
    widgets::theme,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_logbook.in_set(Panels).run_if(showing(Some(Dialog::Logbook))),
    );
}

fn show_logbook(
    mut contexts: EguiContexts,
    logbook: Res<Logbook>,
    mut dialogs: ResMut<Dialogs>,
) -> Result {
    let is_done = theme::dialog(contexts.ctx_mut()?, "Logbook", |ui| {
        ui.label(theme::caption("Your best scores, flown without the autopilot."));
        if logbook.best.is_empty() {
            ui.label("No landings yet.");
        }
        egui::Grid::new("logbook").min_col_width(70.0).show(ui, |ui| {
            for entry in &logbook.best {
                ui.label(theme::capitalised(entry.planet.as_deref().unwrap_or("expedition")));
                ui.label(format!("{:?}", entry.difficulty));
                ui.label(
                    egui::RichText::new(format!("{:>5}", entry.score))
                        .monospace()
                        .color(theme::ACCENT),
                );
                ui.label(theme::caption(format!("seed {}", entry.seed)));
                ui.label(theme::caption(&entry.date));
                ui.end_row();
            }
        });
    });
    if is_done {
        dialogs.close();
    }
    Ok(())
}
