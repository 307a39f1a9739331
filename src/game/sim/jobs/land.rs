//! The job `land`: set down anywhere, as softly and as near a site as you can. It ends when the
//! lander comes to rest, and begins anew if the lander lifts off again.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{par::Par, rewind::Rewind};
use crate::{
    flight::{
        Controls,
        ending::{Ending, Outcome},
        score::Score,
    },
    game::sim::{
        GeneratedWorld,
        actor::{ActorMotion, Player},
        ground::restore_ground,
        lander::{
            CameToRest, Engine, FlightPlan, FlightRecord, Instruments, Lander, LanderControls,
            LanderDamage, Sample, Start, Wreck, spawn_lander,
        },
        phase::Phase,
        tick::TickSystems,
    },
    worldgen::SiteKind,
};

/// A failure stands at least this long, even if the lander has bounced and flown on.
const SHOWN_SECONDS: f32 = 2.5;

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::OnPlanet), start_attempt);
    let systems = (begin_hops, start_pars, give_verdicts).chain();
    app.add_systems(FixedUpdate, systems.in_set(TickSystems::Score));
}

/// On a lander that has yet to finish this job.
#[derive(Component, Default)]
pub struct LandingJob {
    /// It fails after this many seconds.
    pub time_limit: Option<f32>,
}

/// On a lander that has finished its job: how that went.
#[derive(Component, Clone, Debug, PartialEq, serde::Serialize)]
pub struct Verdict {
    pub outcome: Outcome,
    pub reason: String,
    /// One line on what to do differently.
    pub advice: &'static str,
    /// The speeds at touchdown, in m/s.
    pub vertical_speed: f32,
    pub horizontal_speed: f32,
    /// The nearest site, and the distance from its centre.
    pub site: usize,
    pub site_kind: SiteKind,
    pub miss_m: f32,
    /// Fuel used, and what the autopilot takes for a flight that landed here; in m/s.
    pub delta_v: f32,
    pub par: Option<f32>,
    /// From 0 (sound) to 1 (wrecked).
    pub damage: f32,
    pub seconds: f32,
    pub score: u32,
    /// From A to D, or F for a failure.
    pub grade: char,
    #[serde(skip)]
    pub score_parts: Score,
}

/// What a verdict is drawn from, of a lander.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Candidate {
    entity: Entity,
    job: &'static LandingJob,
    record: &'static FlightRecord,
    motion: &'static ActorMotion,
    engine: &'static Engine,
    damage: &'static LanderDamage,
    is_wrecked: Has<Wreck>,
    par: &'static mut Par,
}

impl Verdict {
    fn new(world: &GeneratedWorld, lander: &mut CandidateItem, ending: Ending) -> Self {
        let (record, motion) = (lander.record, lander.motion.current);
        let contact = record.contact.unwrap_or(lander.motion.previous);
        let misses = world.sites.iter().map(|site| site.centre().distance(motion.position.xz()));
        let (site, miss_m) =
            misses.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let (has_landed, delta_v) =
            (ending == Ending::Landed, record.departure.tank.left - lander.engine.tank.left);
        let par = has_landed.then(|| lander.par.fuel_to(world, site)).flatten();
        let score_parts = match has_landed {
            true => Score::new(&contact, record.difficulty.limits(), miss_m, delta_v, par),
            false => Score::default(),
        };
        let advice = match ending.advice() {
            Some(_) if lander.engine.tank.left <= 0.0 => "The tank ran dry: come down sooner.",
            Some(advice) => advice,
            None => score_parts.advice(),
        };
        Self {
            outcome: ending.outcome(),
            reason: ending.to_string(),
            advice,
            vertical_speed: contact.velocity.y.abs(),
            horizontal_speed: contact.horizontal_speed(),
            site,
            site_kind: world.sites[site].kind,
            miss_m,
            delta_v,
            par,
            damage: if lander.is_wrecked { 1.0 } else { lander.damage.total() },
            seconds: record.seconds,
            score: score_parts.total(),
            grade: if has_landed { score_parts.grade() } else { 'F' },
            score_parts,
        }
    }

    /// Whether it ended in the yard of its nearest site.
    pub fn is_at_site(&self) -> bool {
        self.miss_m < self.site_kind.yard_radius()
    }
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
        tank: Some(rewind.moment.situation.tank),
        damage: rewind.moment.situation.damage,
        ..*plan
    });
    let mut lander = spawn_lander(&mut commands, &world, &plan);
    lander.insert((
        Player,
        LandingJob { time_limit: plan.time_limit },
        DespawnOnExit(*phase.get()),
    ));
    if let Some(rewind) = rewind {
        let Sample { situation, mode, .. } = rewind.moment;
        let controls = Controls { mode, ..Controls::level(situation.hover_throttle()) };
        lander.insert((rewind.record.clone(), LanderControls(controls)));
    }
}

/// A hop makes for the next site, unless the lander has yet to reach its own.
fn begin_hops(
    mut commands: Commands,
    mut landers: Query<(Entity, &mut Lander, &mut FlightRecord, &Instruments), Without<Wreck>>,
    judged: Query<(&Verdict, &Engine)>,
    world: Res<GeneratedWorld>,
) {
    for (entity, mut lander, mut record, now) in &mut landers {
        let Ok((verdict, engine)) = judged.get(entity) else { continue };
        let has_stood =
            verdict.outcome == Outcome::Landed || record.seconds > verdict.seconds + SHOWN_SECONDS;
        if !has_stood || record.is_down() || engine.output == 0.0 {
            continue;
        }
        let is_done = verdict.outcome == Outcome::Landed
            && verdict.site == lander.target
            && verdict.is_at_site();
        *lander = Lander::making_for((lander.target + usize::from(is_done)) % world.sites.len());
        *record = FlightRecord::new(record.difficulty, now.0);
        record.is_hop = true;
        commands.entity(entity).remove::<Verdict>().insert(LandingJob::default());
    }
}

fn start_pars(
    mut commands: Commands,
    landers: Query<(Entity, &Lander, &FlightRecord), Added<LandingJob>>,
    world: Res<GeneratedWorld>,
) {
    for (entity, lander, record) in &landers {
        commands.entity(entity).insert(Par::start(&world, record.departure, lander.target));
    }
}

pub(super) fn give_verdicts(
    mut commands: Commands,
    mut landers: Query<Candidate>,
    mut rests: MessageReader<CameToRest>,
    world: Res<GeneratedWorld>,
) {
    let rests: Vec<_> = rests.read().collect();
    for mut lander in &mut landers {
        let rest = rests.iter().find(|rest| rest.lander == lander.entity);
        let ending = match (rest, lander.job.time_limit) {
            (Some(rest), _) => rest.ending,
            (None, Some(limit)) if lander.record.seconds >= limit => Ending::OutOfTime(limit),
            (None, _) => continue,
        };
        let verdict = Verdict::new(&world, &mut lander, ending);
        commands.entity(lander.entity).remove::<(LandingJob, Par)>().insert(verdict);
    }
}
