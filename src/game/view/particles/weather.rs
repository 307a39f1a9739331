//! Ash, rain and snow, spawned in a box that runs ahead of the camera and carried by the wind.

use bevy::prelude::*;
use bevy_hanabi::EffectProperties;

use super::{
    Emitter,
    coloring::Coloring,
    effect::{Effect, EmitterFactory, Movement},
    falls, shelter,
};
use crate::{
    game::{
        sim::GeneratedWorld,
        view::{
            TerrainViewer, ViewSystems,
            shading::{ActiveLook, linear},
        },
    },
    planet::WeatherKind,
};

/// A viewer that moves faster than this, in m/s, has been moved by a cut.
const FASTEST: f32 = 150.0;

const AIRBORNE: Effect = Effect {
    capacity: 6000,
    lifetime: 3.0,
    spread: Vec3::new(45.0, 30.0, 45.0),
    scatter: Vec3::splat(0.9),
    coloring: Coloring::Lit,
    movement: Movement::Sheltered,
    ..Effect::DEFAULT
};

const fn fading([red, green, blue]: [f32; 3], alpha: f32) -> [(f32, [f32; 4]); 4] {
    let (clear, full) = ([red, green, blue, 0.0], [red, green, blue, alpha]);
    [(0.0, clear), (0.2, full), (0.75, full), (1.0, clear)]
}

/// On an emitter: what falls from the sky, and in which weather.
#[derive(Component)]
struct Precipitation {
    weather: WeatherKind,
    /// How fast it falls, in m/s.
    speed: f32,
}

const ASH: Effect =
    Effect { name: "Ash", colors: &fading([0.7; 3], 0.85), sizes: [0.26; 2], ..AIRBORNE };

const EMBERS: Effect = Effect {
    name: "Embers",
    capacity: 500,
    colors: &fading([0.8, 1.8, 0.0], 1.0),
    coloring: Coloring::Molten,
    sizes: [0.13; 2],
    stretch: 2.5,
    ..AIRBORNE
};

const RAIN: Effect = Effect {
    name: "Rain",
    lifetime: 1.2,
    colors: &fading([1.2; 3], 0.35),
    sizes: [0.05; 2],
    stretch: 28.0,
    ..AIRBORNE
};

const SNOW: Effect =
    Effect { name: "Snow", colors: &fading([1.3; 3], 0.9), sizes: [0.22; 2], ..AIRBORNE };

/// The planet file's `[look.weather]` round the [`TerrainViewer`]: ash with embers, rain or snow,
/// and mist or sparks at falls. It needs `VoxelTerrainPlugin`, and adds Hanabi if the app has not.
#[derive(Default)]
#[non_exhaustive]
pub struct WeatherPlugin;

impl Plugin for WeatherPlugin {
    fn build(&self, app: &mut App) {
        super::add_shared_parts(app);
        app.add_plugins(falls::plugin).add_systems(Startup, spawn_emitters);
        app.add_systems(Update, follow_viewer.in_set(ViewSystems::Stream));
    }
}

fn spawn_emitters(mut commands: Commands, mut factory: EmitterFactory) {
    for (weather, effect, speed) in [
        (WeatherKind::Ash, ASH, 2.2),
        (WeatherKind::Ash, EMBERS, -1.0),
        (WeatherKind::Rain, RAIN, 20.0),
        (WeatherKind::Snow, SNOW, 2.0),
    ] {
        commands.spawn((factory.emitter(&effect), Precipitation { weather, speed }));
    }
}

fn follow_viewer(
    mut emitters: Query<
        (&Precipitation, &Effect, &mut Emitter, &mut Transform, &mut EffectProperties),
        Without<TerrainViewer>,
    >,
    viewer: Single<&Transform, With<TerrainViewer>>,
    world: Option<Res<GeneratedWorld>>,
    look: Res<ActiveLook>,
    time: Res<Time>,
    mut last_seen: Local<Vec3>,
) {
    let moved = viewer.translation - std::mem::replace(&mut *last_seen, viewer.translation);
    let travel = Some(moved / time.delta_secs()).filter(|travel| travel.length() < FASTEST);
    let ahead = viewer.translation + viewer.forward() * 26.0;
    for (precipitation, effect, mut emitter, mut place, mut properties) in &mut emitters {
        let Precipitation { weather, speed } = precipitation;
        emitter.rate = 0.0;
        let Some(world) = world.as_ref().filter(|_| look.weather.kind == *weather) else {
            continue;
        };

        emitter.rate = look.weather.density * effect.capacity as f32 / effect.lifetime;
        emitter.tint = linear(match weather {
            WeatherKind::Ash => look.weather.ash_color,
            WeatherKind::Rain => look.weather.rain_color,
            WeatherKind::Snow | WeatherKind::Clear => look.weather.snow_color,
        });
        emitter.velocity =
            world.planet().flight.wind_velocity() - Vec3::Y * speed * look.weather.speed;
        // Halfway through their lives, particles surround what the camera is looking at.
        place.translation =
            ahead + (travel.unwrap_or_default() - emitter.velocity) * 0.4 * effect.lifetime;
        shelter::update_roof(world, ahead.xz(), &mut properties);
        shelter::update_room(world, viewer.translation, &mut properties);
    }
}
