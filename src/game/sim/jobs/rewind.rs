//! Keeps the moment that a rewind would go back to: a little before a crash, or the landing after
//! which the player climbed out.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{relic::Raid, verdict::Verdict};
use crate::{
    flight::{Motion, craft},
    game::sim::{
        GeneratedWorld,
        astronaut::{ClimbedOut, HasRelic},
        lander::{FlightRecord, Instruments, Lander, Sample, Wreck},
    },
    jobs::Spot,
    voxel::VoxelQuery,
};

/// On a lander from a failure until its next landing: a moment a little before that failure.
#[derive(Component, Clone)]
pub struct RewindPoint {
    pub(super) record: FlightRecord,
    pub(super) moment: Sample,
    pub(super) target: usize,
    pub(super) spot: Option<Spot>,
    /// On a raid: how often the player had been sighted by then.
    pub(super) sightings: u32,
}

impl RewindPoint {
    fn new(record: FlightRecord, moment: Sample, lander: &Lander, sightings: u32) -> Self {
        Self { record, moment, target: lander.target, spot: lander.spot, sightings }
    }
}

/// While this exists, the next attempt starts from its point.
#[derive(Resource)]
pub struct Rewind(pub RewindPoint);

/// On a lander that the player has climbed out of: that landing.
#[derive(Component)]
pub struct LandingPoint(pub RewindPoint);

pub(super) fn mark_landing_points(
    mut commands: Commands,
    mut exits: MessageReader<ClimbedOut>,
    landers: Query<(&Lander, &FlightRecord, &Instruments), Without<HasRelic>>,
    raids: Query<&Raid>,
    world: Res<GeneratedWorld>,
) {
    for &ClimbedOut(entity) in exits.read() {
        let Ok((lander, record, &Instruments(mut situation))) = landers.get(entity) else {
            continue;
        };
        // A retry restores the ground, which the pads may have sunk into.
        let (fresh, Motion { position, rotation, .. }) =
            (VoxelQuery::new((**world).clone()), situation.motion);
        let buried =
            |pad: Vec3| fresh.firm_floor_under(pad + 2.0 * Vec3::Y) - pad.y + craft::PAD_RADIUS;
        let depths = craft::PADS.map(|pad| buried(position + rotation * pad));
        situation.motion.position.y += depths.into_iter().fold(0.0, f32::max);
        let sightings = raids.get(entity).map_or(0, |raid| raid.tally.sightings);
        let moment = Sample { seconds: record.seconds, situation, mode: default() };
        let record = record.resumed(record.descent.len(), record.seconds);
        commands
            .entity(entity)
            .insert(LandingPoint(RewindPoint::new(record, moment, lander, sightings)));
    }
}

/// What a rewind point is drawn from, of a lander.
#[derive(QueryData)]
pub(super) struct Ended {
    entity: Entity,
    lander: &'static Lander,
    record: &'static FlightRecord,
    verdict: &'static Verdict,
    landing: Option<&'static LandingPoint>,
    is_wrecked: Has<Wreck>,
}

/// A filter for landers that have just been judged or wrecked.
pub(super) type JustEnded = Or<(Changed<Verdict>, Added<Wreck>)>;

pub(super) fn mark_rewind_points(mut commands: Commands, landers: Query<Ended, JustEnded>) {
    for EndedItem { entity, lander, record, verdict, landing, is_wrecked } in &landers {
        let in_flight = || {
            let (record, moment) = record.rewound(verdict.seconds)?;
            Some(RewindPoint::new(record, moment, lander, 0))
        };
        let point = landing.map(|landing| landing.0.clone()).or_else(in_flight);
        match point.filter(|_| verdict.is_failure(is_wrecked)) {
            Some(point) => commands.entity(entity).insert(point),
            None => commands.entity(entity).remove::<RewindPoint>(),
        };
    }
}
