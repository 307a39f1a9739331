//! What is typed, or chosen as a binding, is no action for as long as it is held.

use bevy::{platform::collections::HashSet, prelude::*};
use leafwing_input_manager::plugin::InputManagerSystem;

use super::{
    binding::Binding,
    devices::{Devices, note_last_device},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<InputCapture>();
    app.add_systems(
        PreUpdate,
        withhold_bindings.after(note_last_device).in_set(InputManagerSystem::Filter),
    );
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
    /// Each goes back to the game by itself, so that one that is never let go holds up no other.
    withheld: HashSet<Binding>,
}

impl InputCapture {
    /// Whether this binding is to drive no action.
    pub fn withholds(&self, binding: Binding) -> bool {
        self.withheld.contains(&binding)
    }
}

fn withhold_bindings(mut capture: ResMut<InputCapture>, devices: Devices) {
    let is_captured = |&binding: &Binding| {
        let is_typed = capture.is_typing && matches!(binding, Binding::Key(_));
        is_typed || capture.is_rebinding || capture.withholds(binding)
    };
    let withheld = devices.pressed().map(|(binding, _)| binding).filter(is_captured).collect();
    capture.withheld = withheld;
}
