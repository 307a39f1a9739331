//! What can be seen of a generation: each stage's time, size and a sketch of its output, and the
//! sums that are made of its timeline.

mod critical_path;
mod profile;
mod progress;
mod samples;
pub mod sketch;

pub use critical_path::{PathStep, WAITING};
pub use profile::{Bar, Profile, SpanTotal, milliseconds};
#[cfg(test)]
pub use progress::StageTime;
pub use progress::{Progress, Stage, StageLog};
pub use samples::{Change, FEWEST_RUNS, Samples};
pub use sketch::Sketch;
