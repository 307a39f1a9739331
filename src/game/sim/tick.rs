//! The order of one fixed tick. No two systems in it may be in an ambiguous order, or the same
//! inputs could give different games; a test checks that.

use bevy::prelude::*;
use bevy_rapier3d::prelude::PhysicsSet;

use super::{GeneratedWorld, Ground, phase::Paused};

pub fn plugin(app: &mut App) {
    use TickSystems::*;
    let before_step = (BuildColliders, Sense, Steer, Disturb, Push, Hoist).chain();
    let after_step = (Record, Walk, Use, Fight, Judge, Strain, Score).chain();
    app.configure_sets(
        FixedUpdate,
        (
            before_step.run_if(is_simulating).before(PhysicsSet::SyncBackend),
            after_step.run_if(is_simulating).after(PhysicsSet::Writeback),
            MoveSand.after(Score),
        ),
    );
}

/// The parts of a tick, in order. Rapier steps between `Hoist` and `Record`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum TickSystems {
    /// Each actor gets solid ground for as far as it can move.
    BuildColliders,
    /// Actors read their surroundings.
    Sense,
    /// Pilots inside the simulation write their controls.
    Steer,
    /// Actors blast, press and dig the ground, by what they did in the last tick.
    Disturb,
    /// Controls become forces.
    Push,
    /// Winches hook, wind and let go, and air and water push on crates.
    Hoist,
    /// The result of the physics step is checked and kept.
    Record,
    /// Astronauts move, past colliders that the step has just brought up to date.
    Walk,
    /// The player climbs in or out, or picks something up.
    Use,
    /// Drones sense, move and attack, and bolts fly.
    Fight,
    /// Contacts become events and damage.
    Judge,
    /// Ropes and crates show what the step did to them.
    Strain,
    /// Jobs decide what those events mean.
    Score,
    /// Loose ground slides and falls.
    MoveSand,
}

/// A run condition: there is a world to move in, and no pause.
pub fn is_simulating(
    world: Option<Res<GeneratedWorld>>,
    ground: Option<Res<Ground>>,
    paused: Res<Paused>,
) -> bool {
    world.is_some() && ground.is_some() && !paused.get()
}
