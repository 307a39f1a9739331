//! How a job went, whichever job it was.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    flight::{
        Controls, Motion,
        ending::{Ending, Outcome},
        score::ScoreCard,
    },
    game::sim::{
        GeneratedWorld,
        actor::{ActorMotion, Player},
        astronaut::{Astronaut, Dead},
        lander::{Engine, FlightRecord, Lander, LanderControls, LanderDamage, Wreck},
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
    /// What the score is made of, for a job that was done.
    #[serde(skip)]
    pub card: Option<ScoreCard>,
    /// Whether it stands for good. Otherwise the lander may fly on, and be judged again.
    #[serde(skip)]
    pub is_final: bool,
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

impl JudgedItem<'_, '_> {
    /// How it touched down, if it now stands after a safe landing.
    pub fn landing(&self) -> Option<Motion> {
        let has_landed = self.record.has_landed && !self.is_wrecked;
        has_landed.then(|| self.record.contact.unwrap_or(self.motion.previous))
    }
}

impl Verdict {
    /// With no score. A job that was done adds its card.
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
            card: None,
            is_final: ending.outcome().is_final(),
        }
    }

    pub(super) fn with_card(self, card: ScoreCard) -> Self {
        Self {
            score: card.total(),
            grade: card.grade(),
            advice: card.advice(),
            card: Some(card),
            ..self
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

/// After a final verdict the lander stands or hovers at no cost, as a departure climbs at none.
pub(super) fn hold_still(
    lander: Single<(&Verdict, &FlightRecord, &mut LanderControls, &mut Engine), With<Player>>,
) {
    let (verdict, record, mut controls, mut engine) = lander.into_inner();
    if verdict.is_final {
        let fuel = (record.departure.tank.left - verdict.delta_v).max(1.0);
        (controls.0, engine.tank.left) = (Controls::default(), fuel);
    }
}
