//! What all actors share. An actor is an entity that moves in the simulation, such as a lander.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::tick::TickSystems;
use crate::{flight::Motion, raid::aiming::Target};

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, record_motion.in_set(TickSystems::Record));
}

/// Marks the one actor that the camera, the HUD, sound and input follow.
#[derive(Component)]
pub struct Player;

/// Marks the player's lander, whether or not they are aboard.
#[derive(Component)]
pub struct PlayerLander;

/// The ball round a lander's or a drone's centre that bolts hit.
#[derive(Component)]
pub struct Hitbox {
    pub radius: f32,
}

impl Hitbox {
    pub fn target(&self, motion: &ActorMotion) -> Target {
        let Motion { position: centre, velocity, .. } = motion.current;
        Target { centre, velocity, radius: self.radius }
    }
}

/// An actor's motion at the last two ticks. Every actor has one.
#[derive(Component)]
pub struct ActorMotion {
    pub previous: Motion,
    pub current: Motion,
}

impl ActorMotion {
    pub fn new(start: Motion) -> Self {
        Self { previous: start, current: start }
    }

    /// Ends a tick at `next`.
    pub(super) fn advance(&mut self, next: Motion) {
        (self.previous, self.current) = (self.current, next);
    }

    /// The pose `fraction` of the way through the last tick, for drawing between ticks.
    pub fn interpolate(&self, fraction: f32) -> Motion {
        Motion {
            position: self.previous.position.lerp(self.current.position, fraction),
            rotation: self.previous.rotation.slerp(self.current.rotation, fraction),
            ..self.current
        }
    }
}

/// For actors with rigid bodies. The others are advanced by whatever moves them.
pub fn record_motion(mut actors: Query<(&mut ActorMotion, &Transform, &Velocity)>) {
    for (mut motion, transform, velocity) in &mut actors {
        motion.advance(Motion {
            position: transform.translation,
            rotation: transform.rotation,
            velocity: velocity.linear,
            spin: velocity.angular,
        });
    }
}

/// A piece of a wreck may already have gone with its lander.
pub fn despawn_actors(mut commands: Commands, actors: Query<Entity, With<ActorMotion>>) {
    actors.iter().for_each(|actor| commands.entity(actor).try_despawn());
}
