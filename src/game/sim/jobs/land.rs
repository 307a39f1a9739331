//! The job `land`: set down anywhere, as softly and as near a site as you can. It ends when the
//! lander comes to rest, and begins anew if the lander lifts off again.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    par::Par,
    relic::{Raid, can_escape},
    rewind::LandingPoint,
    verdict::{Judged, Verdict},
};
use crate::{
    flight::{
        ending::{Ending, Outcome},
        score::Score,
    },
    game::sim::{
        GeneratedWorld,
        actor::Player,
        astronaut::HatchSealed,
        lander::{CameToRest, Engine, FlightRecord, Instruments, Lander, Wreck},
    },
};

/// A failure stands at least this long, even if the lander has bounced and flown on.
const SHOWN_SECONDS: f32 = 2.5;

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
    judged: Query<(&Verdict, &Engine, Has<Raid>)>,
    world: Res<GeneratedWorld>,
) {
    for (entity, mut lander, mut record, now) in &mut landers {
        let Ok((verdict, engine, is_raiding)) = judged.get(entity) else { continue };
        let has_stood =
            verdict.outcome == Outcome::Landed || record.seconds > verdict.seconds + SHOWN_SECONDS;
        let is_final = matches!(verdict.outcome, Outcome::Escaped | Outcome::Died);
        if is_final || !has_stood || record.is_down() || engine.output == 0.0 {
            continue;
        }
        let is_done = verdict.outcome == Outcome::Landed
            && verdict.site == lander.target
            && verdict.is_at_site();
        if !is_raiding {
            *lander =
                Lander::making_for((lander.target + usize::from(is_done)) % world.sites.len());
            commands.entity(entity).remove::<LandingPoint>();
        }
        *record = FlightRecord::new(record.difficulty, now.0);
        record.is_hop = true;
        commands.entity(entity).remove::<(Verdict, HatchSealed)>().insert(LandingJob::default());
    }
}

pub(super) fn start_pars(
    mut commands: Commands,
    landers: Query<(Entity, &Lander, &FlightRecord), Added<LandingJob>>,
    world: Res<GeneratedWorld>,
) {
    for (entity, lander, record) in &landers {
        commands.entity(entity).insert(Par::start(&world, record.departure, lander.target));
    }
}

/// A lander that has yet to get a verdict.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Candidate {
    lander: Judged,
    job: &'static LandingJob,
    par: &'static mut Par,
    now: &'static Instruments,
    is_raiding: Has<Raid>,
    is_crewed: Has<Player>,
}

impl CandidateItem<'_, '_> {
    /// What coming to rest so means for its job. On a raid, a safe landing ends nothing, and nor
    /// does anything short of a wreck while the lander is empty.
    fn ending_for(&self, rest: Ending) -> Option<Ending> {
        match rest {
            _ if !self.is_raiding || self.lander.is_wrecked => Some(rest),
            _ if !self.is_crewed => None,
            Ending::Landed => (!can_escape(self.now)).then_some(Ending::Stranded),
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
        let CandidateItem { lander, job, mut par, .. } = candidate;
        let is_over = |&limit: &f32| lander.record.seconds >= limit;
        let Some(ending) = ending.or(job.time_limit.filter(is_over).map(Ending::OutOfTime)) else {
            continue;
        };
        let mut verdict = Verdict::new(&world, &lander, ending);
        if ending == Ending::Landed {
            let contact = lander.record.contact.unwrap_or(lander.motion.previous);
            let (limits, par) =
                (lander.record.difficulty.limits(), par.fuel_to(&world, verdict.site));
            let score_parts = Score::new(&contact, limits, verdict.miss_m, verdict.delta_v, par);
            let (score, grade, advice) =
                (score_parts.total(), score_parts.grade(), score_parts.advice());
            verdict = Verdict { par, score, grade, advice, score_parts, ..verdict };
        }
        let mut judged = commands.entity(lander.entity);
        judged.remove::<(LandingJob, Par)>().insert(verdict);
        judged.insert_if(HatchSealed, || ending != Ending::Landed);
    }
}
