//! The Pause dialog.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};

use crate::game::{
    sim::{ActiveExpedition, Astronaut, Intent, Phase},
    ui::{
        dialog_stack::{Dialog, Dialogs, showing},
        egui_setup::Panels,
        menu::Menu,
        widgets::theme,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_pause.in_set(Panels).run_if(showing(Some(Dialog::Pause))),
    );
}

fn show_pause(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    mut dialogs: ResMut<Dialogs>,
    phase: Res<State<Phase>>,
    expedition: Option<Res<ActiveExpedition>>,
    astronauts: Query<(), With<Astronaut>>,
    mut intents: MessageWriter<Intent>,
) -> Result {
    let (is_on_planet, is_quick_flight) = (*phase == Phase::OnPlanet, expedition.is_none());
    theme::panel(contexts.ctx_mut()?, "pause", Align2::LEFT_CENTER, |ui| {
        ui.set_width(190.0);
        ui.heading("Paused");
        ui.vertical_centered_justified(|ui| {
            if theme::main_button(ui, "Resume") {
                dialogs.close();
            }
            let back = if is_quick_flight { "Back to the landing" } else { "Back, as practice" };
            if !astronauts.is_empty() && ui.button(back).clicked() {
                intents.write(Intent::Rewind);
            }
            if is_on_planet && is_quick_flight && ui.button("Start over").clicked() {
                intents.write(Intent::Retry);
            }
            if is_quick_flight && ui.button("Next planet").clicked() {
                intents.write(menu.jump_to_next());
            }
            for (name, dialog, is_available) in [
                ("Map", Dialog::Map, is_on_planet),
                ("Photo camera", Dialog::Photo, is_on_planet),
                ("Controls", Dialog::Controls, true),
                ("Settings", Dialog::Settings, true),
            ] {
                if is_available && ui.button(name).clicked() {
                    dialogs.open(dialog);
                }
            }
            if ui.button(if is_quick_flight { "Menu" } else { "End the expedition" }).clicked() {
                intents.write(Intent::TurnBack);
            }
        });
    });
    Ok(())
}
