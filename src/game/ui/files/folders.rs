//! Where the player's files live on this platform, and reading and writing them there.

use std::path::{Path, PathBuf};

use bevy::{prelude::*, tasks::IoTaskPool};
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
        usual.or_else(|| Some(self.saves()?.join("pictures"))).unwrap_or_default()
    }

    pub fn ghosts(&self) -> Option<PathBuf> {
        Some(self.saves()?.join("ghosts"))
    }

    /// The folders for the settings, and for all else that the game keeps.
    pub fn settings(&self) -> Option<&Path> {
        Some(self.0.as_ref()?.config_dir())
    }

    pub fn saves(&self) -> Option<&Path> {
        Some(self.0.as_ref()?.data_dir())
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

    /// For a file that is no loss, since the game would soon make it again: nobody hears of a failure.
    pub fn replace_in_background<T: UserFile + Send + 'static>(&self, new: T) {
        let Some(path) = self.0.as_ref().map(T::path) else { return };
        let write = async move { _ = saved::update(&path, &mut Vec::new(), |old| *old = new) };
        IoTaskPool::get().spawn(write).detach();
    }

    /// Folders of a test's own.
    #[cfg(test)]
    pub fn under(folder: &Path) -> Self {
        Self(ProjectDirs::from_path(folder.into()))
    }
}
