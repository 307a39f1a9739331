//! What can be seen of a generation while it runs: each stage's time, size and a sketch of its
//! output.

mod progress;
pub mod sketch;

#[cfg(test)]
pub use progress::StageTime;
pub use progress::{Progress, Stage, StageLog};
pub use sketch::Sketch;
