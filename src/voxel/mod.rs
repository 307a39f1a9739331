//! Voxels: chunks filled from columns, their meshes, which of them to show, how they are lit,
//! queries and raycasts on them, where walkers can go, and the loose ground that slides.

mod chunk;
mod chunk_filling;
mod column_voxels;
pub mod light_volume;
pub mod lod;
mod material;
mod meshing;
pub mod navmesh;
pub mod props;
mod query;
mod raycast;
pub mod sand;
pub mod surface_map;
#[cfg(test)]
mod tests;
mod world_queries;

pub use chunk::{Beds, Chunk, Voxel};
pub use material::VoxelMaterial;
pub use meshing::{DistantMesh, MeshOptions, Quads, Vertex, VertexField, mesh};
pub use query::{CollisionShell, VoxelQuery};
pub use raycast::RayHit;
pub use world_queries::{GroundSample, RegionError};
