//! Actions that open and close dialogs, or move the trip on.

use bevy::prelude::*;

use super::{
    dialog_stack::{Dialog, Dialogs, showing},
    input::{Actions, MenuAction, ShortcutAction},
    menu::Menu,
};
use crate::game::sim::{ActiveExpedition, Intent, Phase, PlanetPhase};

pub fn plugin(app: &mut App) {
    let is_quick_flight = || not(resource_exists::<ActiveExpedition>);
    let can_turn_back = |phase: Res<State<Phase>>| is_in_transit(*phase.get());
    let systems = (
        skip_ahead,
        rewind.run_if(
            showing(None)
                .or_else(showing(Some(Dialog::Pause)))
                .and_then(is_quick_flight().or_else(not(in_state(PlanetPhase::OnFoot)))),
        ),
        leave_quick_flight.run_if(is_quick_flight()),
        turn_back.run_if(is_quick_flight().and_then(showing(None)).and_then(can_turn_back)),
        toggle_dialogs,
    );
    app.add_systems(Update, systems.chain());
}

fn is_in_transit(phase: Phase) -> bool {
    matches!(phase, Phase::Hyperspace | Phase::Entry | Phase::Breakout)
}

fn skip_ahead(
    shortcuts: Actions<ShortcutAction>,
    menu_actions: Actions<MenuAction>,
    phase: Res<State<Phase>>,
    planet_phase: Option<Res<State<PlanetPhase>>>,
    dialogs: Res<Dialogs>,
    mut intents: MessageWriter<Intent>,
) {
    let is_departing = planet_phase.is_some_and(|phase| *phase == PlanetPhase::Departure);
    let is_asked = shortcuts.just_pressed(&ShortcutAction::SkipAhead)
        || menu_actions.just_pressed(&MenuAction::Confirm);
    if is_asked && (is_departing || is_in_transit(*phase.get())) && dialogs.top().is_none() {
        intents.write(Intent::Skip);
    }
}

fn rewind(shortcuts: Actions<ShortcutAction>, mut intents: MessageWriter<Intent>) {
    if shortcuts.just_pressed(&ShortcutAction::Rewind) {
        intents.write(Intent::Rewind);
    }
}

/// An expedition is too much to lose to a stray key, so it has none of these.
fn leave_quick_flight(
    shortcuts: Actions<ShortcutAction>,
    phase: Res<State<Phase>>,
    planet_phase: Option<Res<State<PlanetPhase>>>,
    dialogs: Res<Dialogs>,
    mut menu: ResMut<Menu>,
    mut intents: MessageWriter<Intent>,
) {
    let (is_uncovered, is_paused) = (dialogs.top().is_none(), dialogs.top() == Some(Dialog::Pause));
    let is_in = |wanted| planet_phase.as_ref().is_some_and(|phase| **phase == wanted);
    let is_debrief = is_in(PlanetPhase::Debrief);
    // On foot, the key is too easily hit beside those that run.
    let is_open_to_keys = is_uncovered && !is_in(PlanetPhase::OnFoot);
    let can_retry = *phase == Phase::OnPlanet && (is_open_to_keys || is_paused);
    if can_retry && shortcuts.just_pressed(&ShortcutAction::Retry) {
        intents.write(Intent::Retry);
    }
    let can_move_on = is_paused || (is_debrief && is_uncovered);
    if can_move_on && shortcuts.just_pressed(&ShortcutAction::NextPlanet) {
        intents.write(menu.jump_to_next());
    }
}

fn turn_back(menu_actions: Actions<MenuAction>, mut intents: MessageWriter<Intent>) {
    if menu_actions.just_pressed(&MenuAction::Cancel) {
        intents.write(Intent::TurnBack);
    }
}

fn toggle_dialogs(
    shortcuts: Actions<ShortcutAction>,
    menu_actions: Actions<MenuAction>,
    phase: Res<State<Phase>>,
    mut dialogs: ResMut<Dialogs>,
) {
    let is_on_planet = *phase == Phase::OnPlanet;
    let toggles = [
        (ShortcutAction::Help, Dialog::Controls, true),
        (ShortcutAction::Map, Dialog::Map, is_on_planet),
        (ShortcutAction::PhotoCamera, Dialog::Photo, is_on_planet),
    ];
    let toggled = toggles.into_iter().find_map(|(action, dialog, is_available)| {
        (is_available && shortcuts.just_pressed(&action)).then_some(dialog)
    });
    let pauses = shortcuts.just_pressed(&ShortcutAction::Pause);
    let cancels = menu_actions.just_pressed(&MenuAction::Cancel);
    match (toggled, dialogs.top()) {
        (Some(dialog), Some(top)) if dialog == top => dialogs.close(),
        (Some(dialog), _) => dialogs.open(dialog),
        (None, Some(_)) if cancels || pauses => dialogs.close(),
        (None, None) if pauses && *phase != Phase::Menu => dialogs.open(Dialog::Pause),
        _ => {}
    }
}
