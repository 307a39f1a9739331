//! Works egui's menus by the [`MenuAction`]s, so that a gamepad can, and so that their keys can be
//! rebound.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiInput, EguiPrimaryContextPass,
    egui::{Event, FocusDirection, Key, Modifiers},
};

use super::{
    actions::{Actions, MenuAction},
    capture::InputCapture,
};
use crate::game::ui::egui_setup::Panels;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, withhold_keys);
    app.add_systems(
        EguiPrimaryContextPass,
        (navigate_menus.before(Panels), note_typing.after(Panels)),
    );
}

/// Left alone, egui would take the Space that flies the craft for a click.
fn withhold_keys(mut input: Single<&mut EguiInput>, capture: Res<InputCapture>) {
    if !capture.is_typing {
        input.events.retain(|event| !matches!(event, Event::Key { .. }));
    }
}

fn navigate_menus(
    mut contexts: EguiContexts,
    actions: Actions<MenuAction>,
    capture: Res<InputCapture>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if context.current_pass_index() > 0 || capture.is_typing_code {
        return Ok(());
    }
    // Keys reach egui only in a text field, which up and down must be able to leave.
    let typed = |key| context.input(|input| input.key_pressed(key));
    for (is_asked, direction) in [
        (actions.just_pressed(&MenuAction::Up) || typed(Key::ArrowUp), FocusDirection::Up),
        (actions.just_pressed(&MenuAction::Down) || typed(Key::ArrowDown), FocusDirection::Down),
        (actions.just_pressed(&MenuAction::Left), FocusDirection::Left),
        (actions.just_pressed(&MenuAction::Right), FocusDirection::Right),
    ] {
        if is_asked {
            context.memory_mut(|memory| memory.move_focus(direction));
        }
    }
    if actions.just_pressed(&MenuAction::Confirm) {
        let enter = Event::Key {
            key: Key::Enter,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        context.input_mut(|input| input.events.push(enter));
    }
    Ok(())
}

fn note_typing(mut contexts: EguiContexts, mut capture: ResMut<InputCapture>) -> Result {
    capture.is_typing = contexts.ctx_mut()?.text_edit_focused();
    Ok(())
}
