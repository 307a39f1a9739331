//! The lander, of which there may be any number. `crate::flight` holds its rules as plain
//! functions; these systems apply them.

mod body;
mod components;
mod flight;
mod ground_effects;
mod plan;
mod record;
mod requests;
mod touchdown;
mod wreckage;

use bevy::prelude::*;

pub use body::spawn_lander;
pub use components::*;
pub use flight::fly_autopilots;
pub use plan::{BotStyle, FlightPlan, Start};
pub use record::{FlightRecord, REWIND_SECONDS, Sample};
pub use requests::LanderRequest;
pub use touchdown::CameToRest;
pub use wreckage::{LoosePiece, Wreckage};

pub fn plugin(app: &mut App) {
    app.init_resource::<FlightPlan>();
    app.add_plugins((body::plugin, flight::plugin, record::plugin, requests::plugin));
    app.add_plugins((touchdown::plugin, wreckage::plugin, ground_effects::plugin));
}
