//! Reads the keyboard, the mouse and gamepads, and follows whichever the player used last.
//!
//! Only the gamepad last used is read, and using one means moving something on it. A pedal rests at
//! the end of its axis and a gear lever holds a button down, so being off centre says nothing.

use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};
use leafwing_input_manager::plugin::InputManagerSystem;

use super::binding::{Binding, Device};

/// A stick or trigger that goes this share of its travel farther is in use, and not merely worn.
const PUSH: f32 = 0.25;
/// Past this share of its travel, a stick is being chosen as a binding.
const STICK_CHOSEN: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.init_resource::<LastDevice>().register_required_components::<Gamepad, PadPushes>();
    let systems = (note_pushes, note_last_device).chain();
    app.add_systems(PreUpdate, systems.in_set(InputManagerSystem::Filter));
}

/// The device that the player used last.
#[derive(Resource, Default)]
pub struct LastDevice {
    /// `None` for the keyboard and the mouse.
    pad: Option<Entity>,
}

impl LastDevice {
    pub fn kind(&self) -> Device {
        if self.pad.is_some() { Device::Gamepad } else { Device::Keyboard }
    }
}

/// On a gamepad: which of its sticks and buttons have been pushed.
#[derive(Component, Default)]
pub struct PadPushes {
    /// The least that each has been pressed since its last push, or since the gamepad was connected.
    slackest: HashMap<Binding, f32>,
    this_frame: Vec<Binding>,
}

/// The state of the keyboard, the mouse and the gamepads.
#[derive(SystemParam)]
pub struct Devices<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    pads: Query<'w, 's, (&'static Gamepad, &'static PadPushes)>,
    last: Res<'w, LastDevice>,
}

impl Devices<'_, '_> {
    /// All that is pressed, and how far, up to 1. A tap is a full press for one frame.
    pub fn pressed(&self) -> impl Iterator<Item = (Binding, f32)> {
        let keys = self.keys.get_pressed().chain(self.keys.get_just_pressed());
        let buttons = self.mouse.get_pressed().chain(self.mouse.get_just_pressed());
        let digital =
            keys.map(|&key| Binding::Key(key)).chain(buttons.map(|&it| Binding::Mouse(it)));
        let pad = self.last.pad.and_then(|pad| self.pads.get(pad).ok());
        let analog = pad.into_iter().flat_map(|(pad, _)| {
            Binding::all_on_gamepad().map(|binding| (binding, binding.amount(pad)))
        });
        digital.map(|binding| (binding, 1.0)).chain(analog.filter(|&(_, amount)| amount > 0.0))
    }

    /// Whether this key or button was just pressed, or this stick was just pushed far.
    pub fn is_chosen(&self, binding: Binding) -> bool {
        match binding {
            Binding::Key(key) => self.keys.just_pressed(key),
            Binding::Mouse(button) => self.mouse.just_pressed(button),
            Binding::Pad(button) => self.pads.iter().any(|(pad, _)| pad.just_pressed(button)),
            stick => self.pads.iter().any(|(pad, pushes)| {
                pushes.this_frame.contains(&stick) && stick.amount(pad) > STICK_CHOSEN
            }),
        }
    }
}

fn note_pushes(mut pads: Query<(&Gamepad, &mut PadPushes)>) {
    for (pad, pushes) in &mut pads {
        let PadPushes { slackest, this_frame } = pushes.into_inner();
        this_frame.clear();
        for binding in Binding::all_on_gamepad() {
            let amount = binding.amount(pad);
            let slackest = slackest.entry(binding).or_insert(amount);
            let is_pushed = amount > *slackest + PUSH;
            if is_pushed || amount < *slackest {
                *slackest = amount;
            }
            this_frame.extend(is_pushed.then_some(binding));
        }
    }
}

pub fn note_last_device(
    mut last: ResMut<LastDevice>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    pads: Query<(Entity, &PadPushes), With<Gamepad>>,
) {
    let is_any_key_new = keys.get_just_pressed().len() + mouse.get_just_pressed().len() > 0;
    let still_in_use = last.pad.filter(|&pad| pads.contains(pad) && !is_any_key_new);
    let pushed = pads.iter().find(|(_, pushes)| !pushes.this_frame.is_empty());
    last.pad = pushed.map(|(pad, _)| pad).or(still_in_use);
}
