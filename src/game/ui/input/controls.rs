//! Everything that a player can bind, and what each is bound to.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::binding::{Binding, Device};

macro_rules! controls {
    ($($name:ident $label:literal $keyboard:expr, $gamepad:expr;)*) => {
        /// A row of the Controls dialog: one button, or one direction of an axis. Its name is its
        /// key in `settings.toml`, and so must never change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Control { $($name),* }

        impl Control {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn label(self) -> &'static str {
                match self { $(Self::$name => $label),* }
            }

            fn default_bindings(self) -> BindingPair {
                use {Binding::*, GamepadAxis::*, GamepadButton as Button};
                match self {
                    $(Self::$name => BindingPair { keyboard: $keyboard, gamepad: $gamepad }),*
                }
            }
        }
    };
}

// The name, the label, and the defaults for the keyboard and the gamepad. `Control::context`
// goes by their order.
controls! {
    Forward "Forward" Key(KeyCode::KeyW), Plus(LeftStickY);
    Backward "Back" Key(KeyCode::KeyS), Minus(LeftStickY);
    Left "Left" Key(KeyCode::KeyA), Minus(LeftStickX);
    Right "Right" Key(KeyCode::KeyD), Plus(LeftStickX);
    TurnLeft "Turn left" Key(KeyCode::KeyQ), Pad(Button::LeftTrigger);
    TurnRight "Turn right" Key(KeyCode::KeyE), Pad(Button::RightTrigger);
    Climb "Climb, more throttle" Key(KeyCode::Space), Pad(Button::RightTrigger2);
    Descend "Descend, less throttle" Key(KeyCode::ShiftLeft), Pad(Button::LeftTrigger2);
    FullThrust "Full thrust, fly fast" Key(KeyCode::KeyZ), Pad(Button::West);
    CutEngine "Cut the throttle" Key(KeyCode::KeyX), Pad(Button::East);
    FlightMode "Flight mode" Key(KeyCode::KeyG), Pad(Button::DPadUp);
    Autopilot "Autopilot" Key(KeyCode::KeyT), Pad(Button::DPadDown);
    NextSite "Next site or goal" Key(KeyCode::Tab), Pad(Button::South);
    Winch "Winch in or out" Key(KeyCode::KeyH), Pad(Button::DPadLeft);
    ClimbOut "Climb out, hook, drop" Key(KeyCode::KeyF), Pad(Button::DPadRight);
    Jump "On foot: jump, jetpack" Key(KeyCode::Space), Pad(Button::LeftTrigger2);
    Fire "On foot: fire" Mouse(MouseButton::Left), Pad(Button::RightTrigger2);
    Use "On foot: take, climb in" Key(KeyCode::KeyF), Pad(Button::North);
    Retry "Retry" Key(KeyCode::KeyR), Unbound;
    Rewind "Rewind a failure" Key(KeyCode::Backspace), Unbound;
    NextPlanet "Next planet" Key(KeyCode::KeyN), Unbound;
    Pause "Pause" Key(KeyCode::Escape), Pad(Button::Start);
    Camera "Chase or belly camera" Key(KeyCode::KeyC), Pad(Button::North);
    Orbit "Look with the mouse" Mouse(MouseButton::Right), Unbound;
    LookUp "Look up" Key(KeyCode::KeyI), Plus(RightStickY);
    LookDown "Look down" Key(KeyCode::KeyK), Minus(RightStickY);
    LookLeft "Look left" Key(KeyCode::KeyJ), Minus(RightStickX);
    LookRight "Look right" Key(KeyCode::KeyL), Plus(RightStickX);
    PhotoCamera "Photo camera" Key(KeyCode::KeyV), Pad(Button::LeftThumb);
    SavePicture "Save a picture" Key(KeyCode::F12), Pad(Button::RightThumb);
    Map "Map" Key(KeyCode::KeyM), Pad(Button::Select);
    Help "These controls" Key(KeyCode::F1), Unbound;
    MenuUp "Menu: up" Key(KeyCode::ArrowUp), Pad(Button::DPadUp);
    MenuDown "Menu: down" Key(KeyCode::ArrowDown), Pad(Button::DPadDown);
    MenuLeft "Menu: left" Key(KeyCode::ArrowLeft), Pad(Button::DPadLeft);
    MenuRight "Menu: right" Key(KeyCode::ArrowRight), Pad(Button::DPadRight);
    Confirm "Menu: choose" Key(KeyCode::Enter), Pad(Button::South);
    RollSeed "Menu: new seed" Key(KeyCode::KeyR), Pad(Button::North);
    SaveSurvey "Menu: save the survey" Key(KeyCode::KeyS), Pad(Button::West);
    Crt "Menu: CRT on or off" Key(KeyCode::KeyC), Unbound;
    Cancel "Menu: back" Key(KeyCode::Escape), Pad(Button::East);
}

