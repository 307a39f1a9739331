//! Jobs: what the actors are there to do. A job sets up an attempt, and decides when it is over.

pub mod attract;
mod expedition;
mod land;
mod par;
mod rewind;

use bevy::prelude::*;

pub use expedition::ActiveExpedition;
#[cfg(test)]
pub use land::LandingJob;
pub use land::Verdict;
pub use rewind::{Rewind, RewindPoint};

pub fn plugin(app: &mut App) {
    app.add_plugins((land::plugin, rewind::plugin, expedition::plugin));
}
