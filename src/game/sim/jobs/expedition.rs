//! An expedition: one world after another, with the fuel, the damage and the points carried over.

use bevy::prelude::*;

use super::verdict::Verdict;
use crate::{
    Recipe, SiteKind,
    flight::{ending::Outcome, expedition::Expedition},
    game::sim::{
        actor::Player,
        lander::{Engine, FlightRecord, LanderDamage, Wreckage},
        phase::Phase,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Phase::Menu), end_expedition);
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
    /// The site that the latest verdict lost, if it was a crash there.
    forfeited: Option<usize>,
}

impl ActiveExpedition {
    pub(in crate::game::sim) fn new(worlds: Vec<Recipe>) -> Self {
        Self { expedition: default(), worlds, earned: 0, is_practice: false, forfeited: None }
    }

    pub fn next_world(&self) -> Option<&Recipe> {
        self.worlds.get(self.leg + 1)
    }

    /// Takes back what a failure cost, at the price of the logbook.
    pub(in crate::game::sim) fn forgive(&mut self) {
        self.is_practice = true;
        let forfeited = self.forfeited.take();
        self.expedition.claimed.retain(|&site| Some(site) != forfeited);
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

pub(super) fn book_landing(
    mut commands: Commands,
    mut active: ResMut<ActiveExpedition>,
    player: Single<(Entity, &Verdict, &FlightRecord), JustJudged>,
    mut refits: Query<(&mut Engine, &mut LanderDamage)>,
) -> Result {
    let (lander, verdict, record) = *player;
    active.is_practice |= record.had_autopilot || record.was_rewound;
    (active.earned, active.forfeited) = (0, None);
    if !verdict.is_at_site() {
        return Ok(());
    }
    // A crash claims the site too, for nothing, or a hop on the spot would undo it.
    let is_lost = verdict.outcome != Outcome::Landed && !active.claimed.contains(&verdict.site);
    active.forfeited = is_lost.then_some(verdict.site);
    active.earned = active.expedition.claim(verdict.site, verdict.site_kind, verdict.score);
    if verdict.outcome == Outcome::Landed && verdict.site_kind == SiteKind::Camp {
        let (mut engine, mut damage) = refits.get_mut(lander)?;
        (engine.tank.left, damage.0) = (engine.tank.full, default());
        commands.entity(lander).despawn_related::<Wreckage>();
    }
    Ok(())
}
