//! The actors' models. The simulation's entities have no meshes; a model follows each.

mod arrival;
mod lander_mesh;
mod lander_model;
mod model;
mod parts;

use bevy::prelude::*;

pub use lander_model::{LanderModel, PlayerModel};
pub use model::{ModelOf, ModelSystems};

pub fn plugin(app: &mut App) {
    app.add_plugins((model::plugin, lander_model::plugin, arrival::plugin));
}
