//! The job `land`: set down anywhere, as softly and as near a site as you can. It ends when the
//! lander comes to rest, and begins anew if the lander lifts off again.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    par::Par,
    rewind::LandingPoint,
    verdict::{Judged, Verdict},
};
use crate::{
    flight::{
        ending::{Ending, Outcome},
        score,
    },
    game::sim::{
        GeneratedWorld,
        actor::Player,
        astronaut::HatchSealed,
        lander::{CameToRest, Engine, FlightRecord, Instruments, Lander, Wreck},
    },
    jobs::Job,
};

/// A failure stands at least this long, even if the lander has bounced and flown on.
const SHOWN_SECONDS: f32 = 2.5;
/// With more to do, a lander needs the fuel for a hover of this many seconds. That is about what a
/// climb to the jump height burns.
const LEAST_HOVER_SECONDS: f32 = 12.0;

/// On a lander that has yet to be judged for a landing. Any job fails by a bad one.
#[derive(Component, Default)]
pub struct LandingJob {
    /// It fails after this many seconds.
    pub time_limit: Option<f32>,
}

/// A hop makes for the next site, unless the lander has yet to reach its own.
pub(super) fn begin_hops(
    mut commands: Commands,
    mut landers: Query<(Entity, &mut Lander, &mut FlightRecord, &Instruments), Without<Wreck>>,
    judged: Query<(&Verdict, &Engine)>,
    world: Res<GeneratedWorld>,
) {
    for (entity, mut lander, mut record, now) in &mut landers {
        let Ok((verdict, engine)) = judged.get(entity) else { continue };
        let has_stood =
            verdict.outcome == Outcome::Landed || record.seconds > verdict.seconds + SHOWN_SECONDS;
        if verdict.is_final || !has_stood || record.is_down() || engine.output == 0.0 {
            continue;
        }
        let is_done = verdict.outcome == Outcome::Landed
            && verdict.site == lander.target
            && verdict.is_at_site();
        if record.job == Job::Land {
            *lander =
                Lander::making_for((lander.target + usize::from(is_done)) % world.sites.len());
            commands.entity(entity).remove::<LandingPoint>();
        }
        record.hop(now.0);
        commands.entity(entity).remove::<(Verdict, HatchSealed)>().insert(LandingJob::default());
    }
}

pub(super) fn start_pars(
    mut commands: Commands,
    landers: Query<(Entity, &Lander, &FlightRecord), Added<LandingJob>>,
    world: Res<GeneratedWorld>,
) {
    for (entity, lander, record) in landers.iter().filter(|(.., record)| record.job == Job::Land) {
        commands.entity(entity).insert(Par::start(&world, record.departure, lander.target));
    }
}

/// A lander that has yet to get a verdict.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Candidate {
    lander: Judged,
    job: &'static LandingJob,
    par: Option<&'static mut Par>,
    now: &'static Instruments,
    is_crewed: Has<Player>,
}

impl CandidateItem<'_, '_> {
    /// What coming to rest so means for its job. On any other job, a safe landing ends nothing
    /// here, and nor does anything short of a wreck while the lander is empty.
    fn ending_for(&self, rest: Ending) -> Option<Ending> {
        match rest {
            _ if self.lander.record.job == Job::Land || self.lander.is_wrecked => Some(rest),
            _ if !self.is_crewed => None,
            Ending::Landed => {
                (self.now.hover_seconds() <= LEAST_HOVER_SECONDS).then_some(Ending::Stranded)
            }
            _ => Some(rest),
        }
    }
}

pub(super) fn give_verdicts(
    mut commands: Commands,
    mut candidates: Query<Candidate, Without<Verdict>>,
    mut rests: MessageReader<CameToRest>,
    world: Res<GeneratedWorld>,
) {
    let rests: Vec<_> = rests.read().collect();
    for candidate in &mut candidates {
        let rest = rests.iter().find(|rest| rest.lander == candidate.lander.entity);
        let ending = rest.and_then(|rest| candidate.ending_for(rest.ending));
        let CandidateItem { lander, job, par, .. } = candidate;
        let is_over = |&limit: &f32| lander.record.seconds >= limit;
        let Some(ending) = ending.or(job.time_limit.filter(is_over).map(Ending::OutOfTime)) else {
            continue;
        };
        let mut verdict = Verdict::new(&world, &lander, ending);
        if let Some(contact) = lander.landing().filter(|_| ending == Ending::Landed) {
            let par = par.and_then(|mut par| par.fuel_to(&world, verdict.site));
            let (limits, Verdict { miss_m, delta_v, .. }) = (lander.record.limits(), &verdict);
            let card = score::landing(&contact, limits, *miss_m, *delta_v, par);
            verdict = Verdict { par, ..verdict }.with_card(card);
        }
        let mut judged = commands.entity(lander.entity);
        judged.remove::<(LandingJob, Par)>().insert(verdict);
        judged.insert_if(HatchSealed, || ending != Ending::Landed);
    }
}