/// Where a control acts.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Flight,
    OnFoot,
    FlightAndFoot,
    Menus,
}

impl Control {
    fn context(self) -> Context {
        match self {
            _ if self >= Self::MenuUp => Context::Menus,
            _ if (Self::TurnLeft..=Self::ClimbOut).contains(&self) => Context::Flight,
            Self::Camera => Context::Flight,
            Self::Jump | Self::Fire | Self::Use => Context::OnFoot,
            _ => Context::FlightAndFoot,
        }
    }

    pub fn is_in_first_release(self) -> bool {
        !matches!(
            self,
            Self::Rewind | Self::Winch | Self::ClimbOut | Self::Jump | Self::Fire | Self::Use
        )
    }

    /// Whether the two can act at the same time, and so cannot share a binding.
    pub(super) fn clashes_with(self, other: Self) -> bool {
        match (self.context(), other.context()) {
            (Context::FlightAndFoot, other) | (other, Context::FlightAndFoot) => {
                other != Context::Menus
            }
            (own, other) => own == other,
        }
    }
}

/// What one control is bound to on each device. It is stored as a list of the two.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[Binding; 2]", into = "[Binding; 2]")]
struct BindingPair {
    keyboard: Binding,
    gamepad: Binding,
}

impl BindingPair {
    fn on(self, device: Device) -> Binding {
        match device {
            Device::Keyboard => self.keyboard,
            Device::Gamepad => self.gamepad,
        }
    }
}

impl From<[Binding; 2]> for BindingPair {
    fn from([keyboard, gamepad]: [Binding; 2]) -> Self {
        Self { keyboard, gamepad }
    }
}

impl From<BindingPair> for [Binding; 2] {
    fn from(pair: BindingPair) -> Self {
        [pair.keyboard, pair.gamepad]
    }
}

/// What every control is bound to. It holds only the player's changes, so that controls added later
/// get their defaults. The resource is a copy of the one in the player's settings.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Control, BindingPair>);

impl Bindings {
    pub fn of(&self, control: Control, device: Device) -> Binding {
        if let Some(pair) = self.0.get(&control) {
            return pair.on(device);
        }
        // A player may have given a key to something else before this control came to have it.
        let default = control.default_bindings().on(device);
        let is_taken = self
            .0
            .iter()
            .any(|(other, pair)| other.clashes_with(control) && pair.on(device) == default);
        if is_taken && !control.is_in_first_release() { Binding::Unbound } else { default }
    }

    /// Either Shift key does what one of them is bound to, unless the other has a use of its own.
    pub fn other_shift(&self, control: Control) -> Option<Binding> {
        match self.of(control, Device::Keyboard) {
            Binding::Key(KeyCode::ShiftLeft) => self.if_free(control, KeyCode::ShiftRight),
            Binding::Key(KeyCode::ShiftRight) => self.if_free(control, KeyCode::ShiftLeft),
            _ => None,
        }
    }

    /// Descending takes many taps, and on Windows five taps of Shift ask about Sticky Keys.
    pub fn second_key(&self, control: Control) -> Option<Binding> {
        let key = self.of(control, Device::Keyboard);
        let is_shift = matches!(key, Binding::Key(KeyCode::ShiftLeft | KeyCode::ShiftRight));
        (control == Control::Descend && is_shift).then(|| self.if_free(control, KeyCode::KeyB))?
    }

    /// The key, unless something that can act together with `control` is bound to it.
    fn if_free(&self, control: Control, key: KeyCode) -> Option<Binding> {
        let key = Binding::Key(key);
        let has_it = |&other: &Control| {
            other.clashes_with(control) && self.of(other, Device::Keyboard) == key
        };
        (!Control::ALL.iter().any(has_it)).then_some(key)
    }

    /// A control that had `binding` gets this one's old binding in exchange, and so on, until no two
    /// that can act together share either.
    pub fn bind(&mut self, control: Control, binding: Binding) {
        let (device, before) = (binding.device(), self.clone());
        let old = before.of(control, device);
        let (mut changed, mut next) = (vec![(control, binding)], 0);
        while let Some(&(holder, new)) = changed.get(next) {
            self.set(holder, device, new);
            for &other in Control::ALL {
                let is_displaced = new != Binding::Unbound
                    && other.clashes_with(holder)
                    && before.of(other, device) == new;
                if is_displaced && changed.iter().all(|&(done, _)| done != other) {
                    changed.push((other, if new == binding { old } else { binding }));
                }
            }
            next += 1;
        }
    }

    fn set(&mut self, control: Control, device: Device, binding: Binding) {
        let pair = Device::ALL.map(|on| if on == device { binding } else { self.of(control, on) });
        self.0.insert(control, pair.into());
    }
}
