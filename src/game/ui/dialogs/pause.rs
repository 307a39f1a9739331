//! The Pause dialog.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};

use crate::game::{
    sim::{ActiveExpedition, Astronaut, Intent, PlanetPhase},
    ui::{
        dialog_stack::{Dialog, Dialogs, showing},
        egui_setup::Panels,
        menu::{Menu, QuitRequested},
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
    phase: Option<Res<State<PlanetPhase>>>,
    expedition: Option<Res<ActiveExpedition>>,
    astronauts: Query<(), With<Astronaut>>,
    (mut intents, mut exits): (MessageWriter<Intent>, MessageWriter<QuitRequested>),
) -> Result {
    let (is_on_planet, is_quick_flight) = (phase.is_some(), expedition.is_none());
    let is_on_job = phase.is_some_and(|phase| *phase != PlanetPhase::Departure)
        && expedition.as_ref().is_none_or(|it| it.underway.is_some());
    theme::panel(contexts.ctx_mut()?, "pause", Align2::LEFT_CENTER, |ui| {
        ui.set_width(210.0);
        ui.heading("Paused");
        ui.vertical_centered_justified(|ui| {
            if theme::main_button(ui, "Resume") {
                dialogs.close();
            }
            let back = if is_quick_flight { "Back to the landing" } else { "Back, as practice" };
            if is_on_job && !astronauts.is_empty() && ui.button(back).clicked() {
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
            if let Some(expedition) = &expedition {
                match expedition.underway {
                    None if ui.button("Star map").clicked() => dialogs.open(Dialog::StarMap),
                    Some(_) if is_on_job && ui.button("Give up this job").clicked() => {
                        intents.write(Intent::GiveUp);
                    }
                    _ => {}
                }
                if expedition.finale.is_none() && ui.button("End the expedition").clicked() {
                    dialogs.open(Dialog::EndExpedition);
                }
            }
            if ui
                .button(if is_quick_flight { "Menu" } else { "Save, and go to the menu" })
                .clicked()
            {
                intents.write(Intent::TurnBack);
            }
            if is_quick_flight && ui.button("Quit").clicked() {
                exits.write(QuitRequested);
            }
        });
    });
    Ok(())
}
