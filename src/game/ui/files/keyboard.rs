//! Keeps the labels of the player's keys from one run of the game to the next, in `keyboard.toml`.

use std::path::PathBuf;

use bevy::prelude::*;
use directories::ProjectDirs;

use super::folders::{UserFile, UserFolders};
use crate::{
    formats::saved::Saved,
    game::ui::{input::KeyLabels, toasts::Toasts},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, load_labels);
    app.add_systems(PostUpdate, save_labels.run_if(resource_changed::<KeyLabels>));
}

impl Saved for KeyLabels {
    const FORMAT: i64 = 1;
}

impl UserFile for KeyLabels {
    fn path(folders: &ProjectDirs) -> PathBuf {
        folders.data_dir().join("keyboard.toml")
    }
}

fn load_labels(
    mut labels: ResMut<KeyLabels>,
    folders: Res<UserFolders>,
    mut toasts: ResMut<Toasts>,
) {
    *labels = folders.load(&mut toasts);
}

/// A key is learned in mid-flight, so the disk is waited for on another thread.
fn save_labels(labels: Res<KeyLabels>, folders: Res<UserFolders>) {
    if !labels.is_added() {
        folders.replace_in_background(labels.clone());
    }
}
