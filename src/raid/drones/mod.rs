//! The drones: their kinds, what they notice, where they can go, and where they are posted.

pub mod awareness;
pub mod garrison;
mod kinds;
pub mod roaming;

pub use kinds::{DroneKind, SHIELD_HALF_WIDTH};
