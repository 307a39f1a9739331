//! The shaft of light that stands over the player's lander while they are out of it.

use bevy::{mesh::MeshTag, prelude::*};

use super::model::{LanderModel, PlayerModel, read_landers};
use crate::game::{
    sim::Astronaut,
    view::{
        actors::{
            glow::{glow_tag, shaft},
            model::ModelSystems,
        },
        shading::MaterialKind,
        visibility,
    },
};

/// It starts this far over the lander's centre, in m.
const BASE: f32 = 3.6;
const COLOR: Vec3 = Vec3::new(0.2, 1.0, 0.45);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_beacon);
    app.add_systems(Update, place_beacon.in_set(ModelSystems::Animate).after(read_landers));
}

/// Marks the beacon.
#[derive(Component)]
struct Beacon;

fn spawn_beacon(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    let drawn =
        (Mesh3d(meshes.add(shaft(BASE))), MaterialKind::Glow, MeshTag(0), Visibility::Hidden);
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
