//! The player's files: settings, the logbook and pictures.

mod folders;
mod logbook;
mod pictures;
mod preferences;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use folders::UserFolders;
pub use logbook::Logbook;
pub use preferences::{Preferences, SCALE_PERCENT, VOLUME_PERCENT};

pub fn plugin(app: &mut App) {
    app.add_plugins((preferences::plugin, logbook::plugin, pictures::plugin));
}
