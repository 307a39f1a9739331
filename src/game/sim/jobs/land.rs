//! The job `land`: set down anywhere, as softly and as near a site as you can. It ends the first
//! time that the lander comes to rest.

use bevy::prelude::*;

use crate::{
    flight::{Motion, Tank, score::Score, touchdown::Outcome},
    game::sim::{
        GeneratedWorld,
        actor::{ActorMotion, Player},
        ground::restore_ground,
        lander::{CameToRest, Engine, FlightPlan, FlightRecord, ShutDown, Start, spawn_lander},
        phase::Phase,
        tick::TickSystems,
    },
    worldgen::{self, SiteKind},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::OnPlanet), start_attempt);
    app.add_systems(FixedUpdate, give_verdicts.in_set(TickSystems::Score));
}

/// On a lander that has yet to finish this job.
#[derive(Component)]
pub struct LandingJob {
    /// It fails after this many seconds.
    pub time_limit: Option<f32>,
}

/// On a lander that has finished its job: how that went.
#[derive(Component, Clone, Debug, PartialEq, serde::Serialize)]
#[require(ShutDown)]
pub struct Verdict {
    pub outcome: Outcome,
    pub reason: String,
    /// The speeds at first contact, in m/s.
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

impl Verdict {
    fn new(
        world: &worldgen::World,
        record: &FlightRecord,
        motion: Motion,
        tank: Tank,
        (outcome, reason): (Outcome, String),
    ) -> Self {
        let contact = record.contact.unwrap_or(motion);
        let misses = world.sites.iter().map(|site| site.centre().distance(motion.position.xz()));
        let (site, miss_m) =
            misses.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let score_parts = match outcome {
            Outcome::Landed => Score::new(&contact, record.difficulty.limits(), miss_m, tank),
            _ => Score::default(),
        };
        Self {
            outcome,
            reason,
            vertical_speed: contact.velocity.y.abs(),
            horizontal_speed: contact.horizontal_speed(),
            site,
            site_kind: world.sites[site].kind,
            miss_m,
            delta_v: record.departure.tank.left - tank.left,
            seconds: record.seconds,
            score: score_parts.total(),
            score_parts,
        }
    }
}

/// Spawns the player's lander, for as long as the current phase lasts.
pub fn start_attempt(
    mut commands: Commands,
    world: Res<GeneratedWorld>,
    plan: Res<FlightPlan>,
    phase: Res<State<Phase>>,
) {
    // A lander that lifts off again stands on the ground as it left it.
    if !matches!(plan.start, Start::Standing(_)) {
        commands.run_system_cached(restore_ground);
    }
    let job = LandingJob { time_limit: plan.time_limit };
    spawn_lander(&mut commands, &world, &plan).insert((Player, job, DespawnOnExit(*phase.get())));
}

fn give_verdicts(
    mut commands: Commands,
    landers: Query<(Entity, &LandingJob, &FlightRecord, &ActorMotion, &Engine)>,
    mut rests: MessageReader<CameToRest>,
    world: Res<GeneratedWorld>,
) {
    let rests: Vec<_> = rests.read().collect();
    for (lander, job, record, motion, engine) in &landers {
        let ending = match (rests.iter().find(|rest| rest.lander == lander), job.time_limit) {
            (Some(rest), _) => (rest.outcome, rest.reason.clone()),
            (None, Some(limit)) if record.seconds >= limit => {
                (Outcome::Timeout, format!("still not down after {limit} s"))
            }
            (None, _) => continue,
        };
        let verdict = Verdict::new(&world, record, motion.current, engine.tank, ending);
        commands.entity(lander).remove::<LandingJob>().insert(verdict);
    }
}
