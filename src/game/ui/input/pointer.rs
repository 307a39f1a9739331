//! Captures the mouse pointer on foot, so that the mouse alone turns the camera.

use bevy::{
    prelude::*,
    window::{CursorGrabMode, CursorOptions},
};

use crate::game::{sim::PlanetPhase, ui::dialog_stack::Dialogs};

pub fn plugin(app: &mut App) {
    app.init_resource::<PointerCaptured>().add_systems(PostUpdate, capture_pointer);
}

/// Whether a panel that lies over the running game needs the pointer.
#[derive(Resource, Default)]
pub struct PointerWanted(pub bool);

/// Whether the pointer is hidden and held in the window.
#[derive(Resource, Default, PartialEq)]
pub struct PointerCaptured(pub bool);

fn capture_pointer(
    mut captured: ResMut<PointerCaptured>,
    mut cursors: Query<&mut CursorOptions>,
    phase: Option<Res<State<PlanetPhase>>>,
    dialogs: Res<Dialogs>,
    wanted: Res<PointerWanted>,
) {
    let is_on_foot = phase.is_some_and(|phase| *phase == PlanetPhase::OnFoot);
    if captured.set_if_neq(PointerCaptured(is_on_foot && dialogs.top().is_none() && !wanted.0)) {
        for mut cursor in &mut cursors {
            cursor.visible = !captured.0;
            cursor.grab_mode =
                if captured.0 { CursorGrabMode::Locked } else { CursorGrabMode::None };
        }
    }
}
