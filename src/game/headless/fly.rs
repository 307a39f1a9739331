//! Flies the real simulation with no GPU, as fast as it will run.

use bevy::prelude::*;

use super::{HeadlessError, trip};
use crate::{
    Recipe,
    game::sim::{self, FlightPlan, Intent, LanderControls, Pilot, Verdict},
};

/// With no autopilot in the plan, nobody flies: the engine is off.
pub fn fly(recipe: Recipe, plan: FlightPlan) -> Result<Verdict, HeadlessError> {
    let mut app = sim::headless_app(());
    if plan.pilot == Pilot::External {
        app.add_systems(FixedPreUpdate, cut_throttles);
    }
    app.world_mut().write_message(Intent::Plan(plan));
    trip::jump(&mut app, recipe)?;
    trip::skip_to_planet(&mut app);
    let mut verdicts = app.world_mut().query::<&Verdict>();
    loop {
        if let Ok(verdict) = verdicts.single(app.world()) {
            return Ok(verdict.clone());
        }
        app.update();
    }
}

fn cut_throttles(mut landers: Query<&mut LanderControls>) {
    landers.iter_mut().for_each(|mut controls| controls.throttle = 0.0);
}
