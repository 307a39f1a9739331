//! What a drone is made of, and so what the rest of the game can read on one.

use bevy::prelude::*;

use crate::{
    flight::Motion,
    game::sim::{
        actor::{ActorMotion, Hitbox},
        phase::Phase,
    },
    raid::{DroneKind, awareness::Awareness, garrison::Post, roaming::Route},
};

/// Marks a drone.
#[derive(Component)]
#[require(DroneAwareness, Attack)]
pub struct Drone {
    pub kind: DroneKind,
    /// The hits that it can still take.
    pub health: f32,
}

/// What a drone knows of the player.
#[derive(Component, Default, Deref, DerefMut)]
pub struct DroneAwareness(pub Awareness);

/// How near a drone is to its next attack.
#[derive(Component, Default)]
pub struct Attack {
    /// While it winds up: from 0 to 1, at which it fires or explodes.
    pub charge: Option<f32>,
    /// Until it can wind up again, in s.
    pub(super) cooldown: f32,
}

/// Where a drone is over the ground, and where it is going.
#[derive(Component)]
pub struct Roaming {
    pub(super) feet: Vec3,
    /// The height of its centre, which follows its feet smoothly.
    pub(super) height: f32,
    /// The unit vector along which it looks.
    pub(super) facing: Vec3,
    /// Its post's two points, with the one that it is making for last.
    pub(super) beat: [Vec3; 2],
    pub(super) route: Route,
    /// How long ago that was asked for, in s.
    pub(super) route_age: f32,
    /// Counts seconds, from a start of its own, so that drones do not sway in step.
    pub(super) clock: f32,
}

impl Roaming {
    pub(super) fn motion(&self, velocity: Vec3) -> Motion {
        let rotation = Transform::IDENTITY.looking_to(self.facing, Vec3::Y).rotation;
        Motion { position: self.feet.with_y(self.height), rotation, velocity, spin: Vec3::ZERO }
    }

    /// Whether it is still coming down from the sky.
    pub fn is_descending(&self, kind: DroneKind) -> bool {
        self.height > self.feet.y + kind.spec().hover + 3.0
    }
}

/// A drone at `post`, or on its way down from `drop` m above it.
pub fn drone(Post { kind, beat }: Post, drop: f32) -> impl Bundle {
    let (spec, feet) = (kind.spec(), beat[0]);
    let roaming = Roaming {
        feet,
        height: feet.y + spec.hover + drop,
        facing: (beat[1] - feet).with_y(0.0).normalize_or(Vec3::X),
        beat,
        route: default(),
        route_age: 0.0,
        clock: (feet.x + 0.37 * feet.z).rem_euclid(10.0),
    };
    (
        (Name::new(format!("{kind:?}")), Drone { kind, health: spec.health }),
        (ActorMotion::new(roaming.motion(Vec3::ZERO)), roaming, Hitbox { radius: spec.radius }),
        DespawnOnExit(Phase::OnPlanet),
    )
}
