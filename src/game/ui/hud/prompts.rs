//! One line at the top of the screen: a warning if there is one, or else a prompt for a new pilot.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Label, RichText},
};

use super::Hud;
use crate::{
    Site,
    flight::{Mode, Situation, boundary::Boundary, forecast::must_burn, touchdown::Outcome},
    game::{
        sim::{
            EdgeWarning, FlightRecord, GeneratedWorld, Instruments, Lander, Pilot, PlanetPhase,
            Player, Verdict,
        },
        ui::{
            files::Preferences,
            input::{Binding, BindingHints, Control, HandControls},
            widgets::theme,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_prompt.in_set(Hud));
    app.add_systems(OnEnter(PlanetPhase::Debrief), retire_prompts);
}

/// What the warnings and prompts depend on, of a lander.
#[derive(QueryData)]
struct LanderStatus {
    lander: &'static Lander,
    pilot: &'static Pilot,
    now: &'static Instruments,
    edge: &'static EdgeWarning,
    record: &'static FlightRecord,
}

fn show_prompt(
    mut contexts: EguiContexts,
    player: Single<LanderStatus, With<Player>>,
    world: Res<GeneratedWorld>,
    hand: Res<HandControls>,
    preferences: Res<Preferences>,
    hints: BindingHints,
) -> Result {
    let LanderStatusItem { lander, pilot, now, edge, record } = player.into_inner();
    let warning = |text: &str| RichText::new(text).size(20.0).color(theme::WARNING);
    let is_by_hand = *pilot != Pilot::Autopilot;
    // Assisted and the autopilot brake by themselves.
    let has_throttle = is_by_hand && hand.mode != Mode::Assisted;
    let line = match edge.0 {
        _ if now.tank.left <= 0.0 => warning("OUT OF FUEL"),
        Boundary::TurningBack => warning("EDGE OF THE WORLD: TURNING BACK"),
        _ if has_throttle && must_burn(now, record.difficulty.limits()) => {
            warning(&format!("BURN NOW  ·  {}", hints.of(Control::FullThrust)))
        }
        Boundary::Near => warning("EDGE OF THE WORLD AHEAD"),
        _ if !is_by_hand => return Ok(()),
        _ if !record.has_flown => format!("Hold {} to lift off", hints.of(Control::Climb)).into(),
        _ if preferences.prompts => {
            prompt(hand.mode, now, &world.sites[lander.target], record.seconds, &hints).into()
        }
        _ => return Ok(()),
    };
    theme::panel(contexts.ctx_mut()?, "prompt", Align2::CENTER_TOP, |ui| {
        ui.add(Label::new(line).extend());
    });
    Ok(())
}

fn prompt(mode: Mode, now: &Situation, site: &Site, seconds: f32, hints: &BindingHints) -> String {
    let steering = match hints.of(Control::Forward) {
        Binding::Plus(_) | Binding::Minus(_) => "The stick".into(),
        _ => [Control::Forward, Control::Left, Control::Backward, Control::Right]
            .map(|control| hints.of(control).to_string())
            .join(" "),
    };
    let [up, down, cut, help] =
        [Control::Climb, Control::Descend, Control::CutEngine, Control::Help]
            .map(|control| hints.of(control));
    let distance = site.centre().distance(now.motion.position.xz());
    match mode {
        Mode::Stabilised => format!("{steering} tilts  ·  {up} and {down} move the throttle"),
        Mode::Manual => format!("{steering} spins the craft  ·  {cut} cuts the engine once down"),
        _ if now.is_down => "Down. Let go of everything".into(),
        _ if distance < site.kind.pad_radius() => format!("Over the pad: hold {down} to land"),
        _ if distance < 120.0 => "Let go to stop. Bring the ring onto the pad".into(),
        _ if seconds < 8.0 => format!("{steering} flies  ·  make for the {}", site.kind.name()),
        _ => format!("{down} descends  ·  {up} climbs  ·  {help} lists the controls"),
    }
}

fn retire_prompts(
    player: Single<(&Verdict, &FlightRecord), With<Player>>,
    mut preferences: ResMut<Preferences>,
) {
    let (verdict, record) = *player;
    if preferences.prompts && verdict.outcome == Outcome::Landed && !record.had_autopilot {
        preferences.prompts = false;
    }
}
