//! The debug view of the navmesh: each polygon as a faint tile.

use std::sync::{Arc, Weak};

use bevy::prelude::*;

use super::{
    DebugView, ViewSystems,
    actors::{
        glow::{Shine, glow_tag, shining},
        shapes::part,
    },
    shading::MaterialKind,
};
use crate::{game::sim::Navigation, voxel::navmesh::Navmesh};

/// Tiles float this far over their corners, since the ground may bulge between those, and keep this
/// far from their neighbours; in m.
const LIFT: f32 = 0.35;
const GAP: f32 = 0.1;
const COLOR: Vec3 = Vec3::new(0.0, 0.9, 1.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show_navmesh.in_set(ViewSystems::Stream));
}

/// Marks the overlay.
#[derive(Component)]
struct NavmeshOverlay;

fn show_navmesh(
    mut commands: Commands,
    overlays: Query<Entity, With<NavmeshOverlay>>,
    navigation: Res<Navigation>,
    view: Res<DebugView>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut shown: Local<Weak<Navmesh>>,
) {
    let navmesh = navigation.navmesh.as_ref().filter(|_| *view == DebugView::Navmesh);
    let wanted = navmesh.map(Arc::downgrade).unwrap_or_default();
    if wanted.ptr_eq(&std::mem::replace(&mut *shown, wanted.clone())) {
        return;
    }
    overlays.iter().for_each(|overlay| commands.entity(overlay).despawn());
    if let Some(navmesh) = navmesh {
        let drawn = (Mesh3d(meshes.add(tiles(navmesh))), MaterialKind::Glow, glow_tag(COLOR, 1.0));
        commands.spawn((Name::new("Navmesh overlay"), NavmeshOverlay, drawn));
    }
}

fn tiles(navmesh: &Navmesh) -> Mesh {
    let mut points = Vec::new();
    for corners in navmesh.polygons() {
        let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let inset = |index: usize| corners[index].move_towards(centre, GAP) + Vec3::Y * LIFT;
        points.extend((2..corners.len()).flat_map(|last| [0, last - 1, last].map(inset)));
    }
    let bare =
        Mesh::new(default(), default()).with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points);
    shining(part(bare, default(), default()), |_| Shine {
        core: 0.3,
        rim: 0.3,
        lattice: 0.0,
        cover: 0.25,
    })
}
