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
    let screen = Mesh3d(meshes.add(full_screen_triangle()));
    commands.spawn((Name::new("Sky"), Sky, screen, MaterialKind::Sky, NoFrustumCulling));
}

fn show_sky(mut sky: Single<&mut Visibility, With<Sky>>, shown: Res<TerrainShown>) {
    sky.set_if_neq(visibility(shown.0));
}

/// Its corners are in clip space.
fn full_screen_triangle() -> Mesh {
    let corners = [(-1.0, -1.0), (3.0, -1.0), (-1.0, 3.0)].map(|(x, y)| Vec3::new(x, y, 0.0));
    Mesh::new(default(), default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.to_vec())
}
