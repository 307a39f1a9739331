//! The menu's panel, and the jump that it leads to.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Key, RichText},
};

use super::choices::Menu;
use crate::{
    Planet, SiteKind,
    flight::Difficulty,
    game::{
        sim::{Destination, FailureNotice, Intent, Job, Phase},
        ui::{
            dialog_stack::{Dialog, Dialogs, showing},
            egui_setup::{InterfaceShown, Panels},
            widgets::theme,
        },
    },
};

/// The width of the panel's contents, in points.
const WIDTH: f32 = 340.0;

pub fn plugin(app: &mut App) {
    let is_open = || in_state(Phase::Menu).and_then(showing(None));
    app.add_systems(EguiPrimaryContextPass, show_menu.in_set(Panels).run_if(is_open()));
    app.add_systems(
        Last,
        choose_destination
            .run_if(is_open().and_then(resource_equals(InterfaceShown(true))))
            // An intent that is on its way may yet change the destination.
            .run_if(not(on_message::<Intent>)),
    );
}

fn show_menu(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    mut dialogs: ResMut<Dialogs>,
    notice: Res<FailureNotice>,
    mut intents: MessageWriter<Intent>,
    mut exits: MessageWriter<AppExit>,
) -> Result {
    let mut jumps = false;
    theme::panel(contexts.ctx_mut()?, "menu", Align2::LEFT_CENTER, |ui| {
        theme::scrolling(ui, 0.0, |ui| {
            ui.set_width(WIDTH);
            let title = RichText::new("PLANETFALL").size(40.0).extra_letter_spacing(9.0);
            ui.label(title.color(theme::ACCENT));
            offer_trips(ui, &mut menu);
            jumps = offer_options(ui, &mut menu);
            if let Some(problem) = menu.worlds().err().or_else(|| Option::clone(&notice)) {
                ui.colored_label(theme::WARNING, problem);
            }
            for world in menu.worlds().into_iter().flatten() {
                if let Some(warning) = world.planet.config.flight.wind_warning() {
                    ui.colored_label(theme::ACCENT, warning);
                }
            }
            ui.add_space(2.0);
            ui.vertical_centered_justified(|ui| jumps |= theme::main_button(ui, "Jump"));
            ui.horizontal(|ui| {
                for dialog in [Dialog::Logbook, Dialog::Settings, Dialog::Controls] {
                    if ui.button(format!("{dialog:?}")).clicked() {
                        dialogs.open(dialog);
                    }
                }
                if ui.button("Quit").clicked() {
                    exits.write(AppExit::Success);
                }
            });
        });
    });
    if jumps && let Ok(mut worlds) = menu.worlds() {
        intents.write(Intent::Plan(menu.plan()));
        intents.write(match menu.is_expedition {
            true => Intent::Embark(worlds),
            false => Intent::Jump(worlds.remove(0).into()),
        });
    }
    Ok(())
}

/// Only a real change is sent, as each starts the attract mode afresh.
fn choose_destination(
    menu: Res<Menu>,
    destination: Res<Destination>,
    mut intents: MessageWriter<Intent>,
) {
    let Some(first) = menu.first_world() else { return };
    if (&destination.planet, destination.seed) != (&first.planet, first.seed) {
        intents.write(Intent::Choose(first.into()));
    }
}

fn offer_trips(ui: &mut egui::Ui, menu: &mut Menu) {
    let trips = [(false, "Quick flight"), (true, "Expedition")];
    ui.horizontal(|ui| theme::choices(ui, &mut menu.is_expedition, trips));
    if menu.is_expedition { describe_expedition(ui, menu) } else { list_planets(ui, menu) }
}

fn gravity_label(planet: &Result<Planet, String>) -> RichText {
    let text = planet
        .as_ref()
        .map_or("broken".into(), |planet| format!("{:.2} g", planet.config.flight.gravity));
    theme::caption(text).monospace()
}

fn list_planets(ui: &mut egui::Ui, menu: &mut Menu) {
    for (index, (name, planet)) in menu.planets.iter().enumerate() {
        let row = egui::Button::selectable(index == menu.chosen, theme::capitalised(name))
            .right_text(gravity_label(planet));
        if ui.add(row.min_size(egui::vec2(WIDTH, 0.0))).clicked() {
            menu.chosen = index;
        }
    }
    if let Ok(planet) = &menu.planets[menu.chosen].1 {
        ui.label(theme::caption(&planet.config.description));
    }
}

fn describe_expedition(ui: &mut egui::Ui, menu: &Menu) {
    let route: Vec<_> =
        menu.route().into_iter().map(|index| theme::capitalised(&menu.planets[index].0)).collect();
    ui.add_space(8.0);
    ui.colored_label(theme::ACCENT, route.join("  ›  "));
    ui.label(
        "Five planets in a row, in one craft. Camps refuel and repair it; temples pay double and \
         lairs triple. Lift off and hop to another site before you leave, if you dare: a wreck ends it.",
    );
    ui.add_space(8.0);
}

/// Returns whether Enter was pressed in the seed's field.
fn offer_options(ui: &mut egui::Ui, menu: &mut Menu) -> bool {
    let mut enters = false;
    egui::Grid::new("options").show(ui, |ui| {
        if !menu.is_expedition {
            ui.label(theme::caption("JOB"));
            let jobs = [(Job::Land, "Land"), (Job::Relic, "Steal the relic")];
            ui.horizontal(|ui| theme::choices(ui, &mut menu.job, jobs));
            ui.end_row();
        }
        ui.label(theme::caption("DIFFICULTY"));
        let levels = [
            (Difficulty::Easy, "Easy"),
            (Difficulty::Normal, "Normal"),
            (Difficulty::Hard, "Hard"),
        ];
        ui.horizontal(|ui| theme::choices(ui, &mut menu.difficulty, levels));
        ui.end_row();
        ui.label(theme::caption("SITE"));
        let (job, mut kinds) = (menu.job(), SiteKind::ALL.to_vec());
        kinds.retain(|&kind| job.suits(kind));
        if !job.suits(menu.site) {
            menu.site = kinds[0];
        }
        let sites = kinds.into_iter().map(|kind| (kind, theme::capitalised(kind.name())));
        ui.horizontal(|ui| theme::choices(ui, &mut menu.site, sites));
        ui.end_row();
        ui.label(theme::caption("SEED"));
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut menu.seed)
                .font(egui::TextStyle::Monospace)
                .margin(6);
            let field = ui.add_sized([184.0, 28.0], field.char_limit(40));
            enters = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.button("Roll").clicked() {
                menu.roll_seed();
            }
        });
        ui.end_row();
    });
    enters
}
