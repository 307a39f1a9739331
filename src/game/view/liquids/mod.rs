//! Liquids that are not voxels. The world's own water and lava are meshed with its chunks.

mod flow_material;

pub use flow_material::{FlowMapPlugin, FlowMaterial};
