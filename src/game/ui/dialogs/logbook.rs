//! The Logbook dialog: a table of bests by planet and job, for one difficulty at a time.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};

use crate::{
    flight::Difficulty,
    game::ui::{
        dialog_stack::{Dialog, Dialogs, showing},
        egui_setup::Panels,
        files::{Entry, Logbook, today},
        menu::Menu,
        widgets::{symbols, theme},
    },
    jobs::Job,
    planet::Catalogue,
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
    mut menu: ResMut<Menu>,
    mut dialogs: ResMut<Dialogs>,
) -> Result {
    let mut is_chosen = false;
    let is_done = theme::dialog(contexts.ctx_mut()?, "Logbook", |ui| {
        ui.label(theme::caption(
            "Your bests by hand. Par is the autopilot's score in the same world: gold matches it, \
             silver is 90% and bronze 75%.",
        ));
        ui.horizontal(|ui| menu.offer_difficulties(ui));
        list_bests(ui, &logbook, menu.difficulty);
        ui.separator();
        let today = today();
        ui.horizontal(|ui| {
            let (job, planet) = (theme::capitalised(today.job.spec().name), &today.planet);
            ui.label(format!("World of the day: {job} on {planet}"));
            is_chosen = ui.button("Choose it").clicked();
            show_entry(
                ui,
                logbook.of_the_day.as_ref().filter(|it| it.seed == today.seed.to_string()),
            );
        });
    });
    if is_chosen {
        menu.choose_world_of_the_day();
    }
    if is_done || is_chosen {
        dialogs.close();
    }
    Ok(())
}

fn list_bests(ui: &mut Ui, logbook: &Logbook, difficulty: Difficulty) {
    let entries = || logbook.best.iter().filter(|entry| entry.difficulty == difficulty);
    let find = |planet: Option<&String>, job| {
        entries().find(|it| (it.planet.as_ref(), it.job) == (planet, job))
    };
    let flown = entries().filter_map(|entry| entry.planet.clone());
    let planets: BTreeSet<_> = Catalogue::built_in().names().chain(flown).collect();
    egui::Grid::new("logbook").min_col_width(112.0).striped(true).show(ui, |ui| {
        ui.label("");
        Job::ALL
            .into_iter()
            .for_each(|job| _ = ui.label(theme::caption(job.spec().name.to_uppercase())));
        ui.end_row();
        for planet in &planets {
            ui.label(theme::capitalised(planet));
            Job::ALL.into_iter().for_each(|job| show_entry(ui, find(Some(planet), Some(job))));
            ui.end_row();
        }
        ui.label("Expedition");
        show_entry(ui, find(None, None));
        ui.end_row();
        if let Some(entry) = find(None, Some(Job::Land)) {
            ui.label("Five landings");
            show_entry(ui, Some(entry));
            ui.end_row();
        }
    });
}

fn show_entry(ui: &mut Ui, entry: Option<&Entry>) {
    let Some(entry) = entry else {
        ui.label(theme::caption("–"));
        return;
    };
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.horizontal(|ui| {
            ui.label(RichText::new(entry.score.to_string()).monospace().color(theme::ACCENT));
            entry.medal().into_iter().for_each(|medal| symbols::medal(ui, medal));
        });
        ui.label(theme::caption(format!("seed {}\n{}", entry.seed, entry.date)).size(10.5));
    });
}
