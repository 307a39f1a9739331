//! Keeps how far a job has got: one component on the player's lander, which a rewind takes back.

use bevy::prelude::*;

use super::{attempt::start_attempt, verdict::Verdict};
use crate::{
    game::sim::{
        actor::PlayerLander,
        lander::FlightRecord,
        phase::Phase,
        tick::{TickSystems, is_simulating},
    },
    jobs::Job,
};

/// The state of one job. Its default is how the job begins, and its actors are spawned from it.
pub trait JobProgress: Component + Clone + Default {
    const JOB: Job;
}

/// Puts a `P` on the lander at the start of each attempt at its job. Spawn the job's actors in
/// `OnEnter(Phase::OnPlanet)`, after [`begin`].
pub fn plugin<P: JobProgress>(app: &mut App) {
    app.init_resource::<History<P>>();
    app.add_systems(OnEnter(Phase::OnPlanet), begin::<P>.after(start_attempt));
    app.add_systems(
        FixedUpdate,
        remember::<P>
            .run_if(is_simulating)
            .after(TickSystems::BuildColliders)
            .before(TickSystems::Sense),
    );
}

/// The state at the start of each tick of the latest attempt, with its time in s.
#[derive(Resource, Default)]
pub struct History<P: JobProgress>(Vec<(f32, P)>);

pub fn begin<P: JobProgress>(
    mut commands: Commands,
    lander: Single<(Entity, &FlightRecord), With<PlayerLander>>,
    mut history: ResMut<History<P>>,
) {
    let (entity, record) = *lander;
    history.0.retain(|&(seconds, _)| record.was_rewound && seconds <= record.seconds);
    if record.job == P::JOB {
        commands.entity(entity).insert(history.0.pop().map(|(_, state)| state).unwrap_or_default());
    }
}

fn remember<P: JobProgress>(
    lander: Single<(&P, &FlightRecord), Without<Verdict>>,
    mut history: ResMut<History<P>>,
) {
    let (state, record) = *lander;
    history.0.push((record.seconds, state.clone()));
}
