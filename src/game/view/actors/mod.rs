//! The actors' models. The simulation's entities have no meshes; a model follows each. Birds,
//! fish, gates and ghosts are models too, but have no actors.

mod astronaut;
mod birds;
mod bolts;
mod cargo;
mod drones;
mod fish;
mod gates;
pub mod glow;
mod lander;
mod model;
mod relic;
pub mod shapes;

use bevy::prelude::*;

pub use astronaut::{AstronautModel, Footfall};
pub use drones::alertness_color;
pub use lander::{
    ghosts::{GhostKind, GhostModel, ShownGhosts},
    model::{LanderModel, PlayerModel},
};
pub use model::{GameTime, ModelOf, ModelSystems, TickFraction};

/// The models' poses alone, with no meshes.
#[cfg(test)]
pub fn poses_plugin(app: &mut App) {
    app.add_plugins((model::plugin, lander::model::plugin, astronaut::model::plugin));
}

pub fn plugin(app: &mut App) {
    app.add_plugins((model::plugin, lander::plugin, astronaut::plugin, drones::plugin));
    app.add_plugins((bolts::plugin, relic::plugin, cargo::plugin, gates::plugin));
    app.add_plugins((birds::plugin, fish::plugin));
}
