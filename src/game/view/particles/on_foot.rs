//! Particles on foot: the jetpack's smoke, the dust or spray that boots kick up, sparks and fire.

use bevy::prelude::*;

use super::{
    Emitter,
    coloring::Coloring,
    effect::{Effect, EmitterFactory},
    sprites::Sprite,
};
use crate::{
    game::{
        sim::{Astronaut, FightEvent, FightEventKind, Ground},
        view::{
            ViewSystems,
            actors::{AstronautModel, Footfall},
            effects::softness,
            shading::{ActiveLook, linear},
        },
    },
    raid::DroneKind,
};

/// Hanabi compiles an effect only once it is shown, so these are for this long after climbing out.
const WARM_UP_SECONDS: f32 = 1.0;
/// An emitter has one place in a frame, so there are this many for bursts that come together.
const BURST_EMITTERS: usize = 2;
/// The jetpack's smoke starts here, on the body.
const EXHAUST: Vec3 = Vec3::new(0.0, -0.6, 0.35);

const PUFF: &[(f32, [f32; 4])] =
    &[(0.0, [1.0, 1.0, 1.0, 0.0]), (0.12, [1.0, 1.0, 1.0, 0.4]), (1.0, [1.0, 1.0, 1.0, 0.0])];

const JET_SMOKE: Effect = Effect {
    name: "Jetpack smoke",
    capacity: 128,
    lifetime: 0.9,
    spread: Vec3::new(0.2, 0.15, 0.2),
    scatter: Vec3::splat(0.9),
    drag: 3.0,
    colors: PUFF,
    coloring: Coloring::Lit,
    sizes: [0.2, 0.9],
    sprite: Sprite::Puff,
    ..Effect::DEFAULT
};

const DUST: Effect = Effect {
    name: "Boot dust",
    spread: Vec3::new(0.15, 0.03, 0.15),
    scatter: Vec3::new(2.2, 0.5, 2.2),
    sizes: [0.25, 0.9],
    ..JET_SMOKE
};

const SPARKS: Effect = Effect {
    name: "Bolt sparks",
    capacity: 256,
    lifetime: 0.5,
    scatter: Vec3::splat(9.0),
    acceleration: Vec3::new(0.0, -12.0, 0.0),
    drag: 1.5,
    colors: &[
        (0.0, [5.0, 3.4, 1.4, 1.0]),
        (0.6, [2.5, 0.7, 0.08, 1.0]),
        (1.0, [1.0, 0.1, 0.0, 0.0]),
    ],
    sizes: [0.07, 0.03],
    stretch: 5.0,
    ..Effect::DEFAULT
};

const FIRE: Effect = Effect {
    name: "Drone fire",
    capacity: 128,
    lifetime: 1.4,
    spread: Vec3::splat(0.3),
    scatter: Vec3::splat(9.0),
    acceleration: Vec3::new(0.0, 5.0, 0.0),
    drag: 4.5,
    colors: &[
        (0.0, [5.0, 3.2, 1.2, 0.9]),
        (0.12, [2.6, 0.8, 0.1, 0.85]),
        (0.35, [0.12, 0.05, 0.03, 0.6]),
        (1.0, [0.05, 0.05, 0.05, 0.0]),
    ],
    sizes: [0.9, 2.4],
    sprite: Sprite::Puff,
    ..Effect::DEFAULT
};

pub fn plugin(app: &mut App) {
    super::add_shared_parts(app);
    let systems = (warm_up, feed_jetpack, kick_up_dust, show_hits);
    app.add_systems(Startup, spawn_emitters)
        .add_systems(Update, systems.in_set(ViewSystems::Stream));
}

/// Which of these emitters it is.
#[derive(Component, Clone, Copy, PartialEq)]
enum FootEmitter {
    JetSmoke,
    Dust,
    Sparks,
    Fire,
}

