//! The menu's panel, and the jump that it leads to.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Key, RichText},
};

use super::choices::Menu;
use crate::{
    Planet, Recipe, SiteKind,
    game::{
        sim::{Destination, FailureNotice, GeneratedWorld, Intent, Phase},
        ui::{
            dialog_stack::{Dialog, Dialogs, showing},
            egui_setup::{InterfaceShown, Panels},
            files::SavedExpedition,
            widgets::theme,
        },
    },
    jobs::{
        Job,
        expedition::{Expedition, LAST_SITE},
    },
    worldgen::{DEFAULT_SIZE, Land},
};

/// The width of the panel's contents, in points.
const WIDTH: f32 = 340.0;

/// Written when the player chooses Quit. The workbench ends the game, once its work is safe.
#[derive(Message)]
pub struct QuitRequested;

pub fn plugin(app: &mut App) {
    app.add_message::<QuitRequested>();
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

/// What may stand in the way of a jump.
#[derive(SystemParam)]
struct Notices<'w> {
    failure: Res<'w, FailureNotice>,
    /// The one behind the menu, which is the chosen one once it has been generated.
    world: Option<Res<'w, GeneratedWorld>>,
}

impl Notices<'_> {
    fn show(&self, ui: &mut egui::Ui, menu: &Menu) {
        let world = self.world.as_ref().filter(|_| !menu.is_expedition);
        let lack = world.filter(|world| world.has_place(menu.job) == Some(false)).map(|_| {
            format!("This world has no {}. Try another seed or job.", menu.job.spec().needs)
        });
        let chosen = menu.first_world();
        if let Some(problem) =
            chosen.clone().err().or(lack).or_else(|| Option::clone(&self.failure))
        {
            ui.colored_label(theme::WARNING, problem);
        }
        if let Some(warning) = chosen.ok().and_then(|it| it.planet.config.flight.wind_warning()) {
            ui.colored_label(theme::ACCENT, warning);
        }
    }
}

fn show_menu(
    mut contexts: EguiContexts,
    mut menu: ResMut<Menu>,
    mut dialogs: ResMut<Dialogs>,
    notices: Notices,
    saved: Res<SavedExpedition>,
    mut intents: MessageWriter<Intent>,
    mut exits: MessageWriter<QuitRequested>,
) -> Result {
    let (mut starts, mut continues) = (false, false);
    theme::panel(contexts.ctx_mut()?, "menu", Align2::LEFT_CENTER, |ui| {
        theme::scrolling(ui, 0.0, |ui| {
            ui.set_width(WIDTH);
            let title = RichText::new("PLANETFALL").size(40.0).extra_letter_spacing(9.0);
            ui.label(title.color(theme::ACCENT));
            if offer_trips(ui, &mut menu) {
                dialogs.open(Dialog::OpenFile);
            }
            starts = offer_options(ui, &mut menu);
            notices.show(ui, &menu);
            ui.add_space(2.0);
            // With an id of their own, these keep the focus as the rows above come and go.
            let layout = egui::Layout::top_down_justified(egui::Align::Center);
            let buttons = egui::UiBuilder::new().id(egui::Id::new("main buttons")).layout(layout);
            ui.scope_builder(buttons, |ui| match (menu.is_expedition, saved.unfinished()) {
                (true, None) => starts |= theme::main_button(ui, "Set out"),
                (true, Some(saved)) => {
                    continues = theme::main_button(ui, &continue_text(saved));
                    starts |= ui.button("New expedition").clicked();
                }
                (false, saved) => {
                    starts |= theme::main_button(ui, "Jump");
                    continues =
                        saved.is_some_and(|saved| ui.button(continue_text(saved)).clicked());
                }
            });
            ui.horizontal(|ui| {
                for dialog in [Dialog::Logbook, Dialog::Settings, Dialog::Controls] {
                    if ui.button(format!("{dialog:?}")).clicked() {
                        dialogs.open(dialog);
                    }
                }
                if ui.button("Quit").clicked() {
                    exits.write(QuitRequested);
                }
            });
        });
    });
    if continues || (starts && menu.first_world().is_ok()) {
        // An expedition takes only its pilot from this.
        intents.write(Intent::Plan(menu.plan()));
    }
    let embark = |expedition: Expedition| Intent::Embark(expedition.into());
    match menu.first_world() {
        _ if continues => _ = intents.write_batch(saved.unfinished().cloned().map(embark)),
        Ok(world) if starts && !menu.is_expedition => {
            intents.write(Intent::Jump(world.into()));
        }
        Ok(_) if starts && saved.unfinished().is_some() => dialogs.open(Dialog::ReplaceExpedition),
        Ok(_) if starts => _ = intents.write_batch(menu.new_expedition().map(embark)),
        _ => {}
    }
    Ok(())
}

