//! The player's files: settings, the logbook, ghosts, the saved expedition, the menu's last choices,
//! the keys' labels and pictures.

mod expedition;
mod folders;
mod ghosts;
mod keyboard;
mod last_choices;
mod logbook;
mod pictures;
mod preferences;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use expedition::SavedExpedition;
pub use folders::UserFolders;
pub use ghosts::RivalGhost;
pub use last_choices::LastChoices;
pub use logbook::{Entry, Logbook, today, why_not_logged};
pub use preferences::{Preferences, SCALE_PERCENT, VOLUME_PERCENT};

pub fn plugin(app: &mut App) {
    app.add_plugins((preferences::plugin, logbook::plugin, pictures::plugin));
    app.add_plugins((ghosts::plugin, expedition::plugin, keyboard::plugin));
}
