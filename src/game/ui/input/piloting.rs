//! Flies the player's lander by the [`FlightAction`]s.

use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;

use super::actions::{Actions, FlightAction};
use crate::{
    flight::{Controls, Mode},
    game::{
        sim::{
            FlightRecord, Instruments, IntentSystems, LanderControls, LanderRequest, Pilot,
            PlanetPhase, Player, RaidBot, is_unpaused,
        },
        view::ChaseCamera,
    },
};

/// How much of its travel the throttle lever covers in a second.
const LEVER_RATE: f32 = 0.4;

pub fn plugin(app: &mut App) {
    // In the debrief the switches' buttons work its panel, but the craft can still lift off.
    let is_flying = in_state(PlanetPhase::Flight);
    let is_debrief = || in_state(PlanetPhase::Debrief);
    app.init_resource::<HandControls>().add_systems(
        PreUpdate,
        (
            restore_mode,
            flip_switches.run_if(is_flying.clone()),
            take_over.run_if(is_debrief()),
            move_lever,
            fly_by_hand,
        )
            .chain()
            .after(InputManagerSystem::ManualControl)
            .after(IntentSystems)
            .run_if(is_flying.or_else(is_debrief()).and_then(is_unpaused)),
    );
}

/// The controls that stay where the player left them.
#[derive(Resource, Default)]
pub struct HandControls {
    pub mode: Mode,
    /// The throttle lever, from 0 to 1.
    lever: f32,
    is_winched_in: bool,
}

/// A filter for the player's lander, when it is new.
type NewPlayer = (With<Player>, Added<FlightRecord>);

/// A rewind goes back to the mode of its moment, too.
fn restore_mode(
    mut hand: ResMut<HandControls>,
    player: Single<(&FlightRecord, &LanderControls), NewPlayer>,
) {
    let (record, controls) = *player;
    match record.was_rewound {
        true => hand.mode = controls.mode,
        false => hand.is_winched_in = false,
    }
}

fn flip_switches(
    actions: Actions<FlightAction>,
    mut hand: ResMut<HandControls>,
    player: Single<(Entity, &Pilot), With<Player>>,
    mut requests: MessageWriter<LanderRequest>,
) {
    let (lander, pilot) = *player;
    hand.is_winched_in ^= actions.just_pressed(&FlightAction::Winch);
    if actions.just_pressed(&FlightAction::NextMode) {
        hand.mode = hand.mode.next();
    }
    if actions.just_pressed(&FlightAction::ToggleAutopilot) {
        let pilot = match pilot {
            Pilot::External => Pilot::Autopilot,
            Pilot::Autopilot => Pilot::External,
        };
        requests.write(LanderRequest::SetPilot { lander, pilot });
    }
    if actions.just_pressed(&FlightAction::NextSite) {
        requests.write(LanderRequest::NextDestination { lander });
    }
}

/// Lifting off after the autopilot's landing takes the craft from it.
fn take_over(
    actions: Actions<FlightAction>,
    player: Single<(Entity, &Pilot), With<Player>>,
    mut requests: MessageWriter<LanderRequest>,
) {
    let (lander, &pilot) = *player;
    if pilot == Pilot::Autopilot && actions.clamped_value(&FlightAction::Climb) > 0.0 {
        requests.write(LanderRequest::SetPilot { lander, pilot: Pilot::External });
    }
}

fn move_lever(
    actions: Actions<FlightAction>,
    mut hand: ResMut<HandControls>,
    player: Single<(Ref<Instruments>, &Pilot), With<Player>>,
    time: Res<Time>,
    mut was_down: Local<bool>,
) {
    let (now, &pilot) = player.into_inner();
    let has_touched = !std::mem::replace(&mut *was_down, now.is_down) && now.is_down;
    let is_cut = actions.just_pressed(&FlightAction::CutEngine)
        || (has_touched && hand.mode == Mode::Stabilised);
    hand.lever = if is_cut {
        0.0
    } else if now.is_added() || pilot == Pilot::Autopilot || hand.mode == Mode::Assisted {
        // Whoever takes the lever finds it at a hover.
        now.hover_throttle() * f32::from(now.altitude > 1.0 && !now.is_down)
    } else {
        let push = actions.clamped_value(&FlightAction::Climb);
        (hand.lever + push * LEVER_RATE * time.delta_secs()).clamp(0.0, 1.0)
    };
}

/// A filter for the player's lander, unless the bot is playing.
type ByHand = (With<Player>, Without<RaidBot>);

fn fly_by_hand(
    actions: Actions<FlightAction>,
    hand: Res<HandControls>,
    player: Single<(&mut LanderControls, &Instruments, &Pilot), ByHand>,
    camera: Option<Res<ChaseCamera>>,
) {
    let (mut controls, now, &pilot) = player.into_inner();
    if pilot == Pilot::Autopilot {
        return;
    }
    let full_thrust = actions.button_value(&FlightAction::FullThrust);
    let stick = actions.clamped_axis_pair(&FlightAction::Move).clamp_length_max(1.0);
    // In Assisted, full thrust goes the way of the stick, or else up.
    let can_sprint = hand.mode == Mode::Assisted && stick != Vec2::ZERO && !now.is_down;
    let sprint = if can_sprint { full_thrust } else { 0.0 };
    controls.0 = Controls {
        mode: hand.mode,
        stick,
        yaw: actions.clamped_value(&FlightAction::Turn),
        throttle: hand.lever.max(full_thrust),
        climb: actions.clamped_value(&FlightAction::Climb).lerp(1.0, full_thrust - sprint),
        sprint,
        extra_tilt: 0.0,
        is_winched_in: hand.is_winched_in,
        facing: camera.map_or(now.motion.heading(), |camera| camera.facing()),
    };
}
