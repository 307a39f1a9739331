//! The ground as it now lies: the world's voxels, with whatever has been dug or poured since.

#[cfg(feature = "game")]
mod collider;
#[cfg(feature = "game")]
mod sand;
#[cfg(feature = "game")]
mod scorches;
#[cfg(feature = "game")]
mod slopes;

use bevy::prelude::*;

#[cfg(feature = "game")]
pub use self::{
    collider::{GroundColliderOf, NeedsGround, OwnGroundOnly},
    sand::{GroundRequest, SandSimulation, restore_ground},
    scorches::{Scorch, Scorches},
    slopes::{is_shaded, loose_slope},
};
#[cfg(all(test, feature = "game"))]
pub use collider::GroundCollider;

use crate::{voxel::VoxelQuery, worldgen::columns::Area};

#[cfg(feature = "game")]
pub fn plugin(app: &mut App) {
    app.add_message::<GroundChanged>().add_plugins((collider::plugin, sand::plugin));
}

/// The one source of height, material, liquid and raycasts. It exists while the world does.
#[derive(Resource, Deref)]
pub struct Ground(VoxelQuery);

/// Written for each patch of ground that has changed, or been restored.
#[derive(Message, Deref)]
pub struct GroundChanged(Area);
