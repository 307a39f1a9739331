//! One line at the top of the screen: a warning if there is one, or else a prompt for a new pilot.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align2, Color32, Label, RichText},
};

use super::{Hud, outlook::PlayerOutlook};
use crate::{
    flight::{
        Mode,
        boundary::Boundary,
        ending::Outcome,
        hazard::Hazard,
        outlook::Warning,
        prompt::{Prompt, Way},
    },
    game::{
        sim::{
            DroneAwareness, EdgeWarning, FlightRecord, GeneratedWorld, HasRelic, Instruments,
            JUMP_HEIGHT, Lander, LanderControls, Pilot, PlanetPhase, Player, Raid, RewindPoint,
            Verdict,
        },
        ui::{
            files::Preferences,
            input::{Binding, BindingHints, Control},
            widgets::theme,
        },
    },
    worldgen,
};

/// For this long after flying on from a crash, the pilot is reminded of the rewind.
const REMINDER_SECONDS: f32 = 5.0;
/// A raid is explained for this long at its start.
const BRIEFING_SECONDS: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_prompt.in_set(Hud));
    app.add_systems(OnEnter(PlanetPhase::Debrief), retire_prompts);
}

/// What the warnings and prompts depend on, of a lander.
#[derive(QueryData)]
struct LanderStatus {
    lander: &'static Lander,
    pilot: &'static Pilot,
    controls: &'static LanderControls,
    now: &'static Instruments,
    edge: &'static EdgeWarning,
    record: &'static FlightRecord,
    can_rewind: Has<RewindPoint>,
    is_raiding: Has<Raid>,
    has_relic: Has<HasRelic>,
}

fn show_prompt(
    mut contexts: EguiContexts,
    player: Single<LanderStatus, With<Player>>,
    outlook: Res<PlayerOutlook>,
    world: Res<GeneratedWorld>,
    preferences: Res<Preferences>,
    drones: Query<&DroneAwareness>,
    hints: BindingHints,
) -> Result {
    let LanderStatusItem {
        lander,
        pilot,
        controls,
        now,
        edge,
        record,
        can_rewind,
        is_raiding,
        has_relic,
    } = player.into_inner();
    let (site, name) = (&lander.destination(&world), destination_name(lander, &world));
    let is_under_fire = drones.iter().any(|it| it.is_engaged());
    let elsewhere = format!("{} marks another place to land", hints.of(Control::NextSite));
    let line = match (outlook.warning, edge.0) {
        (Some(warning), _) if warning.is_danger() => {
            loud(&warning_text(warning, &hints), theme::WARNING)
        }
        (_, Boundary::TurningBack) => loud("EDGE OF THE WORLD: TURNING BACK", theme::ACCENT),
        (Some(warning), _) => loud(&warning_text(warning, &hints), theme::ACCENT),
        (_, Boundary::Near) => loud("EDGE OF THE WORLD AHEAD", theme::ACCENT),
        _ if has_relic => {
            let (climb, left) = (hints.of(Control::Climb), (JUMP_HEIGHT - now.altitude).max(0.0));
            let color = if is_under_fire { theme::WARNING } else { theme::ACCENT };
            loud(&format!("Hold {climb}: {left:.0} m more to the jump height"), color)
        }
        _ if record.has_landed => {
            loud(&format!("{} climbs out", hints.of(Control::ClimbOut)), theme::ACCENT)
        }
        _ if is_under_fire => loud("UNDER FIRE: LAND, OR GET AWAY", theme::WARNING),
        _ if can_rewind && record.seconds < REMINDER_SECONDS => {
            format!("Fly on, or {} goes back to before the crash", hints.of(Control::Rewind)).into()
        }
        _ if is_raiding && record.seconds < BRIEFING_SECONDS => {
            let site = world.sites[lander.target].kind.name();
            format!("The {site} holds a relic, and its drones fire on a lander that comes close")
                .into()
        }
        _ if is_raiding && (*pilot == Pilot::Autopilot || !preferences.prompts) => {
            format!("Land anywhere, and go in on foot  ·  {elsewhere}").into()
        }
        _ if *pilot == Pilot::Autopilot || !preferences.prompts => return Ok(()),
        _ => match &outlook.stop {
            Some(_) if now.is_down => "Down. Let go of everything".into(),
            Some(stop) => {
                let prompt = Prompt::new(site, now, controls.facing, stop, outlook.hazard);
                prompt_text(prompt, name, &hints).into()
            }
            None => mode_text(controls.mode, &hints).into(),
        },
    };
    show_line(contexts.ctx_mut()?, line);
    Ok(())
}

