//! The particles of `[look.life]`: fireflies, steam, and the splashes of fish. Each has one emitter,
//! which visits another place near the camera on each frame.

use bevy::prelude::*;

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
            shading::{ActiveLook, linear},
        },
    },
    worldgen::{self, RandomStream, ramp},
};

/// The width of the squares that may each have a vent of steam, in m, and how many are looked at on
/// each side of the camera's.
const VENT_SQUARE: f32 = 34.0;
const VENT_REACH: i32 = 4;
/// How many vents steam at once, and the puffs a second from each.
const VENTS: usize = 10;
const PUFFS: f32 = 11.0;
/// How far from the camera fireflies are, at most, in m.
const FIREFLY_RANGE: f32 = 55.0;
/// The drops in a splash.
const DROPS: f32 = 26.0;

const FIREFLIES: Effect = Effect {
    name: "Fireflies",
    lifetime: 6.0,
    spread: Vec3::new(9.0, 1.3, 9.0),
    scatter: Vec3::new(0.7, 0.3, 0.7),
    // Each glows three times.
    colors: &[
        (0.0, [1.0, 1.0, 1.0, 0.0]),
        (0.12, [2.6, 2.6, 2.6, 1.0]),
        (0.3, [1.0, 1.0, 1.0, 0.1]),
        (0.48, [2.6, 2.6, 2.6, 1.0]),
        (0.66, [1.0, 1.0, 1.0, 0.1]),
        (0.84, [2.6, 2.6, 2.6, 1.0]),
        (1.0, [1.0, 1.0, 1.0, 0.0]),
    ],
    sizes: [0.42; 2],
    sprite: Sprite::Glow,
    ..Effect::DEFAULT
};

const STEAM: Effect = Effect {
    name: "Steam",
    capacity: 640,
    lifetime: 5.0,
    spread: Vec3::splat(0.25),
    scatter: Vec3::splat(0.6),
    drag: 0.25,
    colors: &[
        (0.0, [1.0, 1.0, 1.0, 0.0]),
        (0.06, [1.0, 1.0, 1.0, 0.2]),
        (0.4, [1.0, 1.0, 1.0, 0.07]),
        (1.0, [1.0, 1.0, 1.0, 0.0]),
    ],
    coloring: Coloring::Lit,
    sizes: [0.9, 7.5],
    sprite: Sprite::Puff,
    ..Effect::DEFAULT
};

const SPLASH: Effect = Effect {
    name: "Splashes",
    capacity: 256,
    lifetime: 0.8,
    spread: Vec3::new(0.15, 0.0, 0.15),
    scatter: Vec3::new(1.5, 1.2, 1.5),
    acceleration: Vec3::new(0.0, -9.0, 0.0),
    colors: &[
        (0.0, [1.0, 1.0, 1.0, 0.9]),
        (0.6, [1.0, 1.0, 1.0, 0.7]),
        (1.0, [1.0, 1.0, 1.0, 0.0]),
    ],
    coloring: Coloring::Lit,
    sizes: [0.22, 0.1],
    stretch: 1.8,
    ..Effect::DEFAULT
};

pub fn plugin(app: &mut App) {
    app.add_message::<Splash>().add_systems(Startup, spawn_emitters);
    app.add_systems(Update, (scatter_fireflies, visit_vents, splash).in_set(ViewSystems::Stream));
}

/// Throws up a few drops at this point of a surface.
#[derive(Message)]
pub struct Splash(pub Vec3);

/// Marks the emitter of fireflies.
#[derive(Component)]
struct Fireflies;

/// Marks the emitter of steam.
#[derive(Component)]
struct Steam;

/// Marks the emitter of splashes.
#[derive(Component)]
struct Splashes;

/// The emitter that has this marker.
type Marked<'w, 's, M> = Single<
    'w,
    's,
    (&'static mut Emitter, &'static mut Transform),
    (With<M>, Without<TerrainViewer>),
>;

fn spawn_emitters(mut commands: Commands, mut factory: EmitterFactory) {
    commands.spawn((Fireflies, factory.emitter(&FIREFLIES)));
    commands.spawn((Steam, factory.emitter(&STEAM)));
    commands.spawn((Splashes, factory.emitter(&SPLASH)));
}

