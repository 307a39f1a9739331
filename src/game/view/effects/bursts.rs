//! Flashes of light where things are hit, and the debris of drones, which falls and shrinks away.

use bevy::{mesh::MeshTag, prelude::*};
use rand::RngExt;

use crate::{
    game::{
        sim::{BLAST_RADIUS, FightEvent, FightEventKind, GeneratedWorld, Ground, Phase},
        view::{
            ReducedMotion, ViewSystems,
            actors::{
                GameTime,
                glow::{RELIC_GOLD, Shine, glow_tag, orb, shining},
                shapes::block,
            },
            lights::Lamp,
            shading::{Finish, MaterialKind},
        },
    },
    raid::DroneKind,
    worldgen::{RandomStream, ramp},
};

const FIRE: Vec3 = Vec3::new(1.0, 0.35, 0.05);
const SPARK: Vec3 = Vec3::new(1.0, 0.8, 0.45);
/// The light that a flash casts for each m² of its size, against its colour.
const LIGHT: f32 = 9.0;
/// The pieces that a drone breaks into, how fast they fly in m/s, and how long they last in s.
const PIECES: u32 = 9;
const DEBRIS_SPEED: f32 = 7.0;
const DEBRIS_SECONDS: f32 = 4.0;
/// The share of its speed that a piece keeps when it bounces.
const BOUNCE: f32 = 0.35;

pub fn plugin(app: &mut App) {
    let systems = (start_flashes, scatter_debris, age_flashes, move_debris).chain();
    app.init_resource::<BurstMeshes>().add_systems(Update, systems.in_set(ViewSystems::Pose));
}

/// The meshes that all bursts share.
#[derive(Resource)]
struct BurstMeshes {
    orb: Handle<Mesh>,
    /// A bubble, which shows how far a blast or an alarm reaches.
    wave: Handle<Mesh>,
    shard: Handle<Mesh>,
}

impl FromWorld for BurstMeshes {
    fn from_world(world: &mut World) -> Self {
        let shard =
            block([0.34, 0.07, 0.22], [0.0; 3], Finish::Metal.with_color([0.12, 0.11, 0.11]));
        let wave = shining(orb(), |_| Shine { rim: 0.9, ..default() });
        Self {
            orb: world.add_asset(orb()),
            wave: world.add_asset(wave),
            shard: world.add_asset(shard),
        }
    }
}

/// A light that swells to `radius` m and fades, over `seconds`.
#[derive(Component, Clone, Copy)]
#[require(Age, Lamp)]
struct Flash {
    color: Vec3,
    radius: f32,
    seconds: f32,
}

/// A piece of a drone, and its velocity.
#[derive(Component)]
#[require(Age)]
struct Debris(Vec3);

/// How long something has existed, in s.
#[derive(Component, Default)]
struct Age(f32);

fn start_flashes(
    mut commands: Commands,
    mut events: MessageReader<FightEvent>,
    meshes: Res<BurstMeshes>,
) {
    for &FightEvent { at, kind } in events.read() {
        let mut flash = |mesh: &Handle<Mesh>, color, radius, seconds| {
            let drawn = (Mesh3d(mesh.clone()), MaterialKind::Glow, MeshTag(0));
            let place = (Transform::from_translation(at), DespawnOnExit(Phase::OnPlanet));
            commands.spawn((Name::new("Flash"), Flash { color, radius, seconds }, drawn, place));
        };
        match kind {
            FightEventKind::GroundHit(_) | FightEventKind::HullHit => {
                flash(&meshes.orb, SPARK, 0.4, 0.14)
            }
            FightEventKind::DroneHit | FightEventKind::Deflected => {
                flash(&meshes.orb, SPARK, 0.6, 0.14)
            }
            FightEventKind::Destroyed(DroneKind::Crawler) => {
                flash(&meshes.orb, FIRE, 0.55 * BLAST_RADIUS, 0.4);
                flash(&meshes.wave, FIRE, BLAST_RADIUS, 0.35);
            }
            FightEventKind::Destroyed(kind) => {
                flash(&meshes.orb, FIRE, 2.2 * kind.spec().radius, 0.35)
            }
            FightEventKind::RelicTaken => flash(&meshes.wave, RELIC_GOLD, 14.0, 1.0),
            _ => {}
        }
    }
}

fn scatter_debris(
    mut commands: Commands,
    mut events: MessageReader<FightEvent>,
    meshes: Res<BurstMeshes>,
) {
    for &FightEvent { at, kind } in events.read() {
        if !matches!(kind, FightEventKind::Destroyed(_)) {
            continue;
        }
        let mut rng = RandomStream::new(at.x.to_bits().into(), "debris").rng();
        for _ in 0..PIECES {
            let way = Vec3::from(rng.random::<[f32; 3]>()) * 2.0 - Vec3::new(1.0, 0.6, 1.0);
            let place = Transform::from_translation(at + 0.3 * way).looking_to(way, Vec3::Y);
            let drawn = (Mesh3d(meshes.shard.clone()), MaterialKind::Craft, place);
            commands.spawn((
                Name::new("Debris"),
                Debris(way * DEBRIS_SPEED),
                drawn,
                DespawnOnExit(Phase::OnPlanet),
            ));
        }
    }
}

/// What ageing changes, of a flash.
type Flashing = (&'static mut Age, &'static mut Transform, &'static mut MeshTag, &'static mut Lamp);

fn age_flashes(
    mut commands: Commands,
    mut flashes: Query<(Entity, &Flash, Flashing)>,
    reduced_motion: Res<ReducedMotion>,
    time: GameTime,
) {
    for (entity, flash, (mut age, mut place, mut tag, mut lamp)) in &mut flashes {
        let share = age.0 / flash.seconds;
        age.0 += time.delta_secs();
        if share >= 1.0 {
            commands.entity(entity).despawn();
        }
        let strength = (1.0 - share).max(0.0) * if reduced_motion.0 { 0.4 } else { 1.0 };
        place.scale = Vec3::splat(flash.radius * (0.4 + 0.6 * share.sqrt()));
        *tag = glow_tag(flash.color, strength);
        *lamp = Lamp::all_round(LIGHT * flash.radius.min(3.0).powi(2) * strength * flash.color);
    }
}

fn move_debris(
    mut commands: Commands,
    mut pieces: Query<(Entity, &mut Debris, &mut Age, &mut Transform)>,
    ground: If<Res<Ground>>,
    world: If<Res<GeneratedWorld>>,
    time: GameTime,
) {
    let seconds = time.delta_secs();
    for (entity, mut debris, mut age, mut place) in &mut pieces {
        age.0 += seconds;
        debris.0.y -= 2.0 * world.planet().flight.pull() * seconds;
        let next = place.translation + debris.0 * seconds;
        if ground.voxel(next).is_firm() {
            debris.0 *= -BOUNCE;
        } else {
            place.translation = next;
            place.rotate_local_x(2.0 * debris.0.length() * seconds);
        }
        place.scale = Vec3::splat(ramp(DEBRIS_SECONDS, 0.6 * DEBRIS_SECONDS, age.0).max(0.01));
        if age.0 >= DEBRIS_SECONDS {
            commands.entity(entity).despawn();
        }
    }
}
