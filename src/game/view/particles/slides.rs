//! Dust over ground that is sliding. One emitter visits another running place on each frame.

use bevy::prelude::*;

use super::{
    Emitter,
    effect::{Effect, EmitterFactory},
    sprites::Sprite,
};
use crate::game::{
    sim::SandSimulation,
    view::{
        ViewSystems,
        shading::{ActiveLook, linear},
    },
};

const DUST: Effect = Effect {
    name: "Slide dust",
    lifetime: 2.4,
    spread: Vec3::new(3.0, 0.3, 3.0),
    scatter: Vec3::new(1.5, 0.8, 1.5),
    drag: 0.6,
    colors: &[
        (0.0, [1.0, 1.0, 1.0, 0.0]),
        (0.2, [1.0, 1.0, 1.0, 0.3]),
        (1.0, [1.0, 1.0, 1.0, 0.0]),
    ],
    sizes: [1.5, 6.5],
    sprite: Sprite::Puff,
    ..Effect::DEFAULT
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_dust)
        .add_systems(Update, visit_slides.in_set(ViewSystems::Stream));
}

/// Marks the one emitter.
#[derive(Component)]
struct SlideDust;

fn spawn_dust(mut commands: Commands, mut factory: EmitterFactory) {
    commands.spawn((SlideDust, factory.emitter(&DUST)));
}

fn visit_slides(
    dust: Single<(&mut Emitter, &mut Transform), With<SlideDust>>,
    sand: Option<Res<SandSimulation>>,
    look: Res<ActiveLook>,
    mut turn: Local<usize>,
) {
    let (mut emitter, mut place) = dust.into_inner();
    // A large prime stride spreads the visits over the slide.
    *turn = turn.wrapping_add(7919);
    emitter.rate = 0.0;
    if let Some(sand) = sand
        && let Some(pick) = turn.checked_rem(sand.running.len())
    {
        let running = &sand.running[pick];
        place.translation = running.place + Vec3::Y;
        emitter.rate = look.exhaust.dust * (0.25 * sand.moving as f32).min(110.0);
        let ground = linear(running.kind.color(&look));
        // Paler than the ground, or it would not show against it, but of the same hue.
        let lit = 2.0 * ground.powf(0.85) * look.daylight();
        emitter.tint = lit / (lit.max_element() / 0.9).max(1.0);
        emitter.velocity = Vec3::Y;
    }
}