/// All of them, to be placed and fed.
type FootEmitters<'w, 's> =
    Query<'w, 's, (&'static FootEmitter, &'static mut Emitter, &'static mut Transform)>;

fn spawn_emitters(mut commands: Commands, mut factory: EmitterFactory) {
    for (kind, effect, count) in [
        (FootEmitter::JetSmoke, &JET_SMOKE, 1),
        (FootEmitter::Dust, &DUST, 1),
        (FootEmitter::Sparks, &SPARKS, BURST_EMITTERS),
        (FootEmitter::Fire, &FIRE, BURST_EMITTERS),
    ] {
        (0..count).for_each(|_| _ = commands.spawn((kind, factory.emitter(effect))));
    }
}

fn warm_up(mut emitters: FootEmitters, _climbed_out: Single<(), Added<Astronaut>>) {
    emitters.iter_mut().for_each(|(_, mut emitter, _)| emitter.busy_for = WARM_UP_SECONDS);
}

/// Throws `count` particles from an emitter of this kind that is still free on this frame.
fn burst(
    emitters: &mut FootEmitters,
    wanted: FootEmitter,
    at: Vec3,
    count: f32,
    velocity: Vec3,
    tint: Vec3,
) {
    let free =
        emitters.iter_mut().find(|(kind, emitter, _)| **kind == wanted && emitter.owed < 1.0);
    if let Some((_, mut emitter, mut place)) = free {
        (place.translation, emitter.owed, emitter.velocity, emitter.tint) =
            (at, count, velocity, tint);
    }
}

fn feed_jetpack(
    mut emitters: FootEmitters,
    model: Single<(&AstronautModel, &Transform), Without<FootEmitter>>,
) {
    let (model, body) = *model;
    for (_, mut emitter, mut place) in
        emitters.iter_mut().filter(|it| *it.0 == FootEmitter::JetSmoke)
    {
        (emitter.rate, emitter.velocity) = (70.0 * f32::from(model.is_jetting), 5.0 * Vec3::NEG_Y);
        place.translation = body.transform_point(EXHAUST);
    }
}

fn kick_up_dust(
    mut emitters: FootEmitters,
    mut footfalls: MessageReader<Footfall>,
    ground: If<Res<Ground>>,
    look: Res<ActiveLook>,
) {
    for &Footfall { at, force, .. } in footfalls.read() {
        let (material, level) = (ground.material_under(at), ground.liquid_under(at + Vec3::Y));
        let (at, amount, velocity, tint) = match level > at.y {
            true => (at.with_y(level), 1.5, 3.0 * Vec3::Y, Vec3::ONE),
            false => (at, 0.15 + softness(material), Vec3::Y, 1.5 * linear(material.color(&look))),
        };
        burst(&mut emitters, FootEmitter::Dust, at, 14.0 * force * amount, velocity, tint);
    }
}

fn show_hits(
    mut emitters: FootEmitters,
    mut events: MessageReader<FightEvent>,
    ground: If<Res<Ground>>,
    look: Res<ActiveLook>,
) {
    for &FightEvent { at, kind } in events.read() {
        let (sparks, fire, velocity) = match kind {
            FightEventKind::GroundHit(normal) => {
                let tint = 1.5 * linear(ground.voxel(at - 0.5 * normal).material().color(&look));
                burst(&mut emitters, FootEmitter::Dust, at, 4.0, 2.0 * normal, tint);
                (8.0, 0.0, 4.0 * normal)
            }
            FightEventKind::HullHit | FightEventKind::DroneHit | FightEventKind::Deflected => {
                (14.0, 0.0, Vec3::Y)
            }
            FightEventKind::Destroyed(DroneKind::Crawler) => (60.0, 28.0, 4.0 * Vec3::Y),
            FightEventKind::Destroyed(_) => (45.0, 12.0, Vec3::Y),
            _ => continue,
        };
        burst(&mut emitters, FootEmitter::Sparks, at, sparks, velocity, Vec3::ONE);
        if fire > 0.0 {
            burst(&mut emitters, FootEmitter::Fire, at, fire, velocity, Vec3::ONE);
        }
    }
}
