//! Shows what the chunks cannot of changed ground: grains in the air, and scorch marks.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::NoFrustumCulling,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::{
    Frame, Styling, TerrainViewer,
    material::{Paint, Paints},
    scene::{SCORCHES, Scene},
    styling::linear,
};
use crate::{
    game::sim::{LooseGround, Scorches},
    planet::Look,
    voxel::sand::{GRAINS, Spot},
};

/// A clump's shape: the faces of a tetrahedron.
const CORNERS: [Vec3; 4] = [
    Vec3::new(1.0, 1.0, 1.0),
    Vec3::new(1.0, -1.0, -1.0),
    Vec3::new(-1.0, 1.0, -1.0),
    Vec3::new(-1.0, -1.0, 1.0),
];
const FACES: [[usize; 3]; 4] = [[1, 3, 2], [0, 2, 3], [0, 3, 1], [0, 1, 2]];

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_clumps);
    app.add_systems(Update, (draw_clumps, describe_scorches).in_set(Frame::Describe));
}

#[derive(Component, Default)]
struct Clumps {
    /// Those that a mesh was last started for.
    latest: Arc<[Spot]>,
    building: Option<Task<Mesh>>,
}

fn spawn_clumps(mut commands: Commands, paints: Res<Paints>, meshes: Res<Assets<Mesh>>) {
    let looks = (
        Mesh3d(meshes.reserve_handle()),
        paints.get(Paint::Craft),
        Visibility::Hidden,
        NoFrustumCulling,
    );
    commands.spawn((Name::new("Falling grains"), Clumps::default(), looks));
}

fn draw_clumps(
    clumps: Single<(&mut Clumps, &mut Mesh3d, &mut Visibility)>,
    (loose, look): (Option<Res<LooseGround>>, Res<Styling>),
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (mut clumps, mut mesh, mut shown) = clumps.into_inner();
    let Some(loose) = loose.filter(|loose| !loose.clumps.is_empty()) else {
        *clumps = default();
        shown.set_if_neq(Visibility::Hidden);
        return;
    };
    if let Some(built) = clumps.building.as_mut().and_then(check_ready) {
        (clumps.building, mesh.0, *shown) = (None, meshes.add(built), Visibility::Inherited);
    }
    if clumps.building.is_none() && !Arc::ptr_eq(&clumps.latest, &loose.clumps) {
        let (spots, look) = (loose.clumps.clone(), Look::clone(&look));
        clumps.latest = spots.clone();
        // Not the compute pool, where it would wait behind the chunks.
        clumps.building = Some(IoTaskPool::get().spawn(async move { clump_mesh(&spots, &look) }));
    }
}

fn clump_mesh(clumps: &[Spot], look: &Look) -> Mesh {
    let (mut places, mut normals, mut colors) = (Vec::new(), Vec::new(), Vec::new());
    for &Spot { place: foot, grains, kind } in clumps {
        let size = 0.5 * (grains as f32 / GRAINS as f32).cbrt().min(1.2);
        let tumble = Quat::from_euler(EulerRot::XYZ, foot.x + foot.y, foot.z, 0.7 * foot.y);
        let color = linear(kind.color(look)).extend(0.0);
        for (across, face) in CORNERS.iter().zip(FACES) {
            places.extend(face.map(|corner| foot + (Vec3::Y + tumble * CORNERS[corner]) * size));
            normals.extend([tumble * -across.normalize(); 3]);
            colors.extend([color; 3]);
        }
    }
    Mesh::new(default(), RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, places)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
}

fn describe_scorches(
    mut scene: ResMut<Scene>,
    scorches: Res<Scorches>,
    viewer: Single<&Transform, With<TerrainViewer>>,
) {
    let smallness = |centre: Vec3, weight: f32| centre.distance(viewer.translation) / weight;
    let mut marks = scorches.0.clone();
    marks.sort_by(|a, b| {
        smallness(a.centre, a.radius * a.darkness)
            .total_cmp(&smallness(b.centre, b.radius * b.darkness))
    });
    marks.truncate(SCORCHES);
    scene.scorch_count = marks.len() as u32;
    for (slot, mark) in scene.scorches.iter_mut().zip(marks) {
        *slot = mark.centre.extend(mark.radius.ceil() + 0.99 * mark.darkness);
    }
}
