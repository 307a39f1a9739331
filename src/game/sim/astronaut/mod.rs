//! The astronaut, who climbs out of a lander and goes on foot. `crate::raid` holds the rules as
//! plain functions; these systems apply them.

mod character_controller;
mod components;
mod equipment;
mod hatch;
mod walking;

use bevy::prelude::*;

pub use components::*;
pub use equipment::Injured;
pub use hatch::{ClimbedOut, HatchSealed, use_hatches};
pub use walking::AIMING_SECONDS;

pub fn plugin(app: &mut App) {
    app.add_plugins((hatch::plugin, walking::plugin, equipment::plugin));
}
