//! An expedition: one world after another, with the fuel, the damage and the points carried over.

use bevy::prelude::*;

use super::land::{Verdict, give_verdicts};
use crate::{
    Recipe, SiteKind,
    flight::{ending::Outcome, expedition::Expedition},
    game::sim::{
        actor::Player,
        lander::{Engine, FlightRecord, LanderDamage},
        phase::Phase,
        tick::TickSystems,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Menu), end_expedition);
    let book = book_landing.after(give_verdicts).run_if(resource_exists::<ActiveExpedition>);
    app.add_systems(FixedUpdate, book.in_set(TickSystems::Score));
}

/// The expedition under way.
#[derive(Resource, Deref)]
pub struct ActiveExpedition {
    #[deref]
    expedition: Expedition,
    pub worlds: Vec<Recipe>,
    /// The points that the latest landing earned.
    pub earned: u32,
    /// Whether the autopilot or a rewind has helped, which keeps it out of the logbook.
    pub is_practice: bool,
}

impl ActiveExpedition {
    pub(in crate::game::sim) fn new(worlds: Vec<Recipe>) -> Self {
        Self { expedition: default(), worlds, earned: 0, is_practice: false }
    }

    pub fn next_world(&self) -> Option<&Recipe> {
        self.worlds.get(self.leg + 1)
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

/// A filter for the player's lander, on the tick that it gets a verdict.
type JustJudged = (With<Player>, Added<Verdict>);

fn book_landing(
    mut active: ResMut<ActiveExpedition>,
    player: Single<(&Verdict, &FlightRecord, &mut Engine, &mut LanderDamage), JustJudged>,
) {
    let (verdict, record, mut engine, mut damage) = player.into_inner();
    active.is_practice |= record.had_autopilot || record.was_rewound;
    active.earned = 0;
    if verdict.outcome == Outcome::Landed && verdict.is_at_site() {
        active.earned = active.expedition.claim(verdict.site, verdict.site_kind, verdict.score);
        if verdict.site_kind == SiteKind::Camp {
            (engine.tank.left, damage.0) = (engine.tank.full, default());
        }
    }
}
