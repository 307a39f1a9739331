//! The autopilot's run at the player's job, which gives them a ghost to fly against and a par for
//! medals. It is flown in a second copy of the simulation, on a thread of its own, many times faster
//! than the game. So any job that the autopilot can do has both, with no code of its own.

use std::{
    sync::{Arc, OnceLock, Weak},
    thread,
};

use bevy::prelude::*;

use super::{FlightPlan, FlightRecord, GeneratedWorld, Phase, Verdict, headless_app};
use crate::{
    flight::Difficulty,
    jobs::{Job, Track},
};

/// The autopilot is given this long, in s.
const TIME_LIMIT: f32 = 600.0;

pub fn plugin(app: &mut App) {
    // Until the breakout, the threads are wanted for the terrain.
    let is_due = |phase: Res<State<Phase>>| phase.shows_land();
    let systems =
        (forget.run_if(resource_changed_or_removed::<GeneratedWorld>), start.run_if(is_due));
    app.add_systems(Update, systems.chain());
}

/// How the autopilot did a job.
pub struct AutopilotRun {
    pub track: Arc<Track>,
    pub score: u32,
}

/// The autopilot's run at the present job. Without this module's plugin, there never is one.
#[derive(Resource, Default)]
pub struct Rehearsal {
    /// The job, site and difficulty that it is for.
    terms: Option<(Job, usize, Difficulty)>,
    /// The thread gives up if this is dropped.
    run: Arc<OnceLock<AutopilotRun>>,
}

impl Rehearsal {
    /// `None` until it has been flown, and for good if the autopilot failed.
    pub fn run(&self) -> Option<&AutopilotRun> {
        self.run.get()
    }
}

fn forget(mut rehearsal: ResMut<Rehearsal>) {
    *rehearsal = default();
}

fn start(
    mut rehearsal: ResMut<Rehearsal>,
    plan: Res<FlightPlan>,
    world: If<Res<GeneratedWorld>>,
) -> Result {
    let terms = Some((plan.job, plan.site, plan.difficulty));
    if rehearsal.terms != terms {
        *rehearsal = Rehearsal { terms, run: default() };
        let FlightPlan { pilot, bot, .. } = FlightPlan::unattended(plan.job);
        let plan = FlightPlan { pilot, bot, time_limit: Some(TIME_LIMIT), ..*plan };
        let (world, result) = (world.clone(), Arc::downgrade(&rehearsal.run));
        thread::Builder::new().name("rehearsal".into()).spawn(move || fly(world, plan, &result))?;
    }
    Ok(())
}

fn fly(world: GeneratedWorld, plan: FlightPlan, result: &Weak<OnceLock<AutopilotRun>>) {
    let mut app = headless_app(());
    app.insert_resource(world).insert_resource(plan).update();
    // This copy has no trip to make, since its world is there already.
    app.world_mut().resource_mut::<NextState<Phase>>().set(Phase::OnPlanet);
    let mut finished = app.world_mut().query::<(&Verdict, &FlightRecord)>();
    while let Some(result) = result.upgrade() {
        app.update();
        if let Ok((verdict, record)) = finished.single(app.world()) {
            if verdict.outcome.is_success() {
                _ = result
                    .set(AutopilotRun { track: record.track.clone().into(), score: verdict.score });
            }
            return;
        }
    }
}
