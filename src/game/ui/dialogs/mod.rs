//! What each [`Dialog`](super::dialog_stack::Dialog) shows.

mod controls;
mod logbook;
mod map;
mod pause;
mod photo;
mod settings;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((pause::plugin, map::plugin, photo::plugin));
    app.add_plugins((controls::plugin, settings::plugin, logbook::plugin));
}
