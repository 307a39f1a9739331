//! Jobs: what the actors are there to do. A job sets up an attempt, and decides when it is over.

mod attempt;
pub mod attract;
mod expedition;
mod land;
mod par;
mod relic;
mod rewind;
mod verdict;

use bevy::prelude::*;

pub use expedition::ActiveExpedition;
#[cfg(test)]
pub use land::LandingJob;
pub use relic::{JUMP_HEIGHT, Raid, RaidBot, RaidRequest, Relic, Wayfinder};
pub use rewind::{LandingPoint, Rewind, RewindPoint};
pub use verdict::Verdict;

use super::tick::TickSystems;

pub fn plugin(app: &mut App) {
    app.add_plugins((attempt::plugin, relic::plugin, expedition::plugin));
    let systems = (
        (land::begin_hops, land::start_pars, land::give_verdicts).chain(),
        (relic::keep_tally, relic::load_relic, relic::escape).chain(),
        verdict::judge_deaths,
        (rewind::mark_landing_points, rewind::mark_rewind_points).chain(),
        expedition::book_landing.run_if(resource_exists::<ActiveExpedition>),
    );
    app.add_systems(FixedUpdate, systems.chain().in_set(TickSystems::Score));
}
