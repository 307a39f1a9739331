//! Flying, as plain functions: the craft and its controls, guidance, and how a flight is judged.

pub mod craft;
mod cues;
mod piloting;
mod rules;
mod situation;
#[cfg(test)]
pub mod tests;

pub use craft::{
    Motion, Tank, damage, legs, pieces, rope,
    upgrades::{Upgrade, Upgrades},
};
pub use cues::{forecast, hazard, outlook, prompt};
pub use piloting::{
    approach, assisted, boundary,
    controls::{self, Controls, Mode},
    guidance, lookout, par,
};
pub use rules::{Difficulty, Limits, ending, score, touchdown};
pub use situation::{Situation, Sling};
