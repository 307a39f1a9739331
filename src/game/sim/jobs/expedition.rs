//! An expedition: one world after another, with the fuel and the points carried over.

use bevy::prelude::*;

use super::land::Verdict;
use crate::{
    Recipe,
    flight::{Difficulty, expedition::Expedition, touchdown::Outcome},
    game::sim::{
        actor::Player,
        lander::{Engine, FlightRecord},
        phase::{Phase, PlanetPhase},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Menu), end_expedition);
    app.add_systems(
        OnEnter(PlanetPhase::Debrief),
        book_landing.run_if(resource_exists::<ActiveExpedition>),
    );
}

/// The expedition under way.
#[derive(Resource, Deref)]
pub struct ActiveExpedition {
    #[deref]
    expedition: Expedition,
    pub worlds: Vec<Recipe>,
    /// The points that the latest landing earned.
    pub earned: u32,
    pub is_wrecked: bool,
    pub had_autopilot: bool,
}

impl ActiveExpedition {
    pub(in crate::game::sim) fn new(worlds: Vec<Recipe>, difficulty: Difficulty) -> Self {
        let expedition = Expedition::new(difficulty);
        Self { expedition, worlds, earned: 0, is_wrecked: false, had_autopilot: false }
    }

    pub fn next_world(&self) -> Option<&Recipe> {
        self.worlds.get(self.leg + 1).filter(|_| !self.is_wrecked)
    }

    pub fn can_lift_off(&self) -> bool {
        !self.is_wrecked && self.tank.left > 0.0
    }

    /// Moves on to the next world, if there is one, and returns it.
    pub(in crate::game::sim) fn fly_on(&mut self) -> Option<Recipe> {
        let next = self.next_world()?.clone();
        self.expedition.fly_on();
        Some(next)
    }
}

fn end_expedition(mut commands: Commands) {
    commands.remove_resource::<ActiveExpedition>();
}

fn book_landing(
    mut active: ResMut<ActiveExpedition>,
    player: Single<(&Verdict, &Engine, &FlightRecord), With<Player>>,
) {
    let (verdict, engine, record) = *player;
    active.is_wrecked = verdict.outcome != Outcome::Landed;
    active.had_autopilot |= record.had_autopilot;
    let is_at_site = !active.is_wrecked && verdict.miss_m < verdict.site_kind.yard_radius();
    let site = is_at_site.then_some((verdict.site, verdict.site_kind));
    active.earned = active.expedition.land(engine.tank, site, verdict.score);
}