fn continue_text(saved: &Expedition) -> String {
    match saved.visits.len() {
        LAST_SITE => "Continue the expedition: the last site".into(),
        visits => format!("Continue the expedition: planet {} of {LAST_SITE}", visits + 1),
    }
}

/// Only a real change is sent, as each starts the attract mode afresh.
fn choose_destination(
    menu: Res<Menu>,
    destination: Res<Destination>,
    mut intents: MessageWriter<Intent>,
) {
    let Ok(first) = menu.first_world() else { return };
    let is_imported = |recipe: &Recipe| matches!(recipe.land, Land::Imported(_));
    if (&destination.planet, destination.seed, is_imported(&destination))
        != (&first.planet, first.seed, is_imported(&first))
    {
        intents.write(Intent::Choose(first.into()));
    }
}

/// Returns whether the player wants to open a file.
fn offer_trips(ui: &mut egui::Ui, menu: &mut Menu) -> bool {
    let trips = [(false, "Quick flight"), (true, "Expedition")];
    let row = ui.horizontal(|ui| {
        theme::choices(ui, &mut menu.is_expedition, trips);
        ui.button("Open…").on_hover_text("A heightmap or a planet file").clicked()
    });
    if menu.is_expedition {
        describe_expedition(ui);
    } else {
        list_planets(ui, menu);
        if menu.has_heightmap() && ui.small_button("Put the heightmap away").clicked() {
            menu.set_land(Land::Generated { size: DEFAULT_SIZE });
        }
        offer_jobs(ui, menu);
    }
    row.inner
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
        let description = if planet.is_blank() {
            crate::planet::BLANK_NOTICE
        } else {
            &planet.config.description
        };
        ui.label(theme::caption(description));
    }
}

fn offer_jobs(ui: &mut egui::Ui, menu: &mut Menu) {
    let jobs = Job::ALL.map(|job| (job, theme::capitalised(job.spec().name)));
    ui.add_space(4.0);
    ui.horizontal(|ui| theme::choices(ui, &mut menu.job, jobs));
    ui.label(theme::caption(format!("{}.", menu.job.spec().briefing)));
}

fn describe_expedition(ui: &mut egui::Ui) {
    ui.add_space(8.0);
    ui.label(
        "Five planets in one craft, with a choice of jobs at each. Pay buys fuel, repairs and \
         upgrades, and relics point the way to a last site.",
    );
    ui.label(theme::caption("It is saved at every jump. The same seed is the same for everyone."));
    ui.add_space(8.0);
}

/// Returns whether Enter was pressed in the seed's field.
fn offer_options(ui: &mut egui::Ui, menu: &mut Menu) -> bool {
    let mut enters = false;
    egui::Grid::new("options").show(ui, |ui| {
        ui.label(theme::caption("DIFFICULTY"));
        ui.horizontal(|ui| menu.offer_difficulties(ui));
        ui.end_row();
        let kinds: Vec<_> =
            SiteKind::ALL.into_iter().filter(|&kind| menu.job.suits(kind)).collect();
        if !kinds.contains(&menu.site) {
            menu.site = kinds[0];
        }
        if !menu.is_expedition {
            // The row stays for a job with no choice of site, so that the buttons do not move.
            ui.label(theme::caption("SITE"));
            let sites = kinds.into_iter().map(|kind| (kind, theme::capitalised(kind.name())));
            ui.horizontal(|ui| theme::choices(ui, &mut menu.site, sites));
            ui.end_row();
        }
        ui.label(theme::caption("SEED"));
        ui.horizontal(|ui| {
            let field = egui::TextEdit::singleline(&mut menu.seed)
                .font(egui::TextStyle::Monospace)
                .margin(6);
            let field = ui.add_sized([116.0, 28.0], field.char_limit(40));
            enters = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.button("Roll").clicked() {
                menu.roll_seed();
            }
            if !menu.is_expedition
                && ui.button("Today").on_hover_text("The world of the day").clicked()
            {
                menu.choose_world_of_the_day();
            }
        });
        ui.end_row();
    });
    enters
}
