//! The job `run`: fly through the gates in turn, and land at the finish.

use bevy::prelude::*;

use super::{
    progress::{self, JobProgress},
    verdict::{Judged, Verdict},
};
use crate::{
    flight::{Controls, ending::Ending},
    game::sim::{
        GeneratedWorld,
        actor::ActorMotion,
        lander::{FlightRecord, Instruments, Lander, LanderControls, Pilot},
    },
    jobs::{Job, run::Race},
};

/// A landing counts within this distance of the finish, in m.
const FINISH_RADIUS: f32 = 30.0;
/// Within this distance of the last gate, in m, and until it has slowed to this many m/s, the
/// autopilot leaves it to Assisted to climb clear.
const RUN_OUT: f32 = 110.0;
const RUN_OUT_SPEED: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.add_plugins(progress::plugin::<Run>);
}

/// On the player's lander, for as long as its job is `run`.
#[derive(Component, Clone, Default, Deref)]
pub struct Run(Race);

impl JobProgress for Run {
    const JOB: Job = Job::Run;
}

pub(super) fn pass_gates(
    lander: Single<(&mut Run, &mut Lander, &ActorMotion, &FlightRecord), Without<Verdict>>,
    world: Res<GeneratedWorld>,
) {
    let (mut run, mut lander, motion, record) = lander.into_inner();
    let Some(course) = world.course() else { return };
    run.0.advance(course, motion.previous.position, motion.current.position, record.seconds);
    lander.ceiling = run.ceiling(course, motion.current.position);
    lander.spot = Some(course.gates.get(run.next).map_or(course.finish, |gate| gate.spot()));
}

pub(super) fn finish(
    mut commands: Commands,
    lander: Single<(Judged, &Run, &Instruments), Without<Verdict>>,
    world: Res<GeneratedWorld>,
) {
    let (lander, run, now) = lander.into_inner();
    let Some(course) = world.course() else { return };
    let is_there = course.finish.position.xz().distance(now.motion.position.xz()) < FINISH_RADIUS;
    if run.has_missed_too_many(course) {
        commands.entity(lander.entity).insert(Verdict::new(&world, &lander, Ending::MissedGates));
    } else if let Some(contact) =
        lander.landing().filter(|_| is_there && run.is_past_last_gate(course))
    {
        let card = run.card(course, now, &contact, lander.record.limits());
        commands
            .entity(lander.entity)
            .insert(Verdict::new(&world, &lander, Ending::Finished).with_card(card));
    }
}

/// The autopilot races in Assisted, and lands at the finish as it would anywhere.
pub(super) fn fly(
    lander: Single<(&Run, &Pilot, &Instruments, &mut LanderControls)>,
    world: Res<GeneratedWorld>,
) {
    let (run, &pilot, now, mut controls) = lander.into_inner();
    let Some(course) = world.course().filter(|_| pilot == Pilot::Autopilot) else { return };
    let is_running_out = now.motion.horizontal_speed() > RUN_OUT_SPEED
        && course
            .gates
            .last()
            .is_some_and(|last| last.centre.distance(now.motion.position) < RUN_OUT);
    let climbing_clear = is_running_out.then_some(Controls { climb: 1.0, ..default() });
    controls.0 = run.steer(course, now).or(climbing_clear).unwrap_or(controls.0);
}
