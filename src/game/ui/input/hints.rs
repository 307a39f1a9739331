//! Names the key or button that a prompt asks for.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    binding::{Binding, Device},
    controls::{Bindings, Control},
    devices::LastDevice,
    key_labels::KeyLabels,
};

/// Says what to press for a control, in the words on the player's own device.
#[derive(SystemParam)]
pub struct BindingHints<'w> {
    bindings: Res<'w, Bindings>,
    last_device: Res<'w, LastDevice>,
    labels: Res<'w, KeyLabels>,
}

impl BindingHints<'_> {
    /// On the device last used, or else on the keyboard.
    pub fn of(&self, control: Control) -> String {
        self.on(control, self.device_for(control))
    }

    /// The same, with its second key if it has one.
    pub fn in_full(&self, control: Control) -> String {
        self.in_full_on(control, self.device_for(control))
    }

    pub fn on(&self, control: Control, device: Device) -> String {
        match self.bindings.other_shift(control) {
            Some(_) if device == Device::Keyboard => "Shift".into(),
            _ => self.labels.of(self.bindings.of(control, device)),
        }
    }

    pub fn in_full_on(&self, control: Control, device: Device) -> String {
        let first = self.on(control, device);
        match self.bindings.second_key(control).filter(|_| device == Device::Keyboard) {
            Some(second) => format!("{first} or {}", self.labels.of(second)),
            None => first,
        }
    }

    /// Whether [`Self::of`] would name a direction of a stick.
    pub fn is_stick(&self, control: Control) -> bool {
        let binding = self.bindings.of(control, self.device_for(control));
        matches!(binding, Binding::Plus(_) | Binding::Minus(_))
    }

    /// The four keys that move, such as "W A S D".
    pub fn movement_keys(&self) -> String {
        let controls = [Control::Forward, Control::Left, Control::Backward, Control::Right];
        controls.map(|control| self.of(control)).join(" ")
    }

    fn device_for(&self, control: Control) -> Device {
        match self.bindings.of(control, self.last_device.kind()) {
            Binding::Unbound => Device::Keyboard,
            _ => self.last_device.kind(),
        }
    }
}
