//! Jets of fire that burst at random from lava in front of the camera. They are scenery only.

use bevy::prelude::*;
use bevy_hanabi::EffectSimulation;
use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::{
    Emitter,
    coloring::Coloring,
    effect::{Effect, EmitterFactory},
    sprites::Sprite,
};
use crate::{
    game::{
        sim::GeneratedWorld,
        view::{
            TerrainViewer, ViewSystems,
            shading::{ActiveLook, uniforms::FIRE_JETS},
        },
    },
    planet::LiquidKind,
    worldgen::{self, RandomStream, ramp},
};

/// How long a vent bubbles before it bursts, in s.
const BUBBLE_SECONDS: f32 = 0.7;
/// From the first bubble to the last flame, in s.
const BURST_SECONDS: f32 = 2.9;

/// A jet needs open ground, so that none hides a lavafall: this far off, the land stands no more
/// than this much higher; in m.
const OPEN_RADIUS: f32 = 36.0;
const OPEN_RISE: f32 = 20.0;

const COLUMN: Effect = Effect {
    name: "Fire jet",
    lifetime: 1.3,
    spread: Vec3::splat(0.6),
    scatter: Vec3::splat(2.6),
    drag: 1.0,
    colors: &[
        (0.0, [2.6, 0.0, 0.03, 0.9]),
        (0.25, [0.95, 1.25, 0.0, 0.85]),
        (0.65, [0.12, 1.0, 0.0, 0.6]),
        (1.0, [0.02, 0.23, 0.0, 0.0]),
    ],
    coloring: Coloring::Molten,
    sizes: [2.2, 6.5],
    sprite: Sprite::Puff,
    ..Effect::DEFAULT
};

const SMOKE: Effect = Effect {
    name: "Fire jet smoke",
    capacity: 128,
    lifetime: 4.5,
    acceleration: Vec3::new(1.2, 2.5, 0.0),
    colors: &[
        (0.0, [0.1, 0.4, 0.0, 0.0]),
        (0.2, [0.1, 0.4, 0.0, 0.0]),
        (0.4, [0.0, 0.018, 0.012, 0.5]),
        (1.0, [0.0, 0.0, 0.016, 0.0]),
    ],
    sizes: [3.0, 19.0],
    ..COLUMN
};

pub const SPARKS: Effect = Effect {
    name: "Fire jet sparks",
    capacity: 256,
    lifetime: 4.0,
    scatter: Vec3::splat(9.0),
    acceleration: Vec3::new(0.0, -11.0, 0.0),
    drag: 0.3,
    colors: &[
        (0.0, [3.0, 0.0, 0.15, 1.0]),
        (0.6, [0.6, 1.6, 0.0, 1.0]),
        (1.0, [0.0, 0.8, 0.0, 0.0]),
    ],
    coloring: Coloring::Molten,
    sizes: [0.5, 0.3],
    stretch: 3.5,
    ..Effect::DEFAULT
};

/// Fire jets from the lava in front of the [`TerrainViewer`]: a bubble, then a column of flame with
/// sparks, smoke and a flash of light. It needs `VoxelTerrainPlugin`, and adds Hanabi if the app
/// has not.
#[derive(Default)]
#[non_exhaustive]
pub struct FireJetPlugin;

impl Plugin for FireJetPlugin {
    fn build(&self, app: &mut App) {
        super::add_shared_parts(app);
        app.insert_resource(JetRng(RandomStream::new(0, "fire jets").rng()))
            .add_systems(Startup, spawn_vents);
        let burst = burst_at_random.run_if(resource_exists::<GeneratedWorld>);
        app.add_systems(Update, (burst, feed_vents).chain().in_set(ViewSystems::Stream));
    }
}

/// Decides when and where jets burst.
#[derive(Resource)]
struct JetRng(Xoshiro256PlusPlus);

/// A place that one jet bursts from. There are a few, and each moves on when its jet has ended.
#[derive(Component)]
#[require(FireLight)]
struct Vent {
    /// Seconds since the first bubble.
    age: f32,
    /// How fast the jet leaves the lava, in m/s.
    speed: f32,
}

