//! Has every pipeline compiled before it is needed. Bevy compiles one only once something in view
//! asks for it, and on macOS the frame waits for that.

use bevy::{camera::visibility::NoFrustumCulling, mesh::Indices, prelude::*};

use super::{MaterialKind, PACKED_VERTEX};

pub fn plugin(app: &mut App) {
    app.init_resource::<WarmingUp>().add_systems(Startup, spawn_specks);
}

/// Marks a speck: a triangle of no size that is never culled. There is one for each [`MaterialKind`].
#[derive(Component)]
pub struct WarmUp;

/// Whether to switch on, for a few frames, what costs too much to leave on: specks, particles and shadows.
#[derive(Resource, Default)]
pub struct WarmingUp(pub bool);

fn spawn_specks(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    // The scanner has a material of its own, and is the first thing shown.
    for kind in MaterialKind::ALL.into_iter().filter(|&kind| kind != MaterialKind::Crt) {
        let speck = Mesh3d(meshes.add(speck(kind)));
        commands.spawn((
            Name::new(format!("{kind:?} warm-up")),
            WarmUp,
            speck,
            kind,
            NoFrustumCulling,
        ));
    }
}

/// A pipeline is for one layout of vertices, so the real meshes must have just these attributes too.
fn speck(kind: MaterialKind) -> Mesh {
    let mut mesh = Mesh::new(default(), default()).with_inserted_indices(Indices::U16(vec![0; 3]));
    for &attribute in kind.attributes() {
        match attribute.id {
            id if id == PACKED_VERTEX.id => mesh.insert_attribute(attribute, vec![0_u32; 4]),
            id if id == Mesh::ATTRIBUTE_COLOR.id => {
                mesh.insert_attribute(attribute, vec![Vec4::ZERO; 4])
            }
            _ => mesh.insert_attribute(attribute, vec![Vec3::Y; 4]),
        }
    }
    mesh
}
