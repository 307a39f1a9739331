//! Keeps each model where its actor is, between the simulation's last two ticks.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::game::{
    sim::{ActorMotion, Paused},
    view::ViewSystems,
};

pub fn plugin(app: &mut App) {
    use ModelSystems::*;
    app.configure_sets(Update, (Spawn, Follow, Animate).chain().in_set(ViewSystems::Pose));
    app.add_systems(Update, follow_actors.in_set(Follow));
}

/// The order of the work on models. The camera comes after it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum ModelSystems {
    /// New actors get their models.
    Spawn,
    Follow,
    /// Whatever else a model shows of its actor is read.
    Animate,
}

/// On a model: the actor that it follows, and is despawned with.
#[derive(Component)]
pub struct ModelOf(pub Entity);

/// Marks a model that only loses its [`ModelOf`] when its actor goes, and can be given another.
#[derive(Component, Default)]
pub struct Reusable;

/// How far through the simulation's last tick this frame is drawn.
#[derive(SystemParam)]
pub struct TickFraction<'w> {
    fixed: Res<'w, Time<Fixed>>,
    paused: Res<'w, Paused>,
}

impl TickFraction<'_> {
    pub fn get(&self) -> f32 {
        if self.paused.get() { 1.0 } else { self.fixed.overstep_fraction() }
    }

    /// Where an actor is drawn. Whatever is placed by an actor must go by this, or it will tremble
    /// on a screen that is faster than the ticks.
    pub fn position(&self, actor: &ActorMotion) -> Vec3 {
        actor.previous.position.lerp(actor.current.position, self.get())
    }
}

/// The time that passes for what is only drawn. It stands still in a pause, so that a picture can
/// be taken of any moment.
#[derive(SystemParam)]
pub struct GameTime<'w> {
    time: Res<'w, Time>,
    paused: Res<'w, Paused>,
}

impl GameTime<'_> {
    pub fn delta_secs(&self) -> f32 {
        if self.paused.get() { 0.0 } else { self.time.delta_secs() }
    }
}

fn follow_actors(
    mut commands: Commands,
    mut models: Query<(Entity, &ModelOf, &mut Transform, Has<Reusable>)>,
    actors: Query<&ActorMotion>,
    fraction: TickFraction,
) {
    for (model, &ModelOf(actor), mut transform, is_reusable) in &mut models {
        match actors.get(actor).map(|motion| motion.interpolate(fraction.get())) {
            Ok(pose) => {
                (transform.translation, transform.rotation) = (pose.position, pose.rotation)
            }
            Err(_) if is_reusable => _ = commands.entity(model).remove::<ModelOf>(),
            Err(_) => commands.entity(model).despawn(),
        }
    }
}