pub fn show_line(context: &egui::Context, line: RichText) {
    theme::panel(context, "prompt", Align2::CENTER_TOP, |ui| _ = ui.add(Label::new(line).extend()));
}

pub fn loud(text: &str, color: Color32) -> RichText {
    RichText::new(text).size(20.0).color(color)
}

/// What the place that a lander is making for is called.
pub fn destination_name(lander: &Lander, world: &worldgen::World) -> &'static str {
    lander.clearing.map_or(world.sites[lander.target].kind.name(), |_| "clearing")
}

pub fn hazard_name(hazard: Hazard) -> &'static str {
    match hazard {
        Hazard::Lava => "LAVA",
        Hazard::Water => "WATER",
        Hazard::Trees => "TREES",
        Hazard::Slope => "STEEP GROUND",
        Hazard::Roof => "ROOF",
        Hazard::Wall => "WALL",
    }
}

fn warning_text(warning: Warning, hints: &BindingHints) -> String {
    match warning {
        Warning::OutOfFuel => "OUT OF FUEL".into(),
        Warning::LevelOut => "FALLING: LEVEL OUT".into(),
        Warning::BurnNow => format!("BURN NOW  ·  {}", hints.of(Control::FullThrust)),
        Warning::Impact => "IMPACT AHEAD".into(),
        Warning::Heat { .. } => "HEAT FROM THE LAVA".into(),
        Warning::Hazard { hazard: hazard @ (Hazard::Roof | Hazard::Wall), .. } => {
            format!("{} CLOSE", hazard_name(hazard))
        }
        Warning::Hazard { hazard, .. } => format!("{} BELOW", hazard_name(hazard)),
    }
}

fn prompt_text(prompt: Prompt, name: &str, hints: &BindingHints) -> String {
    let down = hints.of(Control::Descend);
    let key = |way| {
        let (control, word) = match way {
            Way::Forward => (Control::Forward, "forward"),
            Way::Backward => (Control::Backward, "back"),
            Way::Left => (Control::Left, "left"),
            Way::Right => (Control::Right, "right"),
        };
        match hints.of(control) {
            Binding::Plus(_) | Binding::Minus(_) => format!("the stick {word}"),
            binding => binding.to_string(),
        }
    };
    match prompt {
        Prompt::Fly { way, descends: true } => {
            format!("Hold {} and {down} to glide toward the {name}", key(way))
        }
        Prompt::Fly { way, descends: false } => {
            format!("Hold {} to fly toward the {name}", key(way))
        }
        Prompt::Turn { is_left } => {
            let control = if is_left { Control::TurnLeft } else { Control::TurnRight };
            format!("Let go, and tap {} to face the {name}", hints.of(control))
        }
        Prompt::Nudge(way) => format!("Tap {} to bring the ring onto the marker", key(way)),
        Prompt::Descend => format!("Hold only {down}, to come lower"),
        Prompt::EaseOff => "Let go before the blue ring passes the marker".into(),
        Prompt::LetGo => "Let go: the craft stops by itself".into(),
        Prompt::Land => format!("Over the marker: hold {down} to land"),
        Prompt::LandHere => format!("Fuel is short: hold {down} to land here"),
    }
}

/// The modes with a throttle get no instructions, only what their controls do.
fn mode_text(mode: Mode, hints: &BindingHints) -> String {
    let steering = match hints.of(Control::Forward) {
        Binding::Plus(_) | Binding::Minus(_) => "The stick".into(),
        _ => hints.movement_keys(),
    };
    let [up, down] = [Control::Climb, Control::Descend].map(|control| hints.of(control));
    let does = if mode == Mode::Manual { "spins the craft" } else { "tilts" };
    format!("{steering} {does}  ·  {up} and {down} move the throttle")
}

fn retire_prompts(
    player: Single<(&Verdict, &FlightRecord), With<Player>>,
    mut preferences: ResMut<Preferences>,
) {
    let (verdict, record) = *player;
    let is_on_site = verdict.outcome == Outcome::Landed && verdict.is_at_site();
    if preferences.prompts && is_on_site && !record.had_autopilot {
        preferences.prompts = false;
    }
}
