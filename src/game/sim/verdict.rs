//! Tells the judge what the craft is touching, and ends the flight on its word.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::prelude::*;

use super::{
    Engine, FlightPlan, GeneratedWorld, Instruments, Lander, Legs, Start, Tick, Track, Voyage,
    ground::Ground, lander::record_track,
};
use crate::{
    flight::{
        Motion, Situation,
        craft::PADS,
        score::Score,
        touchdown::{Judge, Outcome, Touch},
    },
    worldgen::SiteKind,
};

/// Between the samples of a descent, in s.
const SAMPLING: f32 = 0.25;

pub fn plugin(app: &mut App) {
    let systems = (sample_descent, judge_flight, end_flight.run_if(in_state(Voyage::Flight)));
    app.add_systems(
        FixedUpdate,
        systems
            .chain()
            .in_set(Tick::Judge)
            .after(record_track)
            .run_if(not(resource_exists::<Verdict>)),
    );
}

/// The record of one flight.
#[derive(Component, Deref)]
pub struct Referee {
    #[deref]
    judge: Judge,
    pub departure: Situation,
    pub seconds: f32,
    /// The time, and the craft then.
    pub descent: Vec<(f32, Motion)>,
    pub had_autopilot: bool,
}

impl Referee {
    pub fn new(plan: &FlightPlan, departure: Situation) -> Self {
        let judge = Judge::new(plan.difficulty.limits(), !matches!(plan.start, Start::Standing(_)));
        Self { judge, departure, seconds: 0.0, descent: Vec::new(), had_autopilot: false }
    }
}

/// How the flight ended.
#[derive(Resource, Clone, Debug, PartialEq, serde::Serialize)]
pub struct Verdict {
    pub outcome: Outcome,
    pub reason: String,
    /// At first contact, in m/s.
    pub vertical_speed: f32,
    pub horizontal_speed: f32,
    /// The nearest site, and the distance from its centre.
    pub site: usize,
    pub site_kind: SiteKind,
    pub miss_m: f32,
    /// Fuel used, in m/s.
    pub delta_v: f32,
    pub seconds: f32,
    pub score: u32,
    #[serde(skip)]
    pub score_parts: Score,
}

#[derive(SystemParam)]
struct Flight<'w, 's> {
    world: Res<'w, GeneratedWorld>,
    plan: Res<'w, FlightPlan>,
    ground: Single<'w, 's, &'static Ground>,
    lander: Single<'w, 's, (&'static Lander, &'static Track, &'static Legs, &'static Engine)>,
    rapier: ReadRapierContext<'w, 's>,
}

impl Flight<'_, '_> {
    fn touch(&self) -> Result<Touch> {
        let (rapier, (lander, Track { now, .. }, legs, _)) = (self.rapier.single()?, *self.lander);
        let presses = |&part: &Entity| {
            // Contacts with voxels are solved in clusters, whose impulses only the raw pair has.
            rapier.contact_pairs_with(part).any(|pair| pair.raw.total_impulse_magnitude() > 0.0)
        };
        let mut points =
            PADS.iter().chain([&Vec3::ZERO]).map(|&at| now.position + now.rotation * at);
        let liquid = points
            .any(|point| self.ground.is_liquid(point))
            .then_some(self.world.planet().liquid.kind);
        Ok(Touch {
            legs: legs.touches() || lander.legs.iter().any(presses),
            hull: lander.hull.iter().any(presses),
            liquid,
        })
    }

    fn verdict(&self, referee: &Referee, outcome: Outcome, reason: String) -> Verdict {
        let (_, Track { now, .. }, _, engine) = *self.lander;
        let contact = referee.contact.unwrap_or(*now);
        let misses = self.world.sites.iter().map(|site| site.centre().distance(now.position.xz()));
        let (site, miss_m) =
            misses.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let score_parts = match outcome {
            Outcome::Landed => {
                Score::new(&contact, self.plan.difficulty.limits(), miss_m, engine.tank)
            }
            _ => Score::default(),
        };
        Verdict {
            outcome,
            reason,
            vertical_speed: contact.velocity.y.abs(),
            horizontal_speed: contact.horizontal_speed(),
            site,
            site_kind: self.world.sites[site].kind,
            miss_m,
            delta_v: referee.departure.tank.left - engine.tank.left,
            seconds: referee.seconds,
            score: score_parts.total(),
            score_parts,
        }
    }
}

fn sample_descent(lander: Single<(&mut Referee, &Instruments)>) {
    let (mut referee, instruments) = lander.into_inner();
    let seconds = referee.seconds;
    if !instruments.is_down
        && referee.descent.last().is_none_or(|(last, _)| seconds >= last + SAMPLING)
    {
        referee.descent.push((seconds, instruments.motion));
    }
}

fn judge_flight(
    mut commands: Commands,
    mut referee: Single<&mut Referee>,
    flight: Flight,
    time: Res<Time>,
) -> Result {
    let (_, track, _, engine) = *flight.lander;
    referee.seconds += time.delta_secs();
    // A craft that ran dry while lifting off has flown all that it can.
    referee.judge.has_flown |= engine.tank.left <= 0.0;
    let limit = flight.plan.time_limit.filter(|&limit| referee.seconds >= limit);
    let timeout = limit.map(|limit| (Outcome::Timeout, format!("still not down after {limit} s")));
    let judged = referee.judge.watch(&track.before, &track.now, flight.touch()?, time.delta_secs());
    if let Some((outcome, reason)) = judged.or(timeout) {
        commands.insert_resource(flight.verdict(&referee, outcome, reason));
    }
    Ok(())
}

fn end_flight(verdict: Option<Res<Verdict>>, mut next: ResMut<NextState<Voyage>>) {
    // A jump or a retry asked for in this same frame stands.
    if verdict.is_some() && matches!(*next, NextState::Unchanged) {
        next.set(Voyage::Debrief);
    }
}
