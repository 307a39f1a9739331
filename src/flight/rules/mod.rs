//! How a flight is judged and scored.

mod difficulty;
pub mod ending;
pub mod score;
pub mod touchdown;

pub use difficulty::{Difficulty, Limits};
