//! The player's settings: what `settings.toml` holds, and putting it into effect.

use std::{ops::RangeInclusive, path::PathBuf};

use bevy::{prelude::*, window::WindowMode};
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};
use toml_edit::{DocumentMut, Item};

use super::folders::{UserFile, UserFolders};
use crate::{
    formats::saved::Saved,
    game::{
        ui::{
            egui_setup::InterfaceScale,
            input::{Binding, Bindings, Control, Device},
            toasts::Toasts,
        },
        view::{Quality, ReducedMotion, sound::SoundVolume},
    },
};

pub const VOLUME_PERCENT: RangeInclusive<u8> = 0..=100;
pub const SCALE_PERCENT: RangeInclusive<u8> = 70..=150;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, tell_of_keyless_controls).add_systems(
        Update,
        (apply_preferences, save_preferences).run_if(resource_changed::<Preferences>),
    );
}

/// The contents of `settings.toml`.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub volume: u8,
    pub music_volume: u8,
    /// `None` chooses from the adapter.
    pub quality: Option<Quality>,
    pub full_screen: bool,
    pub interface_scale: u8,
    /// Less shake and fewer flashes.
    #[serde(rename = "calm")]
    pub reduced_motion: bool,
    /// Whether a new pilot is told what to do next. On until the first landing by hand.
    pub prompts: bool,
    /// Whether the survey scanner is shown on a picture tube.
    pub crt: bool,
    /// Whether ghosts fly beside the player.
    pub ghosts: bool,
    pub bindings: Bindings,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            volume: 70,
            music_volume: 60,
            quality: None,
            full_screen: false,
            interface_scale: 100,
            reduced_motion: false,
            prompts: true,
            crt: true,
            ghosts: true,
            bindings: default(),
        }
    }
}

impl Saved for Preferences {
    const FORMAT: i64 = 2;

    /// Format 1 had one volume, and someone who had turned that down wants no loud music.
    fn migrate(_format: i64, document: &mut DocumentMut) {
        if let Some(volume) = document.get("volume").and_then(Item::as_integer) {
            let usual = Self::default().music_volume.into();
            document.entry("music_volume").or_insert(toml_edit::value(volume.min(usual)));
        }
    }

    fn check(&self) -> Result<(), String> {
        for (key, value, range) in [
            ("volume", self.volume, VOLUME_PERCENT),
            ("music_volume", self.music_volume, VOLUME_PERCENT),
            ("interface_scale", self.interface_scale, SCALE_PERCENT),
        ] {
            if !range.contains(&value) {
                return Err(format!("`{key}` must be from {} to {}", range.start(), range.end()));
            }
        }
        Ok(())
    }
}

impl UserFile for Preferences {
    fn path(folders: &ProjectDirs) -> PathBuf {
        folders.config_dir().join("settings.toml")
    }
}

/// A newer control has no key if the player had already given its default to another.
fn tell_of_keyless_controls(preferences: Res<Preferences>, mut toasts: ResMut<Toasts>) {
    let key_of = |control| preferences.bindings.of(control, Device::Keyboard);
    let newer = Control::ALL.iter().filter(|control| !control.is_in_first_release());
    for control in newer.filter(|&&control| key_of(control) == Binding::Unbound) {
        toasts.tell(format!("“{}” has no key. Give it one under Controls.", control.label()));
    }
}

fn apply_preferences(
    mut commands: Commands,
    preferences: Res<Preferences>,
    mut windows: Query<&mut Window>,
) {
    let [sounds, music] =
        [preferences.volume, preferences.music_volume].map(|it| f32::from(it) / 100.0);
    commands.insert_resource(SoundVolume { sounds, music });
    commands.insert_resource(ReducedMotion(preferences.reduced_motion));
    commands.insert_resource(InterfaceScale { percent: preferences.interface_scale });
    commands.insert_resource(preferences.bindings.clone());
    let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
    for mut window in &mut windows {
        window.mode = if preferences.full_screen { full } else { WindowMode::Windowed };
    }
}

fn save_preferences(
    preferences: Res<Preferences>,
    folders: Res<UserFolders>,
    mut toasts: ResMut<Toasts>,
) {
    if !preferences.is_added() {
        folders.update(&mut toasts, |stored: &mut Preferences| stored.clone_from(&preferences));
    }
}
