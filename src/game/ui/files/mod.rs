//! The player's files: settings, the logbook, the menu's last choices and pictures.

mod folders;
mod last_choices;
mod logbook;
mod pictures;
mod preferences;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use folders::UserFolders;
pub use last_choices::LastChoices;
pub use logbook::{Logbook, why_not_logged};
pub use preferences::{Preferences, SCALE_PERCENT, VOLUME_PERCENT};

pub fn plugin(app: &mut App) {
    app.add_plugins((preferences::plugin, logbook::plugin, pictures::plugin));
}