fn scatter_fireflies(
    fireflies: Marked<Fireflies>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    world: Option<Res<GeneratedWorld>>,
    look: Res<ActiveLook>,
    mut turn: Local<i32>,
) {
    let (mut emitter, mut place) = fireflies.into_inner();
    emitter.rate = 0.0;
    let Some(world) = world.filter(|_| look.life.fireflies > 0.0) else { return };
    *turn = turn.wrapping_add(1);
    let [aside, out, ..] = RandomStream::new(0, "fireflies").rolls(IVec2::splat(*turn));
    let way =
        viewer.forward().xz().normalize_or(Vec2::X).rotate(Vec2::from_angle(2.0 * aside - 1.0));
    let at = viewer.translation.xz() + way * FIREFLY_RANGE * out;
    let nearness =
        ramp(2.0 * FIREFLY_RANGE, FIREFLY_RANGE, viewer.translation.y - world.rough_height(at));
    if nearness > 0.0 {
        let column = world.column_at(at);
        place.translation = Vec3::new(at.x, column.surface() as f32 + 2.0, at.y);
        // Few are out by day.
        let hour = 0.3.lerp(1.0, look.sun.darkness());
        emitter.rate = 80.0 * look.life.fireflies * hour * nearness * ramp(-6.0, 0.0, column.shore);
        emitter.tint = linear(look.life.firefly_color);
    }
}

fn visit_vents(
    steam: Marked<Steam>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    world: Option<Res<GeneratedWorld>>,
    look: Res<ActiveLook>,
    mut turn: Local<usize>,
) {
    let (mut emitter, mut place) = steam.into_inner();
    emitter.rate = 0.0;
    let Some(world) = world.filter(|_| look.life.steam > 0.0) else { return };
    let ahead = viewer.translation + viewer.forward() * 1.5 * VENT_SQUARE;
    let vents = nearest_vents(&world, ahead, look.life.steam);
    *turn = (*turn + 1) % vents.len().max(1);
    if let Some(&vent) = vents.get(*turn) {
        let flight = &world.planet().flight;
        place.translation = vent.with_y(world.column_at(vent.xz()).surface() as f32);
        emitter.rate = PUFFS * vents.len() as f32;
        emitter.velocity = 4.5 * Vec3::Y + 0.3 * flight.air.min(1.0) * flight.wind_velocity();
    }
}

/// Vents are commonest on banks, and keep clear of the sites' pads.
fn nearest_vents(world: &worldgen::World, centre: Vec3, density: f32) -> Vec<Vec3> {
    let (stream, middle) =
        (RandomStream::new(world.recipe.seed, "steam"), worldgen::floor(centre.xz() / VENT_SQUARE));
    let vent = |square: IVec2| {
        let [chance, east, south, _] = stream.rolls(square);
        let at = (square.as_vec2() + Vec2::new(east, south)) * VENT_SQUARE;
        let shore = world.terrain.shore.distance[world.layout.cell_at(at)];
        let is_open =
            shore > -4.0 && world.sites.iter().all(|site| site.centre().distance(at) > VENT_SQUARE);
        let is_vent = is_open && chance < density * (0.25 + 0.75 * ramp(40.0, 10.0, shore));
        is_vent.then(|| Vec3::new(at.x, world.rough_height(at), at.y))
    };
    let mut vents: Vec<_> =
        worldgen::span(middle - VENT_REACH, middle + VENT_REACH).filter_map(vent).collect();
    vents.retain(|vent| vent.distance(centre) < VENT_SQUARE * VENT_REACH as f32);
    vents.sort_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
    vents.truncate(VENTS);
    vents
}

fn splash(drops: Marked<Splashes>, mut splashes: MessageReader<Splash>) {
    let (mut emitter, mut place) = drops.into_inner();
    // Any others wait for the next frame.
    if let Some(&Splash(at)) = splashes.read().next() {
        place.translation = at;
        emitter.owed += DROPS;
        emitter.velocity = 3.0 * Vec3::Y;
    }
}
