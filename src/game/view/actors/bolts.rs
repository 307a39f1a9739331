//! Bolts' models: a thin blue streak for the astronaut's, and a slow red ball for a drone's.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{
    glow::{FRIENDLY, HOSTILE, Shine, glow_tag, shining},
    model::{ModelOf, ModelSystems},
    shapes::lathe,
};
use crate::game::{
    sim::Bolt,
    view::{lights::Lamp, shading::MaterialKind},
};

/// Each one's radius from its tail to its tip, in m.
const STREAK: [[f32; 2]; 4] = [[0.0, -1.2], [0.07, 0.4], [0.09, 1.0], [0.0, 1.2]];
const BALL: [[f32; 2]; 7] =
    [[0.0, -1.7], [0.18, -0.5], [0.26, -0.1], [0.25, 0.06], [0.19, 0.18], [0.1, 0.25], [0.0, 0.27]];
/// The light that a bolt casts, against its colour.
const LIGHT: f32 = 22.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<BoltMeshes>().add_systems(Update, spawn_models.in_set(ModelSystems::Spawn));
}

/// The two bolts' meshes, which point along -z.
#[derive(Resource)]
struct BoltMeshes {
    friendly: Handle<Mesh>,
    hostile: Handle<Mesh>,
}

impl FromWorld for BoltMeshes {
    fn from_world(world: &mut World) -> Self {
        let mut add = |profile: &[[f32; 2]]| {
            let shine =
                |at: Vec3| Shine { core: 3.2, rim: 0.3 * (1.0 + 0.5 * at.y).min(1.0), ..default() };
            let mesh = shining(lathe(profile, 16, default()), shine);
            world.add_asset(mesh.rotated_by(Quat::from_rotation_x(-FRAC_PI_2)))
        };
        Self { friendly: add(&STREAK), hostile: add(&BALL) }
    }
}

fn spawn_models(
    mut commands: Commands,
    bolts: Query<(Entity, &Bolt), Added<Bolt>>,
    meshes: Res<BoltMeshes>,
) {
    for (entity, bolt) in &bolts {
        let (mesh, color) = match bolt {
            Bolt::Friendly => (&meshes.friendly, FRIENDLY),
            Bolt::Hostile { .. } => (&meshes.hostile, HOSTILE),
        };
        let drawn = (Mesh3d(mesh.clone()), MaterialKind::Glow, glow_tag(color, 1.0));
        commands.spawn((
            Name::new("Bolt model"),
            ModelOf(entity),
            drawn,
            Lamp::all_round(LIGHT * color),
        ));
    }
}
