//! The actors' models. The simulation's entities have no meshes; a model follows each.

mod arrival;
mod lander_mesh;
mod lander_model;

use bevy::prelude::*;

pub use lander_model::{LanderModel, PlayerModel};

use super::ViewSystems;

pub fn plugin(app: &mut App) {
    app.configure_sets(Update, ModelSystems.in_set(ViewSystems::Pose));
    app.add_plugins((lander_model::plugin, arrival::plugin));
}

/// The systems that place models. The camera follows them.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModelSystems;
