//! Going on foot, as plain functions: the astronaut, the drones, and what a raid is worth.

pub mod aiming;
mod astronaut;
mod drones;
pub mod score;
#[cfg(test)]
mod tests;

pub use astronaut::{bolt_tool, footing, gait, suit};
pub use drones::{DroneKind, SHIELD_HALF_WIDTH, awareness, garrison, roaming};
