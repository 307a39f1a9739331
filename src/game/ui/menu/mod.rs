//! The menu: a quick flight or an expedition, its options, and the survey scanner beside it.

mod choices;
mod dropped_heightmap;
mod memory;
mod panel;
mod scanner;

use bevy::prelude::*;

pub use choices::{Given, Menu};
pub use panel::QuitRequested;

pub fn plugin(app: &mut App) {
    app.add_plugins((panel::plugin, memory::plugin, scanner::plugin, dropped_heightmap::plugin));
}
