//! What passes between the astronaut and the drones: bolts, and the events that show a fight.

mod bolts;

use bevy::prelude::*;

pub use bolts::{Bolt, DroneHit};

use super::tick::TickSystems;
use crate::raid::DroneKind;

pub fn plugin(app: &mut App) {
    app.add_message::<FightEvent>().add_message::<DroneHit>();
    use FightSystems::*;
    let order = (DronesAct, ToolsFire, BoltsFly, DronesSuffer, SuitsSuffer).chain();
    app.configure_sets(FixedUpdate, order.in_set(TickSystems::Fight));
    app.add_systems(FixedUpdate, bolts::fly_bolts.in_set(BoltsFly));
}

/// The parts of `TickSystems::Fight`, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum FightSystems {
    DronesAct,
    ToolsFire,
    BoltsFly,
    DronesSuffer,
    SuitsSuffer,
}

/// Written for each thing in a fight that can be seen or heard.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct FightEvent {
    pub at: Vec3,
    pub kind: FightEventKind,
}

/// What a [`FightEvent`] tells of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FightEventKind {
    ToolFired,
    Overheated,
    /// A drone has begun to search.
    Suspicious,
    /// A drone has begun to hunt, by its own sight.
    Sighting,
    /// A drone is about to attack.
    WindUp(DroneKind),
    DroneFired,
    /// A bolt has hit a voxel, on the face with this outward normal.
    GroundHit(Vec3),
    HullHit,
    DroneHit,
    /// A warden's shield has stopped a bolt.
    Deflected,
    Destroyed(DroneKind),
    RelicTaken,
}

impl FightEventKind {
    pub fn at(self, at: Vec3) -> FightEvent {
        FightEvent { at, kind: self }
    }
}
