//! Flying, as plain functions: the craft and its controls, guidance, and how a flight is judged.

mod air;
pub mod approach;
mod assisted;
pub mod boundary;
pub mod controls;
pub mod craft;
pub mod debris;
mod difficulty;
pub mod expedition;
pub mod forecast;
pub mod guidance;
mod landing;
pub mod legs;
pub mod lookout;
pub mod par;
pub mod score;
mod situation;
#[cfg(test)]
mod tests;
pub mod touchdown;
#[cfg(test)]
mod trial;
#[cfg(test)]
mod wind_tests;

pub use controls::{Controls, Mode};
pub use craft::{Motion, Tank};
pub use difficulty::{Difficulty, Limits};
pub use situation::Situation;
