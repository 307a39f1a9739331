//! Learns what is printed on each key. Bindings go by a key's place, so that W A S D stay together
//! on any keyboard; but a prompt must name the key as the player sees it.
//!
//! No platform is asked for its layout. Each press says what one key types, and the keys that have
//! not been pressed yet are taken from the common layout that agrees best with those that have.

use std::collections::HashMap;

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::binding::Binding;

/// The three rows of letter keys.
const PLACES: [KeyCode; 30] = {
    use KeyCode::*;
    [
        KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, //
        KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, //
        KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash,
    ]
};
/// What those type in QWERTY, QWERTZ, AZERTY, Dvorak and Colemak.
const LAYOUTS: [&str; 5] = [
    "qwertyuiopasdfghjkl;zxcvbnm,./",
    "qwertzuiopasdfghjklöyxcvbnm,.-",
    "azertyuiopqsdfghjklmwxcvbn,;:!",
    "',.pyfgcrlaoeuidhtns;qjkxbmwvz",
    "qwfpgjluy;arstdhneiozxcvbkm,./",
];
/// While one of these is held, only a plain letter is still a key's label. The first prompt asks for
/// a letter and Shift together, so that much must be learned.
const SHIFTS: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
/// While one of these is held, a key may type anything.
const MODIFIERS: [KeyCode; 6] = {
    use KeyCode::*;
    [AltLeft, AltRight, ControlLeft, ControlRight, SuperLeft, SuperRight]
};
/// Latin letters end here. Keyboards for other scripts carry the US letters too, and the
/// interface's font has few of their own.
const LAST_LATIN: char = '\u{24f}';

pub fn plugin(app: &mut App) {
    app.init_resource::<KeyLabels>().add_systems(Update, learn_labels);
}

/// What each key that has been pressed typed, in lower case.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct KeyLabels {
    typed: HashMap<Binding, char>,
}

impl KeyLabels {
    /// What to call this binding on screen.
    pub fn of(&self, binding: Binding) -> String {
        match self.typed.get(&binding).copied().or_else(|| self.guess(binding)) {
            // The capital of ß is two letters.
            Some(letter) if letter.is_alphanumeric() && letter.to_uppercase().len() == 1 => {
                letter.to_uppercase().to_string()
            }
            Some(',') => "Comma".into(),
            Some(';') => "Semicolon".into(),
            Some('.') => "Period".into(),
            Some(sign) => format!("“{sign}”"),
            None => binding.to_string(),
        }
    }

    fn guess(&self, binding: Binding) -> Option<char> {
        let keys_of =
            |layout: &'static str| PLACES.map(Binding::Key).into_iter().zip(layout.chars());
        let misfits = |layout: &&'static str| {
            let differs = |(key, types): &(Binding, char)| {
                self.typed.get(key).is_some_and(|typed| typed != types)
            };
            keys_of(layout).filter(differs).count()
        };
        let likeliest = LAYOUTS.into_iter().min_by_key(misfits)?;
        keys_of(likeliest).find(|&(key, _)| key == binding).map(|(_, types)| types)
    }

    /// The labels after a key has typed `label`.
    fn with(mut self, key: Binding, label: char) -> Self {
        // The player has changed to another layout.
        if self.typed.get(&key).is_some_and(|&known| known != label) {
            self.typed.clear();
        }
        self.typed.insert(key, label);
        self
    }
}

fn learn_labels(
    mut presses: MessageReader<KeyboardInput>,
    keys: Res<ButtonInput<KeyCode>>,
    mut labels: ResMut<KeyLabels>,
) {
    let is_modified = keys.any_pressed(MODIFIERS) || keys.any_just_released(MODIFIERS);
    let is_shifted = keys.any_pressed(SHIFTS) || keys.any_just_released(SHIFTS);
    for press in presses.read().filter(|it| it.state.is_pressed() && !it.repeat && !is_modified) {
        let key = Binding::Key(press.key_code);
        let is_on_main_block = || !key.to_string().starts_with("Numpad");
        if let Some(label) = label_of(&press.logical_key)
            && (!is_shifted || label.is_ascii_alphabetic())
            && labels.typed.get(&key) != Some(&label)
            && is_on_main_block()
            && Binding::all().any(|bindable| bindable == key)
        {
            *labels = labels.clone().with(key, label);
        }
    }
}

fn label_of(key: &Key) -> Option<char> {
    let typed = match key {
        Key::Character(text) => text.to_lowercase().parse().ok()?,
        Key::Dead(accent) => (*accent)?,
        _ => return None,
    };
    ('!'..=LAST_LATIN).contains(&typed).then_some(typed)
}
