//! From voxels and columns to packed vertices.

mod distant_mesh;
mod masks;
mod mesher;
mod triangulation;
mod vertex;

pub use distant_mesh::DistantMesh;
pub use mesher::{MeshOptions, mesh};
pub use vertex::{MAX_LAYERS, Quads, Vertex, VertexField};
