//! The verdict, the score and the descent, and what to do next.

mod descent_plot;
mod expedition;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Ui},
};

use super::{dialog_stack::showing, egui_setup::Panels, menu::Menu, widgets::theme};
use crate::{
    flight::{score::Score, touchdown::Outcome},
    game::sim::{
        ActiveExpedition, FlightRecord, GeneratedWorld, Intent, Par, PlanetPhase, Player, Verdict,
    },
};
use descent_plot::plot_descent;

/// The width of the panel's contents, in points.
const WIDTH: f32 = 340.0;

pub fn plugin(app: &mut App) {
    let is_over = in_state(PlanetPhase::Debrief).and_then(resource_exists::<GeneratedWorld>);
    app.add_systems(
        EguiPrimaryContextPass,
        show_debrief.in_set(Panels).run_if(is_over.and_then(showing(None))),
    );
}

fn show_debrief(
    mut contexts: EguiContexts,
    player: Single<(&Verdict, &Par, &FlightRecord), With<Player>>,
    world: Res<GeneratedWorld>,
    expedition: Option<Res<ActiveExpedition>>,
    mut menu: ResMut<Menu>,
    mut intents: MessageWriter<Intent>,
) -> Result {
    let (verdict, par, record) = *player;
    let context = contexts.ctx_mut()?;
    let color = if verdict.outcome == Outcome::Landed { theme::ACCENT } else { theme::WARNING };
    theme::panel(context, "debrief", Align2::LEFT_CENTER, |ui| {
        ui.set_width(WIDTH);
        let outcome = format!("{:?}", verdict.outcome).to_uppercase();
        ui.label(RichText::new(outcome).size(34.0).extra_letter_spacing(4.0).color(color));
        ui.label(format!("{}.", theme::capitalised(&verdict.reason)));
        list_score(ui, verdict, par);
        plot_descent(ui, WIDTH, &record.descent, world.sites[verdict.site].y);
        if record.had_autopilot {
            ui.label(theme::caption("The autopilot flew, so this stays out of the logbook."));
        }
        if expedition.is_none() {
            intents.write_batch(ui.horizontal(|ui| offer_flights(ui, &mut menu)).inner);
        }
    });
    if let Some(expedition) = expedition {
        theme::panel(context, "expedition", Align2::RIGHT_BOTTOM, |ui| {
            intents.write_batch(expedition::offer_next_leg(ui, &expedition, &world, verdict.site));
        });
    }
    Ok(())
}

fn list_score(ui: &mut Ui, verdict: &Verdict, par: &Par) {
    let par = match par {
        Par::Known(Some(fuel)) => format!("par {fuel:.0}"),
        Par::Known(None) => "the autopilot runs dry".into(),
        Par::Pending(_) => "par …".into(),
    };
    let Verdict {
        vertical_speed: down, horizontal_speed: across, miss_m, score_parts: got, ..
    } = verdict;
    egui::Grid::new("score").min_col_width(20.0).show(ui, |ui| {
        for (name, points, best, detail) in [
            (
                "SOFTNESS",
                got.softness,
                Score::BEST.softness,
                format!("{down:.1} down, {across:.1} m/s across"),
            ),
            (
                "ACCURACY",
                got.accuracy,
                Score::BEST.accuracy,
                format!("{miss_m:.1} m from the {}", verdict.site_kind.name()),
            ),
            ("FUEL", got.fuel, Score::BEST.fuel, format!("{:.0} m/s, {par}", verdict.delta_v)),
            ("SCORE", verdict.score, Score::BEST.total(), format!("in {:.0} s", verdict.seconds)),
        ] {
            ui.label(theme::caption(name));
            ui.label(RichText::new(format!("{points:>4}")).monospace().color(theme::ACCENT));
            theme::bar(ui, 56.0, points as f32 / best as f32, theme::ACCENT);
            ui.small(detail);
            ui.end_row();
        }
    });
}

fn offer_flights(ui: &mut Ui, menu: &mut Menu) -> Option<Intent> {
    let mut chosen = None;
    if theme::main_button(ui, "Retry") {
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
