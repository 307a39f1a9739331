//! What a lander is made of, and so what the rest of the game can read on it.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use crate::{
    flight::{Controls, Situation, Sling, Tank, boundary::Boundary, damage::Damage, legs::Support},
    jobs::Spot,
    worldgen::{self, Site},
};

/// A spot that has moved no farther than this, in m, is still the same one.
const SAME_SPOT: f32 = 5.0;

/// Marks a lander.
#[derive(Component)]
#[require(Legs, EdgeWarning, InLeaves, FreeFlight)]
pub struct Lander {
    /// The site that it is making for, as an index into the world's sites.
    pub target: usize,
    /// Where its job would have it go first, if anywhere.
    pub spot: Option<Spot>,
    /// Which of the spots that its job offers the player has chosen, as an index that wraps.
    pub choice: usize,
    /// What its job makes [`Situation::ceiling`].
    pub(in crate::game::sim) ceiling: Option<f32>,
    /// Whether it has yet to turn and face its destination.
    pub(super) is_turning: bool,
}

impl Lander {
    pub(in crate::game::sim) fn making_for(target: usize) -> Self {
        Self { target, spot: None, choice: 0, ceiling: None, is_turning: true }
    }

    /// Makes for this spot or, with none, for its site. It turns to face one that is new.
    pub(in crate::game::sim) fn make_for(&mut self, spot: Option<Spot>) {
        self.is_turning |= match (self.spot, spot) {
            (Some(old), Some(new)) => old.position.distance(new.position) > SAME_SPOT,
            (old, new) => old != new,
        };
        self.spot = spot;
    }

    /// Where it is making for.
    pub fn destination(&self, world: &worldgen::World) -> Site {
        self.spot.map_or(world.sites[self.target], |spot| spot.as_site(world))
    }
}

/// Who writes a lander's [`LanderControls`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub enum Pilot {
    /// Something outside the simulation: the player's input, a bot or a test.
    #[default]
    External,
    Autopilot,
}

/// The only way to steer. The keyboard, a gamepad, the autopilot and tests all write this.
#[derive(Component, Deref, DerefMut)]
pub struct LanderControls(pub Controls);

/// What the pilot knows at this tick.
#[derive(Component, Deref)]
pub struct Instruments(pub Situation);

/// The sprung legs, and what the ground does to the lander through them.
#[derive(Component, Default, Deref)]
pub struct Legs {
    #[deref]
    pub support: Support,
    /// For each pad, whether it met the ground on this tick.
    pub just_touched: [bool; 4],
}

/// How the lander stands with the edge of the world.
#[derive(Component, Default)]
pub struct EdgeWarning(pub Boundary);

/// The main engine, the attitude thrusters and their tank.
#[derive(Component)]
pub struct Engine {
    pub tank: Tank,
    /// The share of full thrust being given.
    pub output: f32,
    /// The angular acceleration from the attitude thrusters, in rad/s².
    pub spin_up: Vec3,
}

/// On a lander with a load on its rope: how that bears on its flying.
#[derive(Component)]
pub struct Slung {
    pub sling: Sling,
    /// From the load's underside down to the ground, in m.
    pub clearance: f32,
}

/// The share of the lander that is among leaves, from 0 to 1.
#[derive(Component, Default)]
pub struct InLeaves(pub f32);

/// The harm that a lander has come to.
#[derive(Component, Deref, DerefMut)]
pub struct LanderDamage(pub Damage);

/// What has put a lander out of action for good. One that can still fly has none.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Wreck {
    BrokenUp,
    Burned,
    Flooded,
    /// It lies on its side, in one piece.
    Toppled,
}

impl Wreck {
    /// Whether its fuel has gone up, and thrown it apart.
    pub fn is_blown_up(self) -> bool {
        matches!(self, Self::BrokenUp | Self::Burned)
    }
}

/// How the lander would end this tick if it struck nothing.
#[derive(Component, Default)]
pub(in crate::game::sim) struct FreeFlight {
    pub velocity: Velocity,
    /// The most kinetic energy that it can have on the way, in J/kg.
    pub most_energy: f32,
}
