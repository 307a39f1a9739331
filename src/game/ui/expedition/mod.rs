//! An expedition's screens: the star map with its jobs and its outfitter, the summary at the end,
//! and the questions that come before one is thrown away.

mod chart;
mod outfitter;
mod summary;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Ui},
};

use super::{
    dialog_stack::{Dialog, Dialogs, showing},
    egui_setup::Panels,
    menu::Menu,
    widgets::theme,
};
use crate::{
    game::sim::{ActiveExpedition, Intent, Phase},
    jobs::expedition::{Expedition, Offer},
};

/// The width of the star map, and of each of the two columns under it; in points.
const WIDTH: f32 = 800.0;
const COLUMN: f32 = 390.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (
            show_star_map.run_if(showing(Some(Dialog::StarMap))),
            ask_to_end.run_if(showing(Some(Dialog::EndExpedition))),
            ask_to_replace.run_if(showing(Some(Dialog::ReplaceExpedition))),
        )
            .in_set(Panels),
    );
    let is_closed =
        in_state(Phase::Menu).and_then(showing(None)).and_then(resource_exists::<ActiveExpedition>);
    app.add_systems(Update, put_away.run_if(is_closed));
}

/// Over the menu, closing the star map leaves the expedition for later.
fn put_away(mut intents: MessageWriter<Intent>) {
    intents.write(Intent::TurnBack);
}

fn show_star_map(
    mut contexts: EguiContexts,
    expedition: If<Res<ActiveExpedition>>,
    mut dialogs: ResMut<Dialogs>,
    mut intents: MessageWriter<Intent>,
) -> Result {
    theme::panel(contexts.ctx_mut()?, "star map", Align2::CENTER_CENTER, |ui| {
        theme::scrolling(ui, 0.0, |ui| {
            ui.set_width(WIDTH);
            chart::paint(ui, &expedition, WIDTH);
            if let Some(finale) = expedition.finale {
                summary::show(ui, &expedition, finale);
                intents.write_batch(theme::main_button(ui, "Menu").then_some(Intent::TurnBack));
                return;
            }
            ui.horizontal_top(|ui| {
                let columns: [fn(&mut Ui, &Expedition) -> Option<Intent>; 2] =
                    [outfitter::offer, offer_jobs];
                for column in columns {
                    ui.vertical(|ui| {
                        ui.set_width(COLUMN);
                        intents.write_batch(column(ui, &expedition));
                    });
                }
            });
            ui.separator();
            ui.horizontal(|ui| {
                if ui.button("Save, and go to the menu").clicked() {
                    intents.write(Intent::TurnBack);
                }
                if ui.button("End the expedition").clicked() {
                    dialogs.open(Dialog::EndExpedition);
                }
                ui.label(theme::caption(format!(
                    "Seed {}  ·  {:?}",
                    expedition.seed, expedition.difficulty
                )));
            });
        });
    });
    Ok(())
}

fn offer_jobs(ui: &mut Ui, expedition: &Expedition) -> Option<Intent> {
    let (star, mut chosen) = (expedition.star(), None);
    let on_arrival = expedition.fuel.saturating_sub(star.jump_fuel);
    ui.label(theme::caption(format!(
        "THEN JUMP TO {}, FOR ONE JOB",
        chart::name(expedition.visits.len(), &star).to_uppercase()
    )));
    ui.label(match expedition.can_jump() {
        true => format!("The jump burns {} m/s, which leaves {on_arrival}.", star.jump_fuel),
        false => format!("The jump burns {} m/s: buy fuel first.", star.jump_fuel),
    });
    for Offer { job, pay, fuel, .. } in star.offers {
        let title = format!("{}  ·  pays about {pay}", theme::capitalised(job.spec().name));
        let cost = theme::caption(format!("burns about {fuel} m/s"));
        let cost = if fuel > on_arrival { cost.color(theme::WARNING) } else { cost };
        let button = egui::Button::new(title).right_text(cost).min_size(egui::vec2(COLUMN, 0.0));
        let button = ui.add_enabled(expedition.can_jump(), button);
        theme::focus_if_free(ui, &button);
        if button.clicked() {
            chosen = Some(Intent::FlyOn(job));
        }
        ui.label(theme::caption(job.spec().briefing));
    }
    chosen
}

/// Returns whether the answer is yes. Either answer closes the dialog.
fn ask(context: &egui::Context, dialogs: &mut Dialogs, question: &str, yes: &str) -> bool {
    let mut is_yes = false;
    theme::panel(context, "question", Align2::CENTER_CENTER, |ui| {
        ui.set_width(COLUMN);
        ui.label(question);
        ui.horizontal(|ui| {
            let is_no = theme::main_button(ui, "Keep it");
            is_yes = ui.button(yes).clicked();
            if is_no || is_yes {
                dialogs.close();
            }
        });
    });
    is_yes
}

fn ask_to_end(
    mut contexts: EguiContexts,
    mut dialogs: ResMut<Dialogs>,
    mut intents: MessageWriter<Intent>,
) -> Result {
    let question = "End this expedition for good? You will not be able to continue it.";
    intents.write_batch(
        ask(contexts.ctx_mut()?, &mut dialogs, question, "End it").then_some(Intent::Abandon),
    );
    Ok(())
}

fn ask_to_replace(
    mut contexts: EguiContexts,
    mut dialogs: ResMut<Dialogs>,
    menu: Res<Menu>,
    mut intents: MessageWriter<Intent>,
) -> Result {
    let question = "A new expedition takes the place of the one that is saved.";
    if ask(contexts.ctx_mut()?, &mut dialogs, question, "Start the new one") {
        intents.write_batch(menu.new_expedition().map(|new| Intent::Embark(new.into())));
    }
    Ok(())
}
