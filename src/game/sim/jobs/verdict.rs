//! How a job went, whichever job it was.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    flight::{
        ending::{Ending, Outcome},
        score::Score,
    },
    game::sim::{
        GeneratedWorld,
        actor::ActorMotion,
        astronaut::{Astronaut, Dead},
        lander::{Engine, FlightRecord, Lander, LanderDamage, Wreck},
    },
    worldgen::SiteKind,
};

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
    /// The nearest site or the one that was raided, and the distance from its centre.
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
    /// What a landing's score is made of.
    #[serde(skip)]
    pub score_parts: Score,
}

/// What a verdict is drawn from, of a lander.
#[derive(QueryData)]
pub struct Judged {
    pub entity: Entity,
    pub record: &'static FlightRecord,
    pub motion: &'static ActorMotion,
    lander: &'static Lander,
    engine: &'static Engine,
    damage: &'static LanderDamage,
    pub is_wrecked: Has<Wreck>,
}

impl Verdict {
    /// With no score. A job that was done fills that in.
    pub(super) fn new(world: &GeneratedWorld, lander: &JudgedItem, ending: Ending) -> Self {
        let (record, here) = (lander.record, lander.motion.current.position.xz());
        let earlier = record.last_landing.filter(|_| ending == Ending::Escaped);
        let contact = record.contact.or(earlier).unwrap_or(lander.motion.previous);
        let miss = |site: &usize| world.sites[*site].centre().distance(here);
        let nearest = (0..world.sites.len()).min_by(|a, b| miss(a).total_cmp(&miss(b)));
        let site = nearest.filter(|_| ending != Ending::Escaped).unwrap_or(lander.lander.target);
        let has_run_dry = lander.engine.tank.left <= 0.0 && !matches!(ending, Ending::Died(_));
        let advice = ending.advice().unwrap_or_default();
        Self {
            outcome: ending.outcome(),
            reason: ending.to_string(),
            advice: if has_run_dry { "The tank ran dry: come down sooner." } else { advice },
            vertical_speed: contact.velocity.y.abs(),
            horizontal_speed: contact.horizontal_speed(),
            site,
            site_kind: world.sites[site].kind,
            miss_m: miss(&site),
            delta_v: record.departure.tank.left - lander.engine.tank.left,
            par: None,
            damage: if lander.is_wrecked { 1.0 } else { lander.damage.total() },
            seconds: record.seconds,
            score: 0,
            grade: 'F',
            score_parts: default(),
        }
    }

    /// Whether it ended in the yard of its nearest site.
    pub fn is_at_site(&self) -> bool {
        self.miss_m < self.site_kind.yard_radius()
    }

    /// Whether it counts as a failure. A lander can be wrecked after its job was done.
    pub fn is_failure(&self, is_wrecked: bool) -> bool {
        is_wrecked || !self.outcome.is_success()
    }
}

/// An astronaut's death ends any job, and takes the place of an earlier verdict.
pub(super) fn judge_deaths(
    mut commands: Commands,
    dead: Query<(&Astronaut, &Dead), Added<Dead>>,
    landers: Query<Judged>,
    world: Res<GeneratedWorld>,
) -> Result {
    for (astronaut, &Dead(injury)) in &dead {
        let verdict = Verdict::new(&world, &landers.get(astronaut.lander)?, Ending::Died(injury));
        commands.entity(astronaut.lander).insert(verdict);
    }
    Ok(())
}
