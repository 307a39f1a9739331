//! Mist at the foot of waterfalls, and sparks at lavafalls. One emitter serves all the falls nearby,
//! visiting the next on each frame.

use bevy::prelude::*;

use super::{
    Emitter,
    effect::{Effect, EmitterFactory},
    fire_jets::SPARKS,
    sprites::Sprite,
};
use crate::{
    game::{
        sim::GeneratedWorld,
        view::{TerrainViewer, ViewSystems, liquids::falls::landing_place, shading::ActiveLook},
    },
    planet::LiquidKind,
};

/// How many falls are served, and from how far off in m.
const NEAREST: usize = 6;
const RANGE: f32 = 450.0;

const MIST: Effect = Effect {
    name: "Mist",
    capacity: 2048,
    lifetime: 4.0,
    spread: Vec3::new(3.0, 0.6, 3.0),
    scatter: Vec3::new(5.0, 3.0, 5.0),
    acceleration: Vec3::new(0.0, 2.2, 0.0),
    drag: 0.9,
    colors: &[
        (0.0, [1.0, 1.0, 1.0, 0.0]),
        (0.12, [1.0, 1.0, 1.0, 0.3]),
        (1.0, [1.0, 1.0, 1.0, 0.0]),
    ],
    sizes: [4.5, 15.0],
    sprite: Sprite::Puff,
    ..Effect::DEFAULT
};

const SPATTER: Effect = Effect {
    name: "Lavafall sparks",
    capacity: 512,
    lifetime: 2.0,
    spread: Vec3::new(2.0, 0.3, 2.0),
    scatter: Vec3::splat(6.0),
    sizes: [0.34, 0.2],
    ..SPARKS
};

pub fn plugin(app: &mut App) {
    let list = list_falls.run_if(resource_exists_and_changed::<GeneratedWorld>);
    app.init_resource::<Falls>().add_systems(Startup, spawn_sprays);
    app.add_systems(Update, (list, visit_falls.in_set(ViewSystems::Stream)).chain());
}

/// Every fall in the current world.
#[derive(Resource, Default)]
struct Falls(Vec<Fall>);

/// A waterfall or a lavafall.
struct Fall {
    foot: Vec3,
    downstream: Vec3,
    /// From bank to bank, in m.
    width: f32,
    /// From 0 to 2, by height and width.
    strength: f32,
}

/// On an emitter: the liquid whose falls it serves.
#[derive(Component)]
struct Spray(LiquidKind);

fn spawn_sprays(mut commands: Commands, mut factory: EmitterFactory) {
    commands.spawn((Spray(LiquidKind::Water), factory.emitter(&MIST)));
    commands.spawn((Spray(LiquidKind::Lava), factory.emitter(&SPATTER)));
}

fn list_falls(mut falls: ResMut<Falls>, world: Res<GeneratedWorld>) {
    let all = world.falls().map(|fall| Fall {
        foot: landing_place(&fall, world.planet().flight.gravity) + Vec3::Y,
        downstream: fall.heading.extend(0.0).xzy(),
        width: fall.lip.len() as f32,
        strength: ((fall.top - fall.bottom) as f32 * fall.lip.len() as f32 / 300.0).min(2.0),
    });
    falls.0 = all.collect();
}

fn visit_falls(
    mut sprays: Query<(&Spray, &mut Emitter, &mut Transform), Without<TerrainViewer>>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    falls: Res<Falls>,
    look: Res<ActiveLook>,
    world: Option<Res<GeneratedWorld>>,
    mut turn: Local<usize>,
) {
    let away = |fall: &Fall| fall.foot.distance(viewer.translation + viewer.forward() * 60.0);
    let mut near: Vec<_> = falls.0.iter().filter(|fall| away(fall) < RANGE).collect();
    near.sort_by(|a, b| (away(a) / a.strength.sqrt()).total_cmp(&(away(b) / b.strength.sqrt())));
    near.truncate(NEAREST);
    *turn = turn.wrapping_add(1);

    for (spray, mut emitter, mut place) in &mut sprays {
        emitter.rate = 0.0;
        let planet = world.as_ref().map(|world| world.planet());
        let Some((planet, fall)) = planet
            .filter(|planet| planet.liquid.kind == spray.0)
            .zip(near.get(*turn % near.len().max(1)))
        else {
            continue;
        };
        place.translation = fall.foot;
        emitter.span = fall.downstream.cross(Vec3::Y) * fall.width;
        emitter.rate = look.weather.spray * near.len() as f32 * (6.0 + 50.0 * fall.strength);
        if spray.0 == LiquidKind::Lava {
            emitter.velocity = 2.0 * fall.downstream + 7.0 * Vec3::Y;
        } else {
            emitter.velocity = 6.0 * fall.downstream + 0.4 * planet.flight.wind_velocity();
            emitter.tint = look.daylight().min(Vec3::splat(0.9));
        }
    }
}
