//! The menu: a quick flight or an expedition, its options, and the survey scanner beside it.

mod choices;
mod file_chooser;
mod memory;
mod opened_files;
mod panel;
mod scanner;

use bevy::prelude::*;

pub use choices::{Given, Menu};
pub use opened_files::PlanetFileOpened;
pub use panel::QuitRequested;

pub fn plugin(app: &mut App) {
    app.add_plugins((panel::plugin, memory::plugin, scanner::plugin));
    app.add_plugins((opened_files::plugin, file_chooser::plugin));
}
