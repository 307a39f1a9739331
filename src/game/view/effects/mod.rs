//! Short-lived meshes that show what has happened on foot. The simulation knows of none of them.

mod bursts;
mod decals;

use bevy::prelude::*;

pub use decals::softness;

pub fn plugin(app: &mut App) {
    app.add_plugins((bursts::plugin, decals::plugin));
}
