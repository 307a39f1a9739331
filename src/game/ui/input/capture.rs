//! What is typed, or chosen as a binding, is no action for as long as it is held.

use bevy::prelude::*;
use leafwing_input_manager::plugin::InputManagerSystem;

use super::devices::Devices;

pub fn plugin(app: &mut App) {
    app.init_resource::<InputCapture>();
    app.add_systems(PreUpdate, decide_muting.in_set(InputManagerSystem::Filter));
}

/// Whether the interface has taken the player's input for itself.
#[derive(Resource, Default)]
pub struct InputCapture {
    /// A text field has the focus.
    pub is_typing: bool,
    /// That field has many lines, and needs the arrow keys for itself.
    pub is_typing_code: bool,
    /// The Controls dialog is waiting for a new binding.
    pub is_rebinding: bool,
    is_muting: bool,
}

impl InputCapture {
    /// Whether every action set is to be disabled.
    pub fn is_muting(&self) -> bool {
        self.is_muting
    }
}

fn decide_muting(mut capture: ResMut<InputCapture>, devices: Devices) {
    let is_captured = capture.is_rebinding || (capture.is_typing && devices.is_any_key_down());
    capture.is_muting = is_captured || (capture.is_muting && devices.in_use().is_some());
}
