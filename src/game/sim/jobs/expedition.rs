//! Plays an expedition: it plans each flight from it, and books how each job went.

use bevy::prelude::*;

use super::{rewind::JustEnded, verdict::Verdict};
use crate::{
    flight::ending::Outcome,
    game::sim::{
        actor::PlayerLander,
        lander::{Engine, FlightPlan, FlightRecord, LanderDamage, Start, Wreck},
        phase::Phase,
    },
    jobs::{Job, expedition::Expedition},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Menu), put_expedition_away);
}

/// The expedition under way.
#[derive(Resource, Deref)]
pub struct ActiveExpedition(pub(in crate::game::sim) Expedition);

impl ActiveExpedition {
    /// The plan for the job that is under way, flown by whoever flies in `current`.
    pub(in crate::game::sim) fn plan(&self, current: &FlightPlan) -> Option<FlightPlan> {
        let contract = self.contract()?;
        Some(FlightPlan {
            job: contract.job,
            site: contract.site,
            start: Start::Approach,
            difficulty: self.difficulty,
            tank: Some(self.tank()),
            damage: self.damage,
            ..*current
        })
    }
}

fn put_expedition_away(mut commands: Commands) {
    commands.remove_resource::<ActiveExpedition>();
}

/// What a job is booked from, of the lander.
type Booked = (
    &'static mut Verdict,
    &'static FlightRecord,
    &'static Engine,
    &'static LanderDamage,
    Has<Wreck>,
);

/// A job that is done is paid at once. After a failure, the player decides what comes of it.
pub(super) fn book_verdict(
    mut active: ResMut<ActiveExpedition>,
    lander: Single<Booked, (With<PlayerLander>, JustEnded)>,
) {
    let (mut verdict, record, engine, damage, is_wrecked) = lander.into_inner();
    if active.underway.is_none() {
        return;
    }
    // Any other job keeps its clock through a hop, but a landing is scored afresh.
    let is_second_landing = record.job == Job::Land && record.hopped_at.is_some();
    active.0.is_practice |= record.had_autopilot || record.was_rewound || is_second_landing;
    active.0.is_wrecked = is_wrecked || verdict.outcome == Outcome::Died;
    if !verdict.is_failure(is_wrecked) {
        active.0.settle(Some(verdict.score), engine.tank.left, damage.0);
        verdict.is_final = true;
    }
}
