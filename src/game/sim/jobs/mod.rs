//! Jobs: what the actors are there to do. A job sets up an attempt, and decides when it is over.

pub mod attract;
mod expedition;
mod land;
mod par;

use bevy::prelude::*;

pub use expedition::ActiveExpedition;
#[cfg(test)]
pub use land::LandingJob;
pub use land::{Rewind, Verdict};

pub fn plugin(app: &mut App) {
    app.add_plugins((land::plugin, expedition::plugin));
}
