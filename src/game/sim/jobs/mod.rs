//! Jobs: what the actors are there to do. A job sets up an attempt, and decides when it is over.
//!
//! `crate::jobs` says where each is done and what it is worth, and `docs/architecture.md` how to
//! add another.

mod attempt;
pub mod attract;
mod expedition;
mod haul;
mod land;
mod par;
mod progress;
mod relic;
mod rescue;
mod rewind;
mod run;
mod verdict;

use bevy::prelude::*;

pub use expedition::ActiveExpedition;
#[cfg(test)]
pub use land::LandingJob;
pub use relic::{JUMP_HEIGHT, Raid, RaidBot, RaidRequest, Relic, Wayfinder};
pub use rescue::{Boarded, Rescue, Survivor, SurvivorState};
pub use rewind::{LandingPoint, Rewind, RewindPoint};
pub use run::Run;
pub use verdict::Verdict;

use super::{
    departure::{Departure, climb_away},
    lander::fly_autopilots,
    tick::TickSystems,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((attempt::plugin, expedition::plugin));
    app.add_plugins((rescue::plugin, haul::plugin, run::plugin, relic::plugin));
    let pilots =
        (haul::fly, run::fly, relic::bot::fly, relic::bot::go_on_foot, verdict::hold_still);
    app.add_systems(
        FixedUpdate,
        pilots.chain().after(fly_autopilots).before(climb_away).in_set(TickSystems::Steer),
    );
    let is_on_expedition =
        resource_exists::<ActiveExpedition>.and_then(not(resource_exists::<Departure>));
    let rules = (
        land::begin_hops,
        // These come before the landing's own verdict, which they may take the place of.
        (rescue::find_ways, rescue::walk_survivors, rescue::choose_spot, rescue::finish).chain(),
        (haul::follow_crates, haul::finish).chain(),
        (run::pass_gates, run::finish).chain(),
        (land::start_pars, land::give_verdicts).chain(),
        (relic::keep_tally, relic::load_relic, relic::escape).chain(),
        verdict::judge_deaths,
        (rewind::mark_landing_points, rewind::mark_rewind_points).chain(),
        expedition::book_verdict.run_if(is_on_expedition),
    );
    app.add_systems(FixedUpdate, rules.chain().in_set(TickSystems::Score));
}
