//! The lander, of which there may be any number. `crate::flight` holds its rules as plain
//! functions; these systems apply them.

mod body;
mod components;
mod flight;
mod ground_effects;
mod plan;
mod requests;
mod touchdown;

use bevy::prelude::*;

pub use body::spawn_lander;
pub use components::*;
pub use plan::{FlightPlan, Start};
pub use requests::LanderRequest;
pub use touchdown::CameToRest;

pub fn plugin(app: &mut App) {
    app.init_resource::<FlightPlan>();
    app.add_plugins((flight::plugin, ground_effects::plugin, requests::plugin, touchdown::plugin));
}
