//! Voxels: chunks filled from columns, their meshes, which of them to show, how they are lit,
//! queries and raycasts on them, and the loose ground that slides.

mod chunk;
mod chunk_filling;
mod column_voxels;
mod distant_mesh;
pub mod light_volume;
pub mod lod;
mod masks;
mod material;
mod mesher;
pub mod props;
mod query;
mod raycast;
pub mod sand;
pub mod surface_map;
#[cfg(test)]
mod tests;
mod vertex;
mod world_queries;

pub use chunk::{Beds, Chunk, Voxel};
pub use distant_mesh::DistantMesh;
pub use material::VoxelMaterial;
pub use mesher::{MeshOptions, mesh};
pub use query::{CollisionShell, VoxelQuery};
pub use raycast::RayHit;
pub use vertex::{Quads, Vertex, VertexField};
pub use world_queries::{GroundSample, RegionError};
