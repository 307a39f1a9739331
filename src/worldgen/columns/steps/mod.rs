//! The steps from the grid to columns: land, then river channels, buildings, caves with their
//! dripstones and crystals, and trees. Last, `built` lays the structures over them.

pub mod backdrop;
pub mod buildings;
pub mod built;
pub mod channels;
pub mod classify;
pub mod crystals;
mod dripstones;
pub mod hollows;
pub mod lake_currents;
pub mod land;
mod stretch;
pub mod trees;
