//! Other layouts, and the keys that stand in for Shift.

use bevy::{
    ecs::system::RunSystemOnce,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
};

use super::*;
use crate::formats::saved;

fn keyboard() -> App {
    sim::headless_app((InputPlugin, actions_plugin))
}

fn tap(app: &mut App, key_code: KeyCode, typed: &str) {
    for state in [ButtonState::Pressed, ButtonState::Released] {
        app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key: Key::Character(typed.into()),
            state,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }
    tick(app, 1);
}

fn hints(app: &mut App) -> String {
    let read = |hints: BindingHints| {
        let others = [Control::FullThrust, Control::Map].map(|control| hints.of(control));
        format!("{} {}", hints.movement_keys(), others.join(" "))
    };
    app.world_mut().run_system_once(read).unwrap()
}

#[test]
fn one_telling_key_labels_the_rest_and_a_change_of_layout_starts_afresh() {
    let app = &mut keyboard();
    assert_eq!(hints(app), "W A S D Z M");
    for (typed, expected) in [
        ("w", "Z Q S D W Comma"),
        ("y", "W A S D Y M"),
        // With Caps Lock.
        ("Y", "W A S D Y M"),
        (";", "Comma A O E Semicolon M"),
        ("z", "W A S D Z M"),
        ("я", "W A S D Z M"),
        ("ß", "W A S D “ß” M"),
    ] {
        tap(app, KeyCode::KeyZ, typed);
        assert_eq!(hints(app), expected, "{typed}");
    }
}

#[test]
fn with_shift_held_only_a_letter_is_a_label_and_the_number_pad_has_none() {
    let app = &mut keyboard();
    tap(app, KeyCode::Numpad1, "1");
    hold(app, KeyCode::ShiftRight, true);
    tap(app, KeyCode::Digit1, "!");
    assert_eq!(*app.world().resource::<KeyLabels>(), default());
    tap(app, KeyCode::KeyZ, "W");
    assert_eq!(hints(app), "Z Q S D W Comma");
}

#[test]
fn labels_come_back_from_their_file() {
    let (app, folder, mut warnings) = (&mut keyboard(), tempfile::tempdir().unwrap(), Vec::new());
    for (key, typed) in [(KeyCode::Digit2, "é"), (KeyCode::Digit3, "\""), (KeyCode::KeyZ, "w")] {
        tap(app, key, typed);
    }
    let (learned, path) = (app.world().resource::<KeyLabels>(), folder.path().join("keys.toml"));
    saved::update(&path, &mut warnings, |stored: &mut KeyLabels| stored.clone_from(learned));
    let read: KeyLabels = saved::load(&path, &mut warnings);
    assert_eq!((&read, warnings), (learned, Vec::new()));
    assert_eq!(read.of(Binding::Key(KeyCode::Digit2)), "É");
}

#[test]
fn either_shift_or_b_descends_until_the_player_has_another_use_for_them() {
    let app = &mut flying("dune", 0);
    let keys = [KeyCode::ShiftLeft, KeyCode::ShiftRight, KeyCode::KeyB].map(Binding::Key);
    for (rebound, climbs, hint) in [
        ((Control::Descend, keys[0]), [-1.0, -1.0, -1.0], "Shift or B"),
        ((Control::Climb, keys[1]), [-1.0, 1.0, -1.0], "Shift Left or B"),
        ((Control::Map, keys[2]), [-1.0, 1.0, 0.0], "Shift Left"),
    ] {
        app.world_mut().resource_mut::<Bindings>().bind(rebound.0, rebound.1);
        assert_eq!(keys.map(|key| controls_while(app, &[(key, 1.0)]).climb), climbs);
        let read = |hints: BindingHints| hints.in_full(Control::Descend);
        assert_eq!(app.world_mut().run_system_once(read).unwrap(), hint);
    }
}
