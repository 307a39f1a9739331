//! The interface, in egui, with the player's input and files.
//!
//! Each module imports only from the rows below its own:
//!
//! | Modules | Hold |
//! |---|---|
//! | `dialogs`, `debrief`, `expedition`, `shortcuts` | what interrupts, ends or follows a flight |
//! | `menu`, `hud` | the screens before and during a flight |
//! | `files`, `map` | the player's files; the map that two screens show |
//! | `toasts` | short messages |
//! | `input` | bindings, action sets, and steering the lander, the astronaut and the cameras |
//! | `egui_setup`, `dialog_stack` | where panels are drawn, and which dialog is open |
//! | `widgets`, `compositing` | colours, panels and symbols; laying them over a scaled scene |

mod compositing;
mod debrief;
mod dialog_stack;
mod dialogs;
mod egui_setup;
mod expedition;
mod files;
mod hud;
mod input;
mod map;
mod menu;
mod shortcuts;
mod toasts;
mod widgets;

use bevy::prelude::*;

pub use dialog_stack::{Dialog, Dialogs};
pub use egui_setup::{InterfaceShown, Panels};
pub use files::{Preferences, RivalGhost, UserFolders};
pub use hud::ScreenProjection;
pub use input::{InputCapture, PointerWanted};
pub use map::MapImage;
pub use menu::{Given, Menu, PlanetFileOpened, QuitRequested};
pub use toasts::{CornerTaken, Toasts};
pub use widgets::theme;

pub fn plugin(app: &mut App) {
    app.add_plugins((egui_setup::plugin, dialog_stack::plugin, input::plugin, toasts::plugin));
    app.add_plugins((files::plugin, map::plugin, menu::plugin, hud::plugin));
    app.add_plugins((dialogs::plugin, debrief::plugin, expedition::plugin, shortcuts::plugin));
}
