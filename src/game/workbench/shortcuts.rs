//! Makes Ctrl shortcuts work at low frame rates.
//!
//! `bevy_egui` gives all of a frame's keys the modifiers that are held at its end, so a Ctrl+F that is over
//! within one frame would type an `f`. Here the release of Ctrl, and all after it, waits for the next frame.

use bevy::{
    ecs::message::MessageCursor,
    input::{
        InputSystems,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
};
use bevy_egui::EguiPreUpdateSet;

use super::panel::Workbench;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        pace_keys.before(InputSystems).before(EguiPreUpdateSet::ProcessInput),
    );
}

fn pace_keys(
    mut messages: ResMut<Messages<KeyboardInput>>,
    mut cursor: Local<MessageCursor<KeyboardInput>>,
    mut waiting: Local<Vec<KeyboardInput>>,
    workbench: Res<Workbench>,
) {
    let is_behind = !waiting.is_empty();
    waiting.extend(cursor.read(&messages).cloned());
    let count = if workbench.open.is_some() { keys_for_one_frame(&waiting) } else { waiting.len() };
    if is_behind || count < waiting.len() {
        messages.clear();
        messages.write_batch(waiting.drain(..count));
        cursor.clear(&messages);
    } else {
        waiting.clear();
    }
}

/// How many come before the first change of a modifier that follows the press of another key.
fn keys_for_one_frame(keys: &[KeyboardInput]) -> usize {
    let mut has_pressed = false;
    let ends_frame = |key: &KeyboardInput| {
        let is_modifier =
            matches!(key.logical_key, Key::Control | Key::Shift | Key::Alt | Key::Super);
        has_pressed |= !is_modifier && key.state.is_pressed();
        is_modifier && has_pressed
    };
    keys.iter().position(ends_frame).unwrap_or(keys.len())
}

#[test]
fn a_shortcut_within_one_frame_ends_that_frame_with_ctrl_down_and_no_key_is_lost() {
    use bevy::input::ButtonState::{Pressed, Released};
    let mut app = App::new();
    app.add_plugins(plugin).add_message::<KeyboardInput>();
    app.insert_resource(Workbench { open: Some(super::Tool::ShaderLab) });
    let keys =
        [(Key::Control, Pressed), (Key::F1, Pressed), (Key::Control, Released), (Key::F2, Pressed)];
    for (logical_key, state) in keys.clone() {
        let (key_code, window) = (KeyCode::KeyF, Entity::PLACEHOLDER);
        let key = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
        app.world_mut().write_message(key);
    }
    let mut cursor = MessageCursor::<KeyboardInput>::default();
    for expected in [&keys[..2], &keys[2..], &[]] {
        app.update();
        let seen = cursor.read(app.world().resource()).map(|it| (it.logical_key.clone(), it.state));
        assert_eq!(seen.collect::<Vec<_>>(), expected);
    }
}
