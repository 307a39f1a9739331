//! The drones. In each tick they sense, move and attack; then bolts fly, and harm is dealt.
//!
//! They have no rigid bodies: `crate::raid::roaming` moves them over the voxels.

mod attacks;
mod components;
mod harm;
mod movement;
mod senses;

use bevy::prelude::*;

pub use components::{Attack, Drone, DroneAwareness, drone};
pub use harm::BLAST_RADIUS;

use super::{
    astronaut::{fire_tools, take_injuries},
    fight::fly_bolts,
    tick::TickSystems,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<senses::Quarry>();
    let sense = (senses::find_quarry, senses::look, senses::listen, senses::recharge_in_cover);
    let act = (movement::find_routes, movement::roam, attacks::attack, fire_tools);
    let suffer = (fly_bolts, harm::take_hits, harm::destroy_drones, take_injuries);
    let systems = (sense.chain(), act.chain(), suffer.chain()).chain();
    app.add_systems(FixedUpdate, systems.in_set(TickSystems::Fight));
}
