//! The drones. In each tick they sense, move and attack; then bolts fly, and harm is dealt.
//!
//! They have no rigid bodies: `crate::raid::roaming` moves them over the voxels.

mod attacks;
mod components;
mod harm;
mod movement;
mod senses;

use bevy::prelude::*;

pub use attacks::HEAD_START_SECONDS;
pub use components::{Attack, Drone, DroneAwareness, drone};
pub use harm::BLAST_RADIUS;

use super::fight::FightSystems;

pub fn plugin(app: &mut App) {
    let sense = (senses::find_quarry, senses::look, senses::listen, senses::recharge_in_cover);
    let act = (movement::find_routes, movement::roam, attacks::jam_weapons, attacks::attack);
    app.init_resource::<senses::CurrentQuarry>().add_systems(
        FixedUpdate,
        (
            (sense.chain(), act.chain()).chain().in_set(FightSystems::DronesAct),
            (harm::take_hits, harm::destroy_drones).chain().in_set(FightSystems::DronesSuffer),
        ),
    );
}
