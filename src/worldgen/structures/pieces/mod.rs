//! The pieces that layouts are made of. Each is a function that draws round the builder's origin.

pub mod chamber;
pub mod crowns;
pub mod defences;
pub mod domes;
pub mod dwellings;
pub mod enclosure;
pub mod fittings;
pub mod idols;
pub mod masts;
pub mod passages;
pub mod roofs;
pub mod ruin;
pub mod stonework;
