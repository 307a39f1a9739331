//! Keys, buttons and stick directions: their names, and which action each is bound to.

use std::{collections::BTreeMap, fmt};

use bevy::{prelude::*, reflect::Typed};
use leafwing_input_manager::prelude::*;
use serde::{
    Deserialize, Serialize,
    de::value::{Error, StrDeserializer},
};

use super::Action;

/// A stick does nothing until it has moved this share of its travel.
pub const DEAD_ZONE: f32 = 0.15;
/// The workbench has these.
const RESERVED: [KeyCode; 5] = [KeyCode::F3, KeyCode::F4, KeyCode::F5, KeyCode::F6, KeyCode::F7];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Binding {
    Unbound,
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
    /// The two ways that a stick's axis moves.
    Plus(GamepadAxis),
    Minus(GamepadAxis),
}

impl Binding {
    /// Whatever can be bound. The left mouse button is not, as it works the menus.
    pub fn all() -> impl Iterator<Item = Self> {
        let names =
            KeyCode::type_info().as_enum().into_iter().flat_map(|keys| keys.variant_names());
        let keys = names.flat_map(|name| KeyCode::deserialize(StrDeserializer::<Error>::new(name)));
        let mouse =
            [MouseButton::Right, MouseButton::Middle, MouseButton::Back, MouseButton::Forward];
        keys.filter(|key| !RESERVED.contains(key))
            .map(Self::Key)
            .chain(mouse.map(Self::Mouse))
            .chain(GamepadButton::all().map(Self::Pad))
            .chain(GamepadAxis::all().map(Self::Plus))
            .chain(GamepadAxis::all().map(Self::Minus))
    }

    /// Its place among an action's two bindings.
    pub fn slot(self) -> usize {
        usize::from(!matches!(self, Self::Key(_) | Self::Mouse(_)))
    }

    /// How far a stick is pushed this way; 0 for any other binding.
    pub fn deflection(self, pad: &Gamepad) -> f32 {
        match self {
            Self::Plus(axis) => pad.get(axis).unwrap_or(0.0),
            Self::Minus(axis) => -pad.get(axis).unwrap_or(0.0),
            _ => 0.0,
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

/// Only the player's changes, so that actions added later get their defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, [Binding; 2]>);

impl Bindings {
    pub fn of(&self, action: Action) -> [Binding; 2] {
        self.0.get(&action).copied().unwrap_or(action.defaults())
    }

    /// An action that had `binding` gets this one's old binding in exchange.
    pub fn bind(&mut self, action: Action, binding: Binding) {
        let slot = binding.slot();
        let old = self.of(action)[slot];
        for &other in Action::ALL {
            let is_rival =
                other.is_for_menus() == action.is_for_menus() && self.of(other)[slot] == binding;
            if other == action || is_rival {
                self.0.entry(other).or_insert(other.defaults())[slot] =
                    if other == action { binding } else { old };
            }
        }
    }

    pub fn input_map(&self, action: Action) -> InputMap<Action> {
        let mut map = InputMap::default();
        for binding in self.of(action) {
            match binding {
                Binding::Unbound => continue,
                Binding::Key(key) => map.insert(action, key),
                Binding::Mouse(button) => map.insert(action, button),
                Binding::Pad(button) => map.insert(action, button),
                Binding::Plus(axis) => {
                    map.insert(action, GamepadControlDirection::positive(axis).threshold(DEAD_ZONE))
                }
                Binding::Minus(axis) => {
                    map.insert(action, GamepadControlDirection::negative(axis).threshold(DEAD_ZONE))
                }
            };
        }
        map
    }
}
