//! What all actors share. An actor is an entity with a rigid body, such as a lander.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::tick::TickSystems;
use crate::flight::Motion;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, record_motion.in_set(TickSystems::Record));
}

/// Marks the one actor that the camera, the HUD, sound and input follow.
#[derive(Component)]
pub struct Player;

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

    /// The pose `fraction` of the way through the last tick, for drawing between ticks.
    pub fn interpolate(&self, fraction: f32) -> Motion {
        Motion {
            position: self.previous.position.lerp(self.current.position, fraction),
            rotation: self.previous.rotation.slerp(self.current.rotation, fraction),
            ..self.current
        }
    }
}

pub fn record_motion(mut actors: Query<(&mut ActorMotion, &Transform, &Velocity)>) {
    for (mut motion, transform, velocity) in &mut actors {
        motion.previous = motion.current;
        motion.current = Motion {
            position: transform.translation,
            rotation: transform.rotation,
            velocity: velocity.linear,
            spin: velocity.angular,
        };
    }
}

/// A piece of a wreck may already have gone with its lander.
pub fn despawn_actors(mut commands: Commands, actors: Query<Entity, With<ActorMotion>>) {
    actors.iter().for_each(|actor| commands.entity(actor).try_despawn());
}
