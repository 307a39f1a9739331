//! The astronaut: what they stand on, how they move, and what they wear and carry.

pub mod bolt_tool;
pub mod footing;
pub mod gait;
pub mod suit;
