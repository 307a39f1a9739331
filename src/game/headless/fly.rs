//! Plays a job in the real simulation with no GPU, as fast as it will run.

use bevy::prelude::*;

use super::{HeadlessError, trip};
use crate::{
    Recipe,
    game::sim::{self, FlightPlan, Intent, LanderControls, Navigation, Pilot, Raid, Verdict},
};

/// How a job went.
#[derive(serde::Serialize)]
pub struct JobReport {
    #[serde(flatten)]
    pub verdict: Verdict,
    #[serde(flatten)]
    pub raid: Option<RaidReport>,
}

/// What the job `relic` adds to a report.
#[derive(serde::Serialize)]
pub struct RaidReport {
    pub walked_m: f32,
    /// The drones that were in it, reserves included, and those that were destroyed.
    pub drones: u32,
    pub drones_destroyed: u32,
    pub shots_at_player: u32,
    /// The harm to shield and suit together.
    pub harm: f32,
    /// The longest that a build of the navmesh took.
    pub navmesh_ms: f32,
}

/// With no autopilot in the plan, nobody flies: the engine is off.
pub fn fly(recipe: Recipe, plan: FlightPlan) -> Result<JobReport, HeadlessError> {
    let mut app = sim::headless_app(());
    if plan.pilot == Pilot::External {
        app.add_systems(FixedPreUpdate, cut_throttles);
    }
    app.world_mut().write_message(Intent::Plan(plan));
    trip::jump(&mut app, recipe)?;
    trip::skip_to_planet(&mut app);
    let mut finished = app.world_mut().query::<(&Verdict, Option<&Raid>)>();
    loop {
        if let Ok((verdict, raid)) = finished.single(app.world()) {
            let raid = raid.map(|Raid { tally, .. }| RaidReport {
                walked_m: tally.walked_m,
                drones: tally.drones,
                drones_destroyed: tally.destroyed,
                shots_at_player: tally.shots_at_player,
                harm: tally.harm,
                navmesh_ms: app.world().resource::<Navigation>().longest_ms,
            });
            return Ok(JobReport { verdict: verdict.clone(), raid });
        }
        app.update();
    }
}

fn cut_throttles(mut landers: Query<&mut LanderControls>) {
    landers.iter_mut().for_each(|mut controls| controls.throttle = 0.0);
}
