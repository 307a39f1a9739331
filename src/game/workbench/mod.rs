//! The workbench: the tools that the function keys open over the running game.

mod bookmarks;
mod brush;
mod debug_views;
mod export;
mod files;
mod panel;
mod planet_editor;
mod profiler;
mod quitting;
mod shader_lab;
mod shortcuts;
pub mod viewpoints;
mod widgets;

use bevy::prelude::*;

pub use bookmarks::open_tool;
pub use files::DataFolder;
pub use panel::{Tool, Workbench};
pub use planet_editor::Drafts;
pub use profiler::{TraceFile, frame_times};
pub use shader_lab::{Problems, ShaderValidator, Textures};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        panel::plugin,
        bookmarks::plugin,
        debug_views::plugin,
        quitting::plugin,
        export::plugin,
    ));
    app.add_plugins((profiler::plugin, shader_lab::plugin, planet_editor::plugin, brush::plugin));
    app.add_plugins(shortcuts::plugin);
}
