//! Keys, buttons and stick directions, and their names in `settings.toml`. A key is named for its
//! place on a US keyboard, whatever is printed on it.

use std::fmt;

use bevy::{prelude::*, reflect::Typed};
use serde::{
    Deserialize, Serialize,
    de::value::{Error, StrDeserializer},
};

/// The workbench has these.
const RESERVED: [KeyCode; 5] = [KeyCode::F3, KeyCode::F4, KeyCode::F5, KeyCode::F6, KeyCode::F7];
/// A stick, and a trigger, does nothing until it has moved this share of its travel.
const STICK_DEAD_ZONE: f32 = 0.15;
const TRIGGER_DEAD_ZONE: f32 = 0.05;

/// What the player has in hand. Each control has one binding on each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    /// The keyboard and the mouse.
    #[default]
    Keyboard,
    Gamepad,
}

impl Device {
    pub const ALL: [Self; 2] = [Self::Keyboard, Self::Gamepad];
}

/// One key, button or direction of a stick.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Binding {
    Unbound,
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
    /// A stick pushed right or up.
    Plus(GamepadAxis),
    /// A stick pushed left or down.
    Minus(GamepadAxis),
}

impl Binding {
    /// Whatever can be bound.
    pub fn all() -> impl Iterator<Item = Self> {
        let names =
            KeyCode::type_info().as_enum().into_iter().flat_map(|keys| keys.variant_names());
        let keys = names.flat_map(|name| KeyCode::deserialize(StrDeserializer::<Error>::new(name)));
        let mouse = [
            MouseButton::Left,
            MouseButton::Right,
            MouseButton::Middle,
            MouseButton::Back,
            MouseButton::Forward,
        ];
        keys.filter(|key| !RESERVED.contains(key))
            .map(Self::Key)
            .chain(mouse.map(Self::Mouse))
            .chain(Self::all_on_gamepad())
    }

    pub fn all_on_gamepad() -> impl Iterator<Item = Self> {
        (GamepadButton::all().map(Self::Pad).into_iter())
            .chain(GamepadAxis::all().map(Self::Plus))
            .chain(GamepadAxis::all().map(Self::Minus))
    }

    pub fn device(self) -> Device {
        match self {
            Self::Key(_) | Self::Mouse(_) => Device::Keyboard,
            Self::Pad(_) | Self::Plus(_) | Self::Minus(_) | Self::Unbound => Device::Gamepad,
        }
    }

    /// How far it is pressed on this gamepad, from 0 to 1. A tap is a full press for one frame.
    pub fn amount(self, pad: &Gamepad) -> f32 {
        let live = |travel: f32| ((travel - STICK_DEAD_ZONE) / (1.0 - STICK_DEAD_ZONE)).max(0.0);
        match self {
            Self::Plus(axis) => live(pad.get(axis).unwrap_or(0.0)),
            Self::Minus(axis) => live(-pad.get(axis).unwrap_or(0.0)),
            Self::Pad(button) if pad.just_pressed(button) && !pad.pressed(button) => 1.0,
            Self::Pad(button) => {
                pad.get(button).filter(|&travel| travel > TRIGGER_DEAD_ZONE).unwrap_or(0.0)
            }
            Self::Unbound | Self::Key(_) | Self::Mouse(_) => 0.0,
        }
    }
}

impl fmt::Display for Binding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Unbound => "None".into(),
            Self::Key(key) => {
                format!("{key:?}").trim_start_matches("Key").trim_start_matches("Digit").into()
            }
            Self::Mouse(button) => format!("Mouse{button:?}"),
            Self::Pad(button) => format!("Pad{button:?}")
                .replace("Trigger", "Bumper")
                .replace("Bumper2", "Trigger")
                .replace("DPad", ""),
            Self::Plus(axis) => format!("{axis:?}+"),
            Self::Minus(axis) => format!("{axis:?}-"),
        };
        name.char_indices().try_for_each(|(at, letter)| {
            write!(out, "{}{letter}", if at > 0 && letter.is_uppercase() { " " } else { "" })
        })
    }
}

impl From<Binding> for String {
    fn from(binding: Binding) -> Self {
        binding.to_string()
    }
}

impl TryFrom<String> for Binding {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let squeezed = |name: &str| name.replace([' ', '_'], "").to_lowercase();
        let mut all = Self::all().chain([Self::Unbound]);
        all.find(|binding| squeezed(&binding.to_string()) == squeezed(&name))
            .ok_or_else(|| format!("`{name}` is no key or button that can be bound"))
    }
}
