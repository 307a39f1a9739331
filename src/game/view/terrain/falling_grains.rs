//! Draws the grains that are in the air, which no chunk holds, as small tumbling tetrahedra.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use crate::{
    game::{
        sim::SandSimulation,
        view::{
            TerrainViewer, ViewSystems,
            shading::{ActiveLook, Finish, MaterialKind, linear},
        },
    },
    planet::Look,
    voxel::sand::{GRAINS, GrainCluster},
};

/// A tetrahedron's corners, and for each the face that is opposite it.
const CORNERS: [Vec3; 4] = [
    Vec3::new(1.0, 1.0, 1.0),
    Vec3::new(1.0, -1.0, -1.0),
    Vec3::new(-1.0, 1.0, -1.0),
    Vec3::new(-1.0, -1.0, 1.0),
];
const FACES: [[usize; 3]; 4] = [[1, 3, 2], [0, 2, 3], [0, 3, 1], [0, 1, 2]];
/// A clump's size is at most this share of its distance, so that a blast close by hides little.
const LARGEST_ANGLE: f32 = 0.012;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_grains);
    app.add_systems(Update, remesh_grains.in_set(ViewSystems::Stream));
}

/// The one mesh of all falling grains.
#[derive(Component, Default)]
struct FallingGrains {
    /// The clumps that a mesh was last started for.
    latest: Arc<[GrainCluster]>,
    building: Option<Task<Mesh>>,
}

fn spawn_grains(mut commands: Commands, meshes: Res<Assets<Mesh>>) {
    commands.spawn((
        Name::new("Falling grains"),
        FallingGrains::default(),
        (Mesh3d(meshes.reserve_handle()), MaterialKind::Craft),
        (Visibility::Hidden, NoFrustumCulling),
    ));
}

fn remesh_grains(
    grains: Single<(&mut FallingGrains, &mut Mesh3d, &mut Visibility)>,
    sand: Option<Res<SandSimulation>>,
    look: Res<ActiveLook>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (mut grains, mut mesh, mut visibility) = grains.into_inner();
    let Some(sand) = sand.filter(|sand| !sand.clumps.is_empty()) else {
        *grains = default();
        visibility.set_if_neq(Visibility::Hidden);
        return;
    };
    if let Some(built) = grains.building.as_mut().and_then(check_ready) {
        (grains.building, mesh.0, *visibility) = (None, meshes.add(built), Visibility::Inherited);
    }
    if grains.building.is_none() && !Arc::ptr_eq(&grains.latest, &sand.clumps) {
        let (clumps, look, eye) = (sand.clumps.clone(), Look::clone(&look), viewer.translation);
        grains.latest = clumps.clone();
        // Not the compute pool, where it would wait behind the chunks.
        grains.building =
            Some(IoTaskPool::get().spawn(async move { build_mesh(&clumps, &look, eye) }));
    }
}

fn build_mesh(clumps: &[GrainCluster], look: &Look, eye: Vec3) -> Mesh {
    let (mut positions, mut normals, mut colors) = (Vec::new(), Vec::new(), Vec::new());
    for &GrainCluster { place: foot, grains, kind } in clumps {
        let size = 0.5 * (grains as f32 / GRAINS as f32).cbrt().min(1.2);
        let size = size.min(LARGEST_ANGLE * foot.distance(eye));
        let tumble = Quat::from_euler(EulerRot::XYZ, foot.x + foot.y, foot.z, 0.7 * foot.y);
        let color = Finish::Paint.with_color(linear(kind.color(look)).to_array());
        for (opposite, face) in CORNERS.iter().zip(FACES) {
            positions.extend(face.map(|corner| foot + (Vec3::Y + tumble * CORNERS[corner]) * size));
            normals.extend([tumble * -opposite.normalize(); 3]);
            colors.extend([color; 3]);
        }
    }
    Mesh::new(default(), RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}
