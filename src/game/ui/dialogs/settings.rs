//! The Settings dialog.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Ui},
};

use crate::game::{
    ui::{
        dialog_stack::{Dialog, Dialogs, showing},
        egui_setup::Panels,
        files::{Preferences, SCALE_PERCENT, VOLUME_PERCENT},
        widgets::theme,
    },
    view::Quality,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_settings.in_set(Panels).run_if(showing(Some(Dialog::Settings))),
    );
}

fn show_settings(
    mut contexts: EguiContexts,
    mut preferences: ResMut<Preferences>,
    mut quality: ResMut<Quality>,
    mut dialogs: ResMut<Dialogs>,
) -> Result {
    let (mut edited, mut chosen) = (preferences.clone(), *quality);
    let on_off = [(false, "Off"), (true, "On")];
    let is_done = theme::dialog(contexts.ctx_mut()?, "Settings", |ui| {
        egui::Grid::new("settings").show(ui, |ui| {
            row(ui, "Sounds", |ui| percent(ui, &mut edited.volume, VOLUME_PERCENT));
            row(ui, "Music", |ui| percent(ui, &mut edited.music_volume, VOLUME_PERCENT));
            row(ui, "Quality", |ui| {
                theme::choices(
                    ui,
                    &mut chosen,
                    [(Quality::Low, "Low"), (Quality::Medium, "Medium"), (Quality::High, "High")],
                );
            });
            row(ui, "Full screen", |ui| theme::choices(ui, &mut edited.full_screen, on_off));
            row(ui, "Interface scale", |ui| {
                percent(ui, &mut edited.interface_scale, SCALE_PERCENT)
            });
            row(ui, "Less shake and flashing", |ui| {
                theme::choices(ui, &mut edited.reduced_motion, on_off)
            });
            row(ui, "Flying prompts", |ui| theme::choices(ui, &mut edited.prompts, on_off));
            row(ui, "Ghosts", |ui| theme::choices(ui, &mut edited.ghosts, on_off));
        });
    });
    if quality.set_if_neq(chosen) {
        edited.quality = Some(chosen);
    }
    preferences.set_if_neq(edited);
    if is_done {
        dialogs.close();
    }
    Ok(())
}

fn row(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui)) {
    ui.label(name);
    ui.horizontal(control);
    ui.end_row();
}

/// Buttons, since a slider would slip from under the pointer as it scales the interface.
fn percent(ui: &mut Ui, value: &mut u8, range: RangeInclusive<u8>) {
    if ui.button("−").clicked() {
        *value = value.saturating_sub(10).max(*range.start());
    }
    ui.monospace(format!("{value:>3}%"));
    if ui.button("+").clicked() {
        *value = (*value + 10).min(*range.end());
    }
}
