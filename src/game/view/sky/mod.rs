//! What fills the screen behind everything else: a planet's sky, or the transit between worlds.

mod clouds;
#[cfg(feature = "game")]
pub mod transit;

use bevy::{camera::visibility::NoFrustumCulling, prelude::*};

pub use clouds::CloudLayer;

use super::{ViewSystems, shading::MaterialKind, terrain::TerrainShown, visibility};

pub fn plugin(app: &mut App) {
    app.add_plugins(clouds::plugin);
    app.add_systems(Startup, spawn_sky).add_systems(Update, show_sky.in_set(ViewSystems::Stream));
}

/// Marks the triangle that the sky is drawn on.
#[derive(Component)]
struct Sky;

fn spawn_sky(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    let drawn = |mesh: Handle<Mesh>| (Mesh3d(mesh), MaterialKind::Sky, NoFrustumCulling);
    commands.spawn((Name::new("Sky"), Sky, drawn(meshes.add(full_screen_triangle()))));
    // This one has no size and is never hidden, so the pipeline is ready before the sky is shown.
    let speck = full_screen_triangle().scaled_by(Vec3::splat(1e-9));
    commands.spawn((Name::new("Sky warm-up"), drawn(meshes.add(speck))));
}

fn show_sky(mut sky: Single<&mut Visibility, With<Sky>>, shown: Res<TerrainShown>) {
    sky.set_if_neq(visibility(shown.0));
}

/// Its corners are in clip space.
fn full_screen_triangle() -> Mesh {
    let corner = |x, y| Vec3::new(x, y, 0.0);
    Triangle3d::new(corner(-1.0, -1.0), corner(3.0, -1.0), corner(-1.0, 3.0)).into()
}
