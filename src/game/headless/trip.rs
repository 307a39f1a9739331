//! Moves an app through a trip by hand, and reads where it has got to.

use std::{thread, time::Duration};

use bevy::prelude::*;

use super::HeadlessError;
use crate::{
    Recipe,
    game::sim::{
        FailureNotice, FlightPlan, GeneratedWorld, Intent, Phase, PlanetPhase, Player,
        SceneryReport,
    },
};

pub fn phase(app: &App) -> Phase {
    *app.world().resource::<State<Phase>>().get()
}

pub fn planet_phase(app: &App) -> Option<PlanetPhase> {
    app.world().get_resource::<State<PlanetPhase>>().map(|state| *state.get())
}

/// The player's actor, if there is one.
pub fn player(app: &App) -> Option<EntityRef<'_>> {
    let mut players = app.world().try_query_filtered::<Entity, With<Player>>()?;
    Some(app.world().entity(players.single(app.world()).ok()?))
}

/// Fails if generation has.
pub fn check_failure(app: &App) -> Result<(), HeadlessError> {
    let notice = Option::clone(app.world().resource::<FailureNotice>());
    notice.map_or(Ok(()), |notice| Err(HeadlessError::Failed(notice)))
}

/// Jumps, and waits for the world and for the job's place in it.
pub fn jump(app: &mut App, recipe: Recipe) -> Result<GeneratedWorld, HeadlessError> {
    app.world_mut().write_message(Intent::Jump(recipe.into()));
    loop {
        app.update();
        check_failure(app)?;
        if let Some(world) = app.world().get_resource::<GeneratedWorld>() {
            let job = app.world().resource::<FlightPlan>().job;
            return world
                .place(job)
                .map(|_| world.clone())
                .ok_or(HeadlessError::NoSubject(job.spec().needs));
        }
        thread::sleep(Duration::from_millis(10));
    }
}

/// After a jump, goes straight to the flight, without waiting for scenery.
pub fn skip_to_planet(app: &mut App) {
    while phase(app) != Phase::OnPlanet {
        app.world_mut().write_message(SceneryReport { is_ready: true });
        app.world_mut().write_message(Intent::Skip);
        app.update();
    }
}
