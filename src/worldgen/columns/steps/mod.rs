//! The steps from the grid to columns: land, then river channels, buildings, caves and trees.

pub mod backdrop;
pub mod buildings;
pub mod channels;
pub mod classify;
pub mod hollows;
pub mod land;
mod trees;
