//! The land and its liquids, streamed round the viewer.

mod chunk_meshes;
mod draw_order;
#[cfg(feature = "game")]
pub mod falling_grains;
mod light_volume;
mod streaming;
mod surface_maps;

use std::{sync::Arc, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};

pub use chunk_meshes::ChunkMesh;
pub use light_volume::NearLight;
use streaming::Chunks;
pub use surface_maps::SurfaceMaps;

use super::ViewSystems;
use crate::{
    game::sim::{GeneratedWorld, Ground, GroundChanged},
    voxel::VoxelQuery,
};

/// While ground moves, its light is baked again this often. That rations the processor, so it goes
/// by the wall clock.
const RELIGHT_PERIOD: Duration = Duration::from_secs(2);

pub fn plugin(app: &mut App) {
    app.init_resource::<TerrainStatus>().insert_resource(TerrainShown(true));
    app.add_message::<GroundChanged>();
    app.add_plugins((
        streaming::plugin,
        surface_maps::plugin,
        light_volume::plugin,
        draw_order::plugin,
    ));
    app.configure_sets(Update, TerrainSystems.in_set(ViewSystems::Stream));
    app.add_systems(Update, report_status.in_set(ViewSystems::Stream).after(TerrainSystems));
    app.add_systems(Last, count_triangles);
}

/// The systems that build chunks and surface maps.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct TerrainSystems;

/// Marks the camera that terrain is streamed round. It must have no parent. The shaders do their
/// own tone mapping, so give it `Tonemapping::None`, and a far plane beyond 30 km.
#[derive(Component, Default)]
#[non_exhaustive]
pub struct TerrainViewer;

/// The voxels that are drawn: the game's ground with its edits, or a host app's world as generated.
#[derive(SystemParam)]
pub struct CurrentGround<'w> {
    pub world: Option<Res<'w, GeneratedWorld>>,
    edited: Option<Res<'w, Ground>>,
}

impl CurrentGround<'_> {
    pub fn query(&self) -> Option<VoxelQuery> {
        let mut query = VoxelQuery::new(Arc::clone(self.world.as_ref()?));
        self.edited.iter().for_each(|ground| query.set_edits(ground.edits().clone()));
        Some(query)
    }
}

/// Whether land and sky are drawn, which they are not in space. Chunks stream either way.
#[derive(Resource, PartialEq)]
pub struct TerrainShown(pub bool);

/// How far the terrain round the [`TerrainViewer`] has got. It is a resource.
#[derive(Resource, Default)]
pub struct TerrainStatus {
    /// Chunks that have been built.
    pub(crate) built: usize,
    /// Chunks that are wanted, and not yet built.
    pub(crate) queued: usize,
    /// The meshes that the camera sees, and their triangles.
    pub(crate) drawn: usize,
    pub(crate) triangles: usize,
    is_ready: bool,
}

impl TerrainStatus {
    /// Whether every chunk is built at its full detail, and lit. It is false with no world, and for
    /// a moment after the viewer moves, or the world, the quality or the sun changes.
    pub fn is_ready(&self) -> bool {
        self.is_ready
    }
}

pub fn report_status(
    mut status: ResMut<TerrainStatus>,
    chunks: Res<Chunks>,
    maps: Res<SurfaceMaps>,
    near_light: Res<NearLight>,
    world: Option<Res<GeneratedWorld>>,
) {
    (status.built, status.queued) = (chunks.built_count(), chunks.queued_count());
    status.is_ready = chunks.are_ready() && maps.are_ready() && near_light.is_ready();
    if let Some(world) = world.filter(|_| status.is_ready) {
        world.timeline.close();
    }
}

fn count_triangles(
    mut status: ResMut<TerrainStatus>,
    meshes: Query<(&ChunkMesh, &ViewVisibility)>,
) {
    let seen = || meshes.iter().filter(|(_, visibility)| visibility.get());
    status.drawn = seen().count();
    status.triangles = seen().map(|(mesh, _)| mesh.triangles).sum();
}
