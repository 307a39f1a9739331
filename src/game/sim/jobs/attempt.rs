//! Starts an attempt at a job: afresh, or from where a rewind has gone back to.

use bevy::prelude::*;

use super::{
    land::LandingJob,
    relic::{Raid, RaidBot},
    rewind::Rewind,
};
use crate::{
    flight::Controls,
    game::sim::{
        GeneratedWorld,
        actor::{Player, PlayerLander},
        astronaut::{InReach, UseButton},
        ground::restore_ground,
        lander::{FlightPlan, Lander, LanderControls, Pilot, Sample, Start, spawn_lander},
        phase::Phase,
    },
    jobs::Job,
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::OnPlanet), start_attempt);
}

/// Spawns the player's lander, for as long as the current phase lasts.
pub fn start_attempt(
    mut commands: Commands,
    world: Res<GeneratedWorld>,
    plan: Res<FlightPlan>,
    rewind: Option<Res<Rewind>>,
    phase: Res<State<Phase>>,
) {
    commands.run_system_cached(restore_ground);
    commands.remove_resource::<Rewind>();
    let rewind = rewind.as_ref().map(|rewind| &rewind.0);
    let plan = rewind.map_or(plan.clone(), |rewind| FlightPlan {
        site: rewind.target,
        start: Start::At(rewind.moment.situation.motion),
        tank: Some(rewind.moment.situation.own_tank()),
        damage: rewind.moment.situation.damage,
        pilot: if rewind.moment.situation.is_down { Pilot::External } else { plan.pilot },
        ..*plan
    });
    let mut lander = spawn_lander(&mut commands, &world, &plan);
    lander.insert((
        (Player, PlayerLander, UseButton::default(), InReach::default()),
        LandingJob { time_limit: plan.time_limit },
        DespawnOnExit(*phase.get()),
    ));
    let mut raid = Raid::default();
    raid.tally.sightings = rewind.map_or(0, |rewind| rewind.sightings);
    lander.insert_if(raid, || plan.job == Job::Relic);
    if let Some(style) = plan.bot.filter(|_| plan.job == Job::Relic) {
        lander.insert(RaidBot::new(style));
    }
    if let Some(rewind) = rewind {
        let Sample { situation, mode, .. } = rewind.moment;
        let throttle = if situation.is_down { 0.0 } else { situation.hover_throttle() };
        let controls = Controls { mode, ..Controls::level(throttle) };
        lander.insert((rewind.record.clone(), LanderControls(controls)));
        let spot = rewind.spot;
        lander.entry::<Lander>().and_modify(move |mut lander| lander.spot = spot);
    }
}
