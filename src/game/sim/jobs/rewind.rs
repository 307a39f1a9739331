//! After a failure, keeps the moment that a rewind would go back to.

use bevy::prelude::*;

use super::land::{Verdict, give_verdicts};
use crate::{
    flight::ending::Outcome,
    game::sim::{
        lander::{FlightRecord, Lander, Sample, Wreck},
        tick::TickSystems,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        mark_rewind_points.in_set(TickSystems::Score).after(give_verdicts),
    );
}

/// On a lander from a failure until its next landing: a moment a little before that failure.
#[derive(Component, Clone)]
pub struct RewindPoint {
    pub(super) record: FlightRecord,
    pub(super) moment: Sample,
    pub(super) target: usize,
}

/// While this exists, the next attempt starts from its point.
#[derive(Resource)]
pub struct Rewind(pub RewindPoint);

/// A filter for landers that have just been judged or wrecked.
type JustEnded = Or<(Added<Verdict>, Added<Wreck>)>;

fn mark_rewind_points(
    mut commands: Commands,
    landers: Query<(Entity, &Lander, &FlightRecord, &Verdict, Has<Wreck>), JustEnded>,
) {
    for (entity, lander, record, verdict, is_wrecked) in &landers {
        let has_failed = is_wrecked || verdict.outcome != Outcome::Landed;
        match record.rewound(verdict.seconds).filter(|_| has_failed) {
            Some((record, moment)) => commands.entity(entity).insert(RewindPoint {
                record,
                moment,
                target: lander.target,
            }),
            None => commands.entity(entity).remove::<RewindPoint>(),
        };
    }
}
