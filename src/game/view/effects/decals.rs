//! Dark marks that lie on the voxels and fade: footprints in soft ground, and where bolts have hit.

use bevy::{mesh::MeshTag, prelude::*};

use crate::{
    game::{
        sim::{FightEvent, FightEventKind, Ground, GroundChanged, Phase},
        view::{
            ViewSystems,
            actors::{
                Footfall, GameTime, ModelSystems,
                glow::{Shine, glow_tag, shining},
                shapes::{block, joined, lathe, pointing},
            },
            shading::MaterialKind,
        },
    },
    voxel::VoxelMaterial,
    worldgen::ramp,
};

/// A mark lies this far off its surface, in m.
const LIFT: f32 = 0.015;
/// How long a mark lasts, in s. It fades over the last third of that.
const LIFETIME: f32 = 24.0;
/// The radius of a bolt's mark, in m, and how dark it is.
const SCORCH_RADIUS: f32 = 0.42;
const SCORCH_DARKNESS: f32 = 0.95;

pub fn plugin(app: &mut App) {
    let systems = (leave_footprints, leave_scorches, follow_ground, fade_decals).chain();
    app.init_resource::<DecalMeshes>();
    app.add_systems(Update, systems.in_set(ViewSystems::Pose).after(ModelSystems::Animate));
}

/// The marks' meshes, which face up.
#[derive(Resource)]
struct DecalMeshes {
    footprint: Handle<Mesh>,
    scorch: Handle<Mesh>,
}

impl FromWorld for DecalMeshes {
    fn from_world(world: &mut World) -> Self {
        let tread = |z: f32| block([0.16, 0.002, 0.045], [0.0, 0.0, z], default());
        let sole =
            joined([-0.13, -0.07, -0.01, 0.07, 0.12].map(tread)).unwrap_or_else(|_| tread(0.0));
        let disc = lathe(&[[1.0, 0.0], [0.35, 0.0], [0.0, 0.0]], 9, default());
        let soot = |at: Vec3| Shine { cover: ramp(1.0, 0.3, at.length()), ..default() };
        Self {
            footprint: world.add_asset(shining(sole, |_| Shine { cover: 1.0, ..default() })),
            scorch: world.add_asset(shining(disc, soot)),
        }
    }
}

/// A mark: how dark it starts, from 0 to 1, and its age in s.
#[derive(Component)]
struct Decal {
    darkness: f32,
    age: f32,
}

fn decal(mesh: &Handle<Mesh>, place: Transform, darkness: f32) -> impl Bundle {
    (
        (Name::new("Decal"), Decal { darkness, age: 0.0 }, DespawnOnExit(Phase::OnPlanet)),
        (Mesh3d(mesh.clone()), MaterialKind::Glow, MeshTag(0)),
        place.with_translation(place.translation + place.up() * LIFT),
    )
}

/// How well a surface takes a print, from 0 to 1.
pub fn softness(material: VoxelMaterial) -> f32 {
    match material {
        VoxelMaterial::Sand | VoxelMaterial::Snow => 1.0,
        VoxelMaterial::Gravel | VoxelMaterial::LushGrass | VoxelMaterial::DryGrass => 0.5,
        _ => 0.0,
    }
}

fn leave_footprints(
    mut commands: Commands,
    mut footfalls: MessageReader<Footfall>,
    ground: If<Res<Ground>>,
    meshes: Res<DecalMeshes>,
) {
    for &Footfall { at, heading, .. } in footfalls.read() {
        let sole = at.with_y(ground.firm_floor_under(at + 0.5 * Vec3::Y));
        let darkness = 0.5 * softness(ground.material_under(sole));
        if darkness > 0.0 && !ground.is_liquid(sole + 0.1 * Vec3::Y) {
            let place = Transform::from_translation(sole).with_rotation(heading);
            commands.spawn(decal(&meshes.footprint, place, darkness));
        }
    }
}

fn leave_scorches(
    mut commands: Commands,
    mut events: MessageReader<FightEvent>,
    meshes: Res<DecalMeshes>,
) {
    for event in events.read() {
        if let FightEventKind::GroundHit(normal) = event.kind {
            // Toward the middle of the face, so as not to hang over an edge.
            let middle = (event.at - 0.5 * normal).floor() + 0.5;
            let inward = (middle - event.at).reject_from(normal.normalize_or(Vec3::Y));
            let place = pointing(event.at + 0.5 * inward, normal.normalize_or(Vec3::Y));
            commands.spawn(decal(
                &meshes.scorch,
                place.with_scale(Vec3::splat(SCORCH_RADIUS)),
                SCORCH_DARKNESS,
            ));
        }
    }
}

/// A mark on level ground rides on it as it shifts. One on a wall goes when the wall does.
fn follow_ground(
    mut decals: Query<(&mut Decal, &mut Transform)>,
    mut changes: MessageReader<GroundChanged>,
    ground: If<Res<Ground>>,
) {
    if changes.read().count() == 0 {
        return;
    }
    for (mut decal, mut place) in &mut decals {
        if place.up().y > 0.5 {
            place.translation.y = ground.firm_floor_under(place.translation) + LIFT;
        } else if !ground.voxel(place.translation - place.up() * 0.5).is_firm() {
            decal.age = LIFETIME;
        }
    }
}

fn fade_decals(
    mut commands: Commands,
    mut decals: Query<(Entity, &mut Decal, &mut MeshTag)>,
    time: GameTime,
) {
    for (entity, mut decal, mut tag) in &mut decals {
        decal.age += time.delta_secs();
        tag.set_if_neq(glow_tag(
            Vec3::ZERO,
            decal.darkness * ramp(LIFETIME, 0.67 * LIFETIME, decal.age),
        ));
        if decal.age >= LIFETIME {
            commands.entity(entity).despawn();
        }
    }
}
