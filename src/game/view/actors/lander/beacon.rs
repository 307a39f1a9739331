//! The shaft of light that stands over the player's lander while they are out of it.

use bevy::{mesh::MeshTag, prelude::*};

use super::model::{LanderModel, PlayerModel, read_landers};
use crate::game::{
    sim::Astronaut,
    view::{
        actors::{
            glow::{Shine, glow_tag, shining},
            model::ModelSystems,
            shapes::lathe,
        },
        shading::MaterialKind,
        visibility,
    },
};

/// Its radius at each height over the lander's centre, in m.
const PROFILE: [[f32; 2]; 3] = [[0.1, 3.6], [0.9, 60.0], [0.0, 260.0]];
const COLOR: Vec3 = Vec3::new(0.2, 1.0, 0.45);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_beacon);
    app.add_systems(Update, place_beacon.in_set(ModelSystems::Animate).after(read_landers));
}

/// Marks the beacon.
#[derive(Component)]
struct Beacon;

fn spawn_beacon(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    let mesh = shining(lathe(&PROFILE, 10, default()), |_| Shine { core: 0.6, ..default() });
    let drawn = (Mesh3d(meshes.add(mesh)), MaterialKind::Glow, MeshTag(0), Visibility::Hidden);
    commands.spawn((Name::new("Beacon"), Beacon, drawn));
}

fn place_beacon(
    beacon: Single<(&mut Transform, &mut Visibility, &mut MeshTag), With<Beacon>>,
    lander: Single<&LanderModel, With<PlayerModel>>,
    astronauts: Query<(), With<Astronaut>>,
    time: Res<Time>,
) {
    let (mut place, mut shown, mut tag) = beacon.into_inner();
    let is_lit = !astronauts.is_empty() && lander.wreck.is_none();
    shown.set_if_neq(visibility(is_lit));
    if is_lit {
        place.translation = lander.motion.position;
        *tag = glow_tag(COLOR, 0.8 + 0.2 * (3.0 * time.elapsed_secs()).sin());
    }
}
