//! Keeps the expedition in `expedition.toml`. It is written on the frame of every change, so that
//! a jump, a purchase or a finished job is never waiting to be saved when the game quits.

use std::path::PathBuf;

use bevy::prelude::*;
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use super::folders::{UserFile, UserFolders};
use crate::{
    formats::saved::Saved,
    game::{sim::ActiveExpedition, ui::toasts::Toasts},
    jobs::expedition::Expedition,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, open_expedition);
    app.add_systems(Last, save_expedition.run_if(resource_exists_and_changed::<ActiveExpedition>));
}

/// The contents of `expedition.toml`: the latest expedition, if there has been one.
#[derive(Resource, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedExpedition {
    expedition: Option<Expedition>,
}

impl SavedExpedition {
    pub fn unfinished(&self) -> Option<&Expedition> {
        self.expedition.as_ref().filter(|expedition| expedition.finale.is_none())
    }
}

impl Saved for SavedExpedition {
    const FORMAT: i64 = 1;

    /// The game never writes a file with none, so such a file has been cut short.
    fn check(&self) -> Result<(), String> {
        self.expedition.as_ref().ok_or("it holds no `[expedition]`")?.check()
    }
}

impl UserFile for SavedExpedition {
    fn path(folders: &ProjectDirs) -> PathBuf {
        folders.data_dir().join("expedition.toml")
    }
}

fn open_expedition(mut commands: Commands, folders: Res<UserFolders>, mut toasts: ResMut<Toasts>) {
    commands.insert_resource(folders.load::<SavedExpedition>(&mut toasts));
}

fn save_expedition(
    active: Res<ActiveExpedition>,
    mut saved: ResMut<SavedExpedition>,
    folders: Res<UserFolders>,
    mut toasts: ResMut<Toasts>,
) {
    if saved.expedition.as_ref() != Some(&**active) {
        saved.expedition = Some(Expedition::clone(&active));
        folders.update(&mut toasts, |stored: &mut SavedExpedition| {
            stored.expedition.clone_from(&saved.expedition)
        });
    }
}
