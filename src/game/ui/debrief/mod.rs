//! The verdict, the score and the descent, and what to do next.

mod descent_plot;
mod score;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Ui},
};

use super::{
    dialog_stack::{Dialog, Dialogs, showing},
    egui_setup::Panels,
    files::why_not_logged,
    input::{BindingHints, Control, Device},
    menu::Menu,
    widgets::theme,
};
use crate::{
    flight::ending::Outcome,
    game::{
        sim::{
            ActiveExpedition, Engine, FlightRecord, GeneratedWorld, InReach, Intent, LanderDamage,
            LandingPoint, PhaseClock, PlanetPhase, Player, PlayerLander, REWIND_SECONDS, Raid,
            Rehearsal, UseButton, Verdict, Wreck,
        },
        view::{LanderModel, PlayerModel},
    },
    jobs::Job,
};
use descent_plot::plot_descent;
use score::{list_score, show_medal};

/// The width of the panel's contents, in points.
const WIDTH: f32 = 340.0;
/// How long a failure is watched before any panel shows, in s: a wreck, and anything less.
const WRECK_SECONDS: f32 = 3.5;
const MISHAP_SECONDS: f32 = 1.2;

pub fn plugin(app: &mut App) {
    let is_over = in_state(PlanetPhase::Debrief).and_then(resource_exists::<GeneratedWorld>);
    app.add_systems(
        EguiPrimaryContextPass,
        show_debrief
            .in_set(Panels)
            .run_if(is_over.and_then(showing(None)).and_then(is_debrief_due)),
    );
}

/// A lander whose job is over.
#[derive(QueryData)]
struct Finished {
    entity: Entity,
    verdict: &'static Verdict,
    record: &'static FlightRecord,
    engine: &'static Engine,
    damage: &'static LanderDamage,
    raid: Option<&'static Raid>,
    reach: &'static InReach,
    has_landing_point: Has<LandingPoint>,
    is_wrecked: Has<Wreck>,
    is_crewed: Has<Player>,
}

impl FinishedItem<'_, '_> {
    fn has_failed(&self) -> bool {
        self.verdict.is_failure(self.is_wrecked)
    }

    fn can_lift_off(&self) -> bool {
        self.is_crewed && !self.is_wrecked && self.engine.tank.left > 0.0 && !self.verdict.is_final
    }
}

/// Whatever can follow a job: another quick flight, or the rest of an expedition.
#[derive(SystemParam)]
struct Onward<'w> {
    expedition: Option<Res<'w, ActiveExpedition>>,
    menu: ResMut<'w, Menu>,
    dialogs: ResMut<'w, Dialogs>,
}

impl Onward<'_> {
    /// Where there is a rewind, that is the main button instead.
    fn offer(&mut self, ui: &mut Ui, can_go_back: bool) -> Option<Intent> {
        let first = |ui: &mut Ui, text| {
            if can_go_back { ui.button(text).clicked() } else { theme::main_button(ui, text) }
        };
        let Some(expedition) = &self.expedition else {
            let retry = first(ui, if can_go_back { "Start over" } else { "Retry" })
                .then_some(Intent::Retry);
            let next = ui.button("Next planet").clicked().then(|| self.menu.jump_to_next());
            let back = ui.button("Menu").clicked().then_some(Intent::TurnBack);
            return retry.or(next).or(back);
        };
        if expedition.underway.is_some() {
            let text = if expedition.is_wrecked { "Accept the loss" } else { "Give up this job" };
            return ui.button(text).clicked().then_some(Intent::GiveUp);
        }
        if first(ui, if expedition.finale.is_some() { "The end" } else { "Star map" }) {
            self.dialogs.open(Dialog::StarMap);
        }
        let pay = expedition.visits.last().map_or(0, |visit| visit.pay);
        ui.colored_label(theme::ACCENT, format!("+{pay} credits"));
        None
    }
}

/// A run condition: the player's job is over, and any failure has had its moment.
fn is_debrief_due(
    players: Query<Finished, With<PlayerLander>>,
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
    player: Single<Finished, With<PlayerLander>>,
    world: Res<GeneratedWorld>,
    rehearsal: Res<Rehearsal>,
    mut onward: Onward,
    hints: BindingHints,
    mut commands: Commands,
) -> Result {
    let (verdict, record, mut intent, mut climbs_out) =
        (player.verdict, player.record, None, false);
    theme::panel(contexts.ctx_mut()?, "debrief", Align2::LEFT_CENTER, |ui| {
        theme::scrolling(ui, 0.0, |ui| {
            ui.set_width(WIDTH);
            show_heading(ui, verdict);
            if let Some(card) = &verdict.card {
                list_score(ui, card);
                rehearsal
                    .run()
                    .into_iter()
                    .for_each(|run| show_medal(ui, verdict.score, run.score));
            }
            if record.job == Job::Land && verdict.outcome != Outcome::Died {
                let judged =
                    record.descent.partition_point(|sample| sample.seconds <= verdict.seconds);
                plot_descent(ui, WIDTH, &record.descent[..judged], world.sites[verdict.site].y);
            }
            list_notes(ui, &player, onward.expedition.as_deref(), &hints);
            let can_go_back = player.has_failed()
                && onward.expedition.as_ref().is_none_or(|it| it.underway.is_some());
            if can_go_back {
                let back = match player.has_landing_point {
                    true => "Back to the landing".into(),
                    false => format!("Go back {REWIND_SECONDS} s"),
                };
                let text = format!("{back}  ·  {}", hints.of(Control::Rewind));
                intent = theme::main_button(ui, &text).then_some(Intent::Rewind);
            }
            if player.is_crewed && *player.reach == InReach::Hatch {
                climbs_out = ui
                    .button(format!(
                        "Climb out  ·  {}",
                        hints.on(Control::ClimbOut, Device::Keyboard)
                    ))
                    .clicked();
            }
            let offer = |ui: &mut Ui| onward.offer(ui, can_go_back);
            intent = ui.horizontal(offer).inner.or(intent.take());
        });
    });
    if let Some(intent) = intent {
        commands.write_message(intent);
    } else if climbs_out {
        commands.entity(player.entity).insert(UseButton(true));
    }
    Ok(())
}

fn show_heading(ui: &mut Ui, verdict: &Verdict) {
    let color = if verdict.outcome.is_success() { theme::ACCENT } else { theme::WARNING };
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

fn list_notes(
    ui: &mut Ui,
    player: &FinishedItem,
    expedition: Option<&ActiveExpedition>,
    hints: &BindingHints,
) {
    if let Some(Raid { tally, .. }) = player.raid.filter(|_| !player.has_failed()) {
        ui.label(theme::caption(format!(
            "{} of {} drones destroyed.",
            tally.destroyed, tally.drones
        )));
    }
    let practice = match expedition {
        Some(expedition) if expedition.is_practice => Some("You had the autopilot or a second try"),
        Some(_) => None,
        None => why_not_logged(player.record).filter(|_| !player.has_failed()),
    };
    if let Some(reason) = practice {
        ui.label(theme::caption(format!("{reason}, so this stays out of the logbook.")));
    } else if expedition.is_some_and(|it| it.underway.is_some()) && player.has_failed() {
        ui.label(theme::caption("Going back keeps this expedition out of the logbook."));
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
