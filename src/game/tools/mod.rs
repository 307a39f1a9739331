//! The workbench, and ways to run the game without a player.

pub mod bench;
mod brush;
pub mod capture;
mod debug_views;
mod drafts;
mod frame_times;
mod guard;
mod key_controls;
mod planet_editor;
mod polling;
mod profiler;
mod saving;
mod shader_lab;
#[cfg(test)]
mod soak;
mod stepper;
pub mod test_flight;
mod views;
mod visit;
mod workbench;

use std::path::PathBuf;

use bevy::prelude::*;

pub use drafts::Drafts;
pub use profiler::TraceFile;
pub use stepper::CaptureError;
pub use views::View;
pub use visit::visit_with;
pub use workbench::Tool;

pub fn plugin(app: &mut App) {
    app.add_plugins((guard::plugin, drafts::plugin, frame_times::plugin, visit::plugin));
    app.add_plugins((
        workbench::plugin,
        profiler::plugin,
        shader_lab::plugin,
        planet_editor::plugin,
    ));
    app.add_plugins((brush::plugin, debug_views::plugin));
}

/// The folder that holds `shaders/` and `assets/`.
#[derive(Resource)]
pub struct DataFolder(pub PathBuf);
