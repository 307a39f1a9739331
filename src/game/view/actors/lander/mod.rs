//! The landers' models.

mod arrival;
mod beacon;
pub mod ghosts;
mod mesh;
pub mod model;
mod parts;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        model::plugin,
        parts::plugin,
        arrival::plugin,
        beacon::plugin,
        ghosts::plugin,
    ));
}
