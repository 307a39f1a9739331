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
            EdgeWarning, FlightRecord, GeneratedWorld, Instruments, Lander, LanderControls, Pilot,
            PlanetPhase, Player, RewindPoint, Verdict,
        },
        ui::{
            files::Preferences,
            input::{BindingHints, Control},
            widgets::theme,
        },
    },
    jobs::Job,
    worldgen,
};

/// For this long after flying on from a crash, the pilot is reminded of the rewind.
const REMINDER_SECONDS: f32 = 5.0;
/// A job is explained for this long at its start.
const BRIEFING_SECONDS: f32 = 6.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<JobPrompt>().add_systems(EguiPrimaryContextPass, show_prompt.in_set(Hud));
    app.add_systems(OnEnter(PlanetPhase::Debrief), retire_prompts);
}

/// What the job has to say on this frame. Showing it clears it.
#[derive(Resource, Default)]
pub enum JobPrompt {
    #[default]
    Nothing,
    /// Only a warning comes before this.
    Urgent(RichText),
    /// How to fly this part of the job by hand, in place of the prompts that lead to a landing.
    Instruction(String),
    /// Those prompts would mislead, and there is nothing else to say.
    Silence,
    /// For a pilot who has no need of those prompts.
    Reminder(String),
}

/// What the warnings and prompts depend on, of a lander.
#[derive(QueryData)]
pub(super) struct LanderStatus {
    lander: &'static Lander,
    pilot: &'static Pilot,
    controls: &'static LanderControls,
    now: &'static Instruments,
    edge: &'static EdgeWarning,
    record: &'static FlightRecord,
    can_rewind: Has<RewindPoint>,
}

pub(super) fn show_prompt(
    mut contexts: EguiContexts,
    player: Single<LanderStatus, With<Player>>,
    outlook: Res<PlayerOutlook>,
    world: Res<GeneratedWorld>,
    preferences: Res<Preferences>,
    mut job_prompt: ResMut<JobPrompt>,
    hints: BindingHints,
) -> Result {
    let LanderStatusItem { lander, pilot, controls, now, edge, record, can_rewind } =
        player.into_inner();
    let (site, name) = (&lander.destination(&world), destination_name(lander, &world));
    let has_just_flown_on =
        record.hopped_at.is_some_and(|at| record.seconds < at + REMINDER_SECONDS);
    let needs_no_help = *pilot == Pilot::Autopilot || !preferences.prompts;
    let line = match (outlook.warning, edge.0, std::mem::take(&mut *job_prompt)) {
        (Some(warning), ..) if warning.is_danger() => {
            loud(&warning_text(warning, &hints), theme::WARNING)
        }
        (_, Boundary::TurningBack, _) => loud("EDGE OF THE WORLD: TURNING BACK", theme::ACCENT),
        (Some(warning), ..) => loud(&warning_text(warning, &hints), theme::ACCENT),
        (_, Boundary::Near, _) => loud("EDGE OF THE WORLD AHEAD", theme::ACCENT),
        (.., JobPrompt::Urgent(line)) => line,
        _ if record.has_landed => {
            loud(&format!("{} climbs out", hints.of(Control::ClimbOut)), theme::ACCENT)
        }
        _ if can_rewind && has_just_flown_on => {
            format!("Fly on, or {} goes back to before the crash", hints.of(Control::Rewind)).into()
        }
        (.., JobPrompt::Instruction(line)) if *pilot == Pilot::External => line.into(),
        _ if record.job != Job::Land && record.seconds < BRIEFING_SECONDS => {
            record.job.spec().briefing.into()
        }
        (.., JobPrompt::Reminder(line)) if needs_no_help => line.into(),
        (.., JobPrompt::Silence) => return Ok(()),
        _ if needs_no_help => return Ok(()),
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
    lander.spot.map_or(world.sites[lander.target].kind.name(), |spot| spot.name)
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
        Warning::Hazard { hazard, .. } => {
            format!("{} BELOW  ·  {} climbs", hazard_name(hazard), hints.of(Control::Climb))
        }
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
        if hints.is_stick(control) { format!("the stick {word}") } else { hints.of(control) }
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
        Prompt::Land => {
            format!("Over the marker: hold {} to land", hints.in_full(Control::Descend))
        }
        Prompt::LandHere => format!("Fuel is short: hold {down} to land here"),
    }
}

/// The modes with a throttle get no instructions, only what their controls do.
fn mode_text(mode: Mode, hints: &BindingHints) -> String {
    let steering =
        if hints.is_stick(Control::Forward) { "The stick".into() } else { hints.movement_keys() };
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
