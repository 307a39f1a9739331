//! The actors' models. The simulation's entities have no meshes; a model follows each. Birds
//! and fish are models too, but have no actors.

mod arrival;
mod birds;
mod fish;
mod lander_mesh;
mod lander_model;
mod lander_parts;
mod model;
mod parts;

use bevy::prelude::*;

pub use lander_model::{LanderModel, PlayerModel};
pub use model::{ModelOf, ModelSystems};

/// The models' poses alone, with no meshes.
#[cfg(test)]
pub fn poses_plugin(app: &mut App) {
    app.add_plugins((model::plugin, lander_model::plugin));
}

pub fn plugin(app: &mut App) {
    app.add_plugins((model::plugin, lander_model::plugin, lander_parts::plugin, arrival::plugin));
    app.add_plugins((birds::plugin, fish::plugin));
}
