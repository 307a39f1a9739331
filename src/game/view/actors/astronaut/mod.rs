//! The models of the astronaut and of survivors: rigid parts on a skeleton, posed in code.

mod mesh;
pub mod model;
mod parts;
mod pose;
mod skeleton;
mod survivors;

use bevy::prelude::*;

pub use model::{AstronautModel, Footfall};
pub use parts::carried_relic;

pub fn plugin(app: &mut App) {
    app.add_plugins((model::plugin, parts::plugin, survivors::plugin));
}
