//! The public plugin that draws a world.

use bevy::prelude::*;

use super::{
    FlowMapPlugin, Quality, ReducedMotion, ViewSystems, liquids, props, scene, shading, sky,
    terrain,
};

/// Draws the current [`GeneratedWorld`](crate::GeneratedWorld) round the camera that has a
/// [`TerrainViewer`](crate::TerrainViewer): voxel terrain to the horizon, its props, liquids and sky.
/// Add it after `DefaultPlugins`.
///
/// Insert a [`Quality`] or a [`LookOverride`](crate::LookOverride) at any time, and read
/// [`TerrainStatus`](crate::TerrainStatus) to know when the terrain is ready.
#[derive(Default)]
#[non_exhaustive]
pub struct VoxelTerrainPlugin;

impl Plugin for VoxelTerrainPlugin {
    fn build(&self, app: &mut App) {
        use ViewSystems::*;
        app.init_resource::<Quality>().init_resource::<ReducedMotion>();
        app.configure_sets(Update, (Prepare, Pose, Stream, Describe).chain());
        app.add_plugins((FlowMapPlugin, shading::plugin, terrain::plugin));
        app.add_plugins((props::plugin, liquids::falls::plugin, sky::plugin, scene::plugin));
    }
}
