//! The verdict, the score and the descent, and what to do next.

mod descent_plot;
mod expedition;

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Ui},
};

use super::{
    dialog_stack::showing,
    egui_setup::Panels,
    files::why_not_logged,
    input::{BindingHints, Control},
    menu::Menu,
    widgets::theme,
};
use crate::{
    flight::{
        ending::{Outcome, shown},
        score::Score,
    },
    game::{
        sim::{
            ActiveExpedition, Engine, FlightRecord, GeneratedWorld, Intent, Lander, LanderDamage,
            PhaseClock, PlanetPhase, Player, REWIND_SECONDS, Verdict, Wreck,
        },
        view::{LanderModel, PlayerModel},
    },
};
use descent_plot::plot_descent;

/// The width of the panel's contents, in points.
const WIDTH: f32 = 340.0;
/// How long a failure is watched before any panel shows, in s: a wreck, and anything less.
const WRECK_SECONDS: f32 = 3.5;
const MISHAP_SECONDS: f32 = 1.2;

pub fn plugin(app: &mut App) {
    let is_over = in_state(PlanetPhase::Debrief).and_then(resource_exists::<GeneratedWorld>);
    let systems = (show_debrief, expedition::show_expedition).chain();
    app.add_systems(
        EguiPrimaryContextPass,
        systems.in_set(Panels).run_if(is_over.and_then(showing(None)).and_then(is_debrief_due)),
    );
}

/// A lander whose job is over.
#[derive(QueryData)]
struct Finished {
    entity: Entity,
    lander: &'static Lander,
    verdict: &'static Verdict,
    record: &'static FlightRecord,
    engine: &'static Engine,
    damage: &'static LanderDamage,
    is_wrecked: Has<Wreck>,
}

impl FinishedItem<'_, '_> {
    fn has_failed(&self) -> bool {
        self.is_wrecked || self.verdict.outcome != Outcome::Landed
    }

    fn can_lift_off(&self) -> bool {
        !self.is_wrecked && self.engine.tank.left > 0.0
    }
}

/// A run condition: the player's job is over, and any failure has had its moment.
fn is_debrief_due(
    players: Query<Finished, With<Player>>,
    models: Query<&LanderModel, With<PlayerModel>>,
    clock: Res<PhaseClock>,
) -> bool {
    players.iter().any(|player| match player.is_wrecked {
        true => models.iter().all(|model| model.wrecked_for >= WRECK_SECONDS),
        false => !player.has_failed() || clock.seconds() >= MISHAP_SECONDS,
    })
}

fn show_debrief(
    mut contexts: EguiContexts,
    player: Single<Finished, With<Player>>,
    world: Res<GeneratedWorld>,
    expedition: Option<Res<ActiveExpedition>>,
    mut menu: ResMut<Menu>,
    hints: BindingHints,
    mut intents: MessageWriter<Intent>,
) -> Result {
    let (verdict, record) = (player.verdict, player.record);
    theme::panel(contexts.ctx_mut()?, "debrief", Align2::LEFT_CENTER, |ui| {
        theme::scrolling(ui, 0.0, |ui| {
            ui.set_width(WIDTH);
            show_heading(ui, verdict);
            if verdict.outcome == Outcome::Landed {
                list_score(ui, verdict);
            }
            let judged = record.descent.partition_point(|sample| sample.seconds <= verdict.seconds);
            plot_descent(ui, WIDTH, &record.descent[..judged], world.sites[verdict.site].y);
            list_notes(ui, &player, expedition.as_deref(), &hints);
            if player.has_failed() {
                let text = format!("Go back {REWIND_SECONDS} s  ·  {}", hints.of(Control::Rewind));
                intents.write_batch(theme::main_button(ui, &text).then_some(Intent::Rewind));
            }
            if expedition.is_none() {
                let offer = |ui: &mut Ui| offer_flights(ui, &mut menu, player.has_failed());
                intents.write_batch(ui.horizontal(offer).inner);
            }
        });
    });
    Ok(())
}

fn show_heading(ui: &mut Ui, verdict: &Verdict) {
    let color = if verdict.outcome == Outcome::Landed { theme::ACCENT } else { theme::WARNING };
    let large =
        |text: String| RichText::new(text).size(34.0).extra_letter_spacing(4.0).color(color);
    egui::Sides::new().height(40.0).show(
        ui,
        |ui| ui.label(large(format!("{:?}", verdict.outcome).to_uppercase())),
        |ui| (ui.label(large(verdict.grade.into())), ui.label(theme::caption("GRADE"))),
    );
    ui.label(format!("{}.", theme::capitalised(&verdict.reason)));
    ui.colored_label(theme::ACCENT, verdict.advice);
}

fn list_score(ui: &mut Ui, verdict: &Verdict) {
    let par = verdict.par.map_or("the autopilot runs dry".into(), |fuel| format!("par {fuel:.0}"));
    let [down, across] = [verdict.vertical_speed, verdict.horizontal_speed].map(shown);
    let (got, best) = (verdict.score_parts, Score::BEST);
    let miss = format!("{:.1} m from the {}", verdict.miss_m, verdict.site_kind.name());
    egui::Grid::new("score").min_col_width(20.0).show(ui, |ui| {
        for (name, points, best, detail) in [
            (
                "SOFTNESS",
                got.softness,
                best.softness,
                format!("{down:.1} down, {across:.1} m/s across"),
            ),
            ("ACCURACY", got.accuracy, best.accuracy, miss),
            ("FUEL", got.fuel, best.fuel, format!("{:.0} m/s, {par}", verdict.delta_v)),
            ("SCORE", verdict.score, best.total(), format!("in {:.0} s", verdict.seconds)),
        ] {
            ui.label(theme::caption(name));
            ui.label(RichText::new(format!("{points:>4}")).monospace().color(theme::ACCENT));
            theme::bar(ui, 56.0, points as f32 / best as f32, theme::ACCENT);
            ui.small(detail);
            ui.end_row();
        }
    });
}

fn list_notes(
    ui: &mut Ui,
    player: &FinishedItem,
    expedition: Option<&ActiveExpedition>,
    hints: &BindingHints,
) {
    let practice = match expedition {
        Some(expedition) => {
            expedition.is_practice.then_some("You had the autopilot or a second try")
        }
        None => why_not_logged(player.record).filter(|_| !player.has_failed()),
    };
    if let Some(reason) = practice {
        ui.label(theme::caption(format!("{reason}, so this stays out of the logbook.")));
    }
    let faults = player.damage.faults();
    if !player.is_wrecked && !faults.is_empty() {
        ui.label(format!("{}.", theme::capitalised(&faults.join(", "))));
    }
    if player.can_lift_off() {
        let climb = hints.of(Control::Climb);
        ui.label(format!(
            "Hold {climb} to lift off, with {:.0} m/s of fuel.",
            player.engine.tank.left
        ));
    }
}

/// After a failure, the rewind is the main button instead.
fn offer_flights(ui: &mut Ui, menu: &mut Menu, has_failed: bool) -> Option<Intent> {
    let mut chosen = None;
    if if has_failed { ui.button("Retry").clicked() } else { theme::main_button(ui, "Retry") } {
        chosen = Some(Intent::Retry);
    }
    if ui.button("Next planet").clicked() {
        chosen = Some(menu.jump_to_next());
    }
    if ui.button("Menu").clicked() {
        chosen = Some(Intent::TurnBack);
    }
    chosen
}
