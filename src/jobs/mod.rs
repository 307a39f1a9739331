//! Jobs, as plain data and functions: what each is, where a world has a place for it, and what it
//! is worth; and the expedition, which strings them together. `game/sim/jobs/` plays them.

mod course;
pub mod daily;
pub mod expedition;
pub mod haul;
mod job;
mod medal;
mod places;
pub mod rescue;
pub mod run;
pub mod seed_text;
mod spots;
#[cfg(test)]
mod tests;
mod track;

pub use course::{Course, GATE_RADIUS, Gate};
pub use job::Job;
pub use medal::Medal;
pub use places::{Place, Places};
pub use spots::Spot;
pub use track::Track;

/// Minutes and seconds, as a clock shows them.
pub fn clock(seconds: f32) -> String {
    let tenths = (10.0 * seconds) as u32;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
