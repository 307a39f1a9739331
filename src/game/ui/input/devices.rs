//! Reads the keyboard, the mouse and gamepads, and makes [`Binding`] a kind of leafwing input.
//!
//! Leafwing's own kinds fall short in two ways. They miss a press that ends within its frame, which
//! is common when frames are slow, and they give a stick's direction as all or nothing.

use bevy::{
    ecs::system::{StaticSystemParam, SystemParam},
    prelude::*,
};
use leafwing_input_manager::{
    buttonlike::ButtonValue,
    clashing_inputs::BasicInputs,
    plugin::InputManagerSystem,
    prelude::*,
    user_input::updating::{CentralInputStore, UpdatableInput},
};

use super::{
    binding::{Binding, Device},
    controls::{Bindings, Control},
};

/// A stick does nothing until it has moved this share of its travel.
const DEAD_ZONE: f32 = 0.15;
/// Past this share of its travel, a stick is in use and not merely worn.
const STICK_IN_USE: f32 = 2.0 * DEAD_ZONE;
/// Past this share of its travel, a stick is being chosen as a binding.
const STICK_CHOSEN: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.init_resource::<LastDevice>();
    app.add_systems(PreUpdate, note_last_device.in_set(InputManagerSystem::Filter));
}

/// The device that the player used last.
#[derive(Resource, Default)]
pub struct LastDevice(pub Device);

/// Finds the binding to name in a hint on screen.
#[derive(SystemParam)]
pub struct BindingHints<'w> {
    bindings: Res<'w, Bindings>,
    last_device: Res<'w, LastDevice>,
}

impl BindingHints<'_> {
    /// The binding on the device last used, or else on the keyboard.
    pub fn of(&self, control: Control) -> Binding {
        match self.bindings.of(control, self.last_device.0) {
            Binding::Unbound => self.key_of(control),
            binding => binding,
        }
    }

    /// The binding on the keyboard, whatever was used last.
    pub fn key_of(&self, control: Control) -> Binding {
        self.bindings.of(control, Device::Keyboard)
    }

    /// The four keys that move, such as "W A S D".
    pub fn movement_keys(&self) -> String {
        let controls = [Control::Forward, Control::Left, Control::Backward, Control::Right];
        controls.map(|control| self.of(control).to_string()).join(" ")
    }
}

/// The raw state of the keyboard, the mouse and the gamepads.
#[derive(SystemParam)]
pub struct Devices<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    pads: Query<'w, 's, &'static Gamepad>,
}

impl Devices<'_, '_> {
    pub fn is_any_key_down(&self) -> bool {
        self.keys.get_pressed().chain(self.keys.get_just_pressed()).next().is_some()
    }

    /// The device on which something is held. The gamepad comes first.
    pub fn in_use(&self) -> Option<Device> {
        let is_held = |pad: &Gamepad| {
            pad.get_pressed().next().is_some()
                || pad.left_stick().length().max(pad.right_stick().length()) > STICK_IN_USE
        };
        if self.pads.iter().any(is_held) {
            Some(Device::Gamepad)
        } else {
            let is_any_held = self.is_any_key_down() || self.mouse.get_pressed().next().is_some();
            is_any_held.then_some(Device::Keyboard)
        }
    }

    /// Whether this key or button was just pressed, or this stick is pushed far.
    pub fn is_chosen(&self, binding: Binding) -> bool {
        match binding {
            Binding::Key(key) => self.keys.just_pressed(key),
            Binding::Mouse(button) => self.mouse.just_pressed(button),
            Binding::Pad(button) => self.pads.iter().any(|pad| pad.just_pressed(button)),
            stick => self.pads.iter().any(|pad| stick.deflection(pad) > STICK_CHOSEN),
        }
    }
}

fn note_last_device(devices: Devices, mut last: ResMut<LastDevice>) {
    last.0 = devices.in_use().unwrap_or(last.0);
}

impl UpdatableInput for Binding {
    type SourceData = Devices<'static, 'static>;

    /// Stores how far each binding is pressed, from 0 to 1. A tap is a full press for one frame.
    fn compute(mut store: ResMut<CentralInputStore>, devices: StaticSystemParam<Self::SourceData>) {
        let Devices { keys, mouse, pads } = &*devices;
        let mut press = |binding: Self, value: f32| {
            if value > 0.0 {
                store.update_buttonlike(binding, ButtonValue::new(true, value));
            }
        };
        for &key in keys.get_pressed().chain(keys.get_just_pressed()) {
            press(Self::Key(key), 1.0);
        }
        for &button in mouse.get_pressed().chain(mouse.get_just_pressed()) {
            press(Self::Mouse(button), 1.0);
        }
        let Some(pad) = pads.iter().next() else { return };
        for button in GamepadButton::all() {
            let was_tapped = pad.just_pressed(button) && !pad.pressed(button);
            press(Self::Pad(button), if was_tapped { 1.0 } else { pad.get(button).unwrap_or(0.0) });
        }
        for axis in GamepadAxis::all() {
            for stick in [Self::Plus(axis), Self::Minus(axis)] {
                press(stick, (stick.deflection(pad) - DEAD_ZONE) / (1.0 - DEAD_ZONE));
            }
        }
    }
}

impl UserInput for Binding {
    fn kind(&self) -> InputControlKind {
        InputControlKind::Button
    }

    /// Only chords clash, and a binding is never one. Saying so keeps the search for them cheap.
    fn decompose(&self) -> BasicInputs {
        BasicInputs::None
    }
}

impl Buttonlike for Binding {
    fn get_pressed(&self, store: &CentralInputStore, _: Entity) -> Option<bool> {
        store.pressed(self)
    }

    fn value(&self, store: &CentralInputStore, _: Entity) -> f32 {
        store.button_value(self)
    }

    fn get_value(&self, store: &CentralInputStore, _: Entity) -> Option<f32> {
        Some(store.button_value(self))
    }

    fn press(&self, world: &mut World) {
        self.set_value(world, 1.0);
    }

    fn release(&self, world: &mut World) {
        self.set_value(world, 0.0);
    }

    /// Sends what the device would, which is how tests press things.
    fn set_value(&self, world: &mut World, value: f32) {
        match *self {
            Self::Unbound => {}
            Self::Key(key) => key.set_value(world, value),
            Self::Mouse(button) => button.set_value(world, value),
            Self::Pad(button) => button.set_value(world, value),
            Self::Plus(axis) => GamepadControlAxis::new(axis).set_value(world, value),
            Self::Minus(axis) => GamepadControlAxis::new(axis).set_value(world, -value),
        }
    }
}
