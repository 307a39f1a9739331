//! What a lander is made of, and so what the rest of the game can read on it.

use bevy::prelude::*;

use crate::flight::{
    Controls, Difficulty, Motion, Situation, Tank, boundary::Boundary, legs::Support,
    touchdown::TouchdownJudge,
};

/// Marks a lander.
#[derive(Component)]
#[require(Legs, EdgeWarning)]
pub struct Lander {
    /// The site that it is making for, as an index into the world's sites.
    pub target: usize,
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

/// The record of one flight, and the limits that it is held to.
#[derive(Component, Deref)]
pub struct FlightRecord {
    #[deref]
    pub(super) judge: TouchdownJudge,
    /// Whether it has come to rest, and not moved since.
    pub(super) is_at_rest: bool,
    pub difficulty: Difficulty,
    pub departure: Situation,
    pub seconds: f32,
    /// Samples of the way down: the time, and the lander's motion then.
    pub descent: Vec<(f32, Motion)>,
    pub had_autopilot: bool,
}

/// Marks a lander whose flight is over: its engine is off, and its record is closed.
#[derive(Component, Default)]
pub struct ShutDown;

/// What put a lander out of action. A sound one has none.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(ShutDown)]
pub enum Damage {
    Crushed,
    Burned,
    Flooded,
}

/// The lander's colliders, which are its children.
#[derive(Component)]
pub(super) struct BodyParts {
    pub legs: Vec<Entity>,
    pub hull: Vec<Entity>,
}

/// The most kinetic energy that this tick's forces can leave the lander with, in J/kg.
#[derive(Component, Default)]
pub(super) struct EnergyBudget(pub f32);
