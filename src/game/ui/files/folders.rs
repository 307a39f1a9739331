//! Where the player's files live on this platform, and reading and writing them there.

use std::path::PathBuf;

use bevy::prelude::*;
use directories::{ProjectDirs, UserDirs};

use crate::{
    formats::saved::{self, Saved},
    game::{Screen, ui::toasts::Toasts},
};

/// A file of the player's, with its place among their folders.
pub trait UserFile: Saved {
    fn path(folders: &ProjectDirs) -> PathBuf;
}

/// The player's folders. Pictures and benchmarks made with no window have none, so that they are
/// the same for everyone.
#[derive(Resource)]
pub struct UserFolders(Option<ProjectDirs>);

impl UserFolders {
    pub fn of(screen: Screen) -> Self {
        Self(ProjectDirs::from("", "", "Planetfall").filter(|_| screen == Screen::Window))
    }

    pub fn pictures(&self) -> PathBuf {
        let usual = UserDirs::new().and_then(|user| Some(user.picture_dir()?.join("Planetfall")));
        usual.or_else(|| Some(self.0.as_ref()?.data_dir().join("pictures"))).unwrap_or_default()
    }

    pub fn ghosts(&self) -> Option<PathBuf> {
        Some(self.0.as_ref()?.data_dir().join("ghosts"))
    }

    /// Reads the file, or gives the defaults.
    pub fn load<T: UserFile>(&self, toasts: &mut Toasts) -> T {
        let path = self.0.as_ref().map(T::path);
        path.map(|path| toasts.warning_of(|warnings| saved::load(&path, warnings)))
            .unwrap_or_default()
    }

    /// Changes the file, and returns what it then holds if it could be written.
    pub fn update<T: UserFile>(
        &self,
        toasts: &mut Toasts,
        change: impl FnOnce(&mut T),
    ) -> Option<T> {
        let path = T::path(self.0.as_ref()?);
        toasts.warning_of(|warnings| saved::update(&path, warnings, change))
    }

    /// Folders of a test's own.
    #[cfg(test)]
    pub fn under(folder: &std::path::Path) -> Self {
        Self(ProjectDirs::from_path(folder.into()))
    }
}
