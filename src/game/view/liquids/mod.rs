//! Liquids that are not voxels. The world's own level water and lava are meshed with its chunks.

pub mod falls;
mod flow_material;

pub use flow_material::{FlowMapPlugin, FlowMaterial};
