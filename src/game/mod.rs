//! The game: the only code that names Bevy. From the bottom up:
//!
//! - `sim` runs the rules, and knows nothing of the rest.
//! - `view` draws it, and `ui` takes the player's input.
//! - `workbench` holds the tools for shaders, planets and profiling.
//! - `app` puts those together, and `headless` runs the result with no window.
//! - `doctor` describes the machine, for a bug report.

pub mod sim;
pub mod view;

#[cfg(feature = "game")]
mod adapter;
#[cfg(feature = "game")]
mod app;
#[cfg(feature = "game")]
pub mod doctor;
#[cfg(feature = "game")]
pub mod headless;
#[cfg(feature = "game")]
mod schedules;
#[cfg(feature = "game")]
mod ui;
#[cfg(feature = "game")]
pub mod workbench;

#[cfg(feature = "game")]
pub use self::{
    adapter::StartError,
    app::{Settings, app, race_ghost},
    ui::Given,
    view::Screen,
};