/// On a vent: the light that its jet throws on the land.
#[derive(Component, Default)]
pub struct FireLight {
    pub brightness: f32,
}

/// On one of a vent's emitters: its particles a second, before the burst and during it.
#[derive(Component)]
struct Rates {
    bubbling: f32,
    bursting: f32,
}

fn spawn_vents(mut commands: Commands, mut factory: EmitterFactory) {
    for _ in 0..FIRE_JETS {
        let parts = children![
            (factory.emitter(&COLUMN), Rates { bubbling: 14.0, bursting: 170.0 }),
            (factory.emitter(&SMOKE), Rates { bubbling: 0.0, bursting: 20.0 }),
            (factory.emitter(&SPARKS), Rates { bubbling: 8.0, bursting: 40.0 })
        ];
        let vent = Vent { age: BURST_SECONDS, speed: 0.0 };
        commands.spawn((
            Name::new("Vent"),
            vent,
            Transform::default(),
            Visibility::default(),
            parts,
        ));
    }
}

fn burst_at_random(
    mut vents: Query<(&mut Vent, &mut Transform), Without<TerrainViewer>>,
    camera: Single<&Transform, With<TerrainViewer>>,
    world: Res<GeneratedWorld>,
    look: Res<ActiveLook>,
    time: Res<Time<EffectSimulation>>,
    mut rng: ResMut<JetRng>,
) {
    if world.planet().liquid.kind == LiquidKind::Lava
        && rng.0.random::<f32>() < look.weather.fire_jets * time.delta_secs()
        && let Some((mut vent, mut place)) =
            vents.iter_mut().find(|(vent, _)| vent.age >= BURST_SECONDS)
        && let Some(lava) = find_lava(&world, &camera, &mut rng.0)
    {
        *vent = Vent { age: 0.0, speed: rng.0.random_range(22.0..42.0) * look.weather.jet_force };
        place.translation = lava;
    }
}

/// Tries places in view, ever farther off.
fn find_lava(
    world: &worldgen::World,
    camera: &Transform,
    rng: &mut Xoshiro256PlusPlus,
) -> Option<Vec3> {
    let ahead = camera.forward().xz().normalize_or(Vec2::X);
    let places = (0..400_u16).map(|attempt| {
        let distance = rng.random_range(30.0..90.0 + 2.0 * f32::from(attempt));
        camera.translation.xz()
            + ahead.rotate(Vec2::from_angle(rng.random_range(-0.7..0.7))) * distance
    });
    let is_open = |at: Vec2| {
        let around = worldgen::SIDES.map(|side| at + side.as_vec2() * OPEN_RADIUS);
        let highest = world.rough_height(at) + OPEN_RISE;
        around.iter().all(|&there| world.rough_height(there) < highest)
    };
    let mut likely = places
        .filter(|&at| world.terrain.shore.distance[world.layout.cell_at(at)] < -0.5 && is_open(at));
    likely.find_map(|at| Some(Vec3::new(at.x, world.column_at(at).level? as f32, at.y)))
}

fn feed_vents(
    mut vents: Query<(&mut Vent, &mut FireLight, &Children)>,
    mut emitters: Query<(&mut Emitter, &Rates)>,
    time: Res<Time<EffectSimulation>>,
) {
    for (mut vent, mut light, children) in &mut vents {
        vent.age += time.delta_secs();
        let life = ramp(0.0, 0.3, vent.age) * ramp(BURST_SECONDS, BURST_SECONDS - 0.9, vent.age);
        let surge = ramp(BUBBLE_SECONDS, BUBBLE_SECONDS + 0.15, vent.age);
        let flicker = 0.85 + 0.15 * (31.0 * vent.age).sin();
        let ignition = 1.0 + ramp(BUBBLE_SECONDS + 0.6, BUBBLE_SECONDS, vent.age);
        light.brightness = life * (0.08 + surge * flicker * ignition);
        let mut parts = emitters.iter_many_mut(children);
        while let Some((mut emitter, rates)) = parts.fetch_next() {
            emitter.rate = life * rates.bubbling.lerp(rates.bursting, surge);
            emitter.velocity = Vec3::Y * 4.0.lerp(vent.speed, surge);
        }
    }
}
