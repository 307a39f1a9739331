//! The stages that make a world's grid. Each is a function from named inputs to a typed value, and
//! `pipeline.rs` runs them in order.

pub mod basins;
pub mod caves;
pub mod cover;
pub mod currents;
pub mod drainage;
pub mod erosion;
pub mod lakes;
mod outputs;
pub mod relief;
pub mod rivers;
pub mod sea;
pub mod sites;
pub mod smoothing;
pub mod valleys;
