//! The relic's model: a gem in golden rings, which turns over its altar or in the astronaut's hand.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use super::{
    astronaut::{AstronautModel, carried_relic},
    glow::{RELIC_GOLD, glow_tag, orb},
    model::ModelSystems,
    shapes::{Skin, joined, lathe},
};
use crate::game::{
    sim::{ActorMotion, Relic},
    view::{
        ViewSystems,
        lights::Lamp,
        shading::{Finish, MaterialKind},
        visibility,
    },
};

const GEM: Skin = Finish::Lamp.with_color([0.55, 0.3, 0.03]);
const GOLD: Skin = Finish::Metal.with_color([0.95, 0.6, 0.12]);
/// How fast it turns, in rad/s, and its size on the altar and when it is carried.
const SPIN: f32 = 1.3;
const ALTAR_SCALE: f32 = 1.35;
const CARRIED_SCALE: f32 = 0.5;
/// The light that it casts, against its colour.
const LIGHT: f32 = 10.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_model);
    app.add_systems(Update, place_model.after(ModelSystems::Animate).in_set(ViewSystems::Pose));
}

/// Marks the one model, which is hidden while there is no relic to show.
#[derive(Component)]
struct RelicModel;

fn spawn_model(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    let gem = lathe(&[[0.0, -0.45], [0.26, 0.0], [0.0, 0.45]], 6, GEM).with_computed_flat_normals();
    let ring = |radius: f32, tilt: f32| {
        let profile = [[radius, -0.04], [radius + 0.05, 0.0], [radius, 0.04], [radius, -0.04]];
        lathe(&profile, 20, GOLD).rotated_by(Quat::from_rotation_x(tilt))
    };
    let body = joined([gem, ring(0.42, 0.5), ring(0.52, FRAC_PI_2 + 0.4)])?;
    let halo = (Mesh3d(meshes.add(orb())), MaterialKind::Glow, glow_tag(RELIC_GOLD, 0.14));
    commands.spawn((
        (Name::new("Relic model"), RelicModel, Visibility::Hidden, Lamp::default()),
        (Mesh3d(meshes.add(body)), MaterialKind::Craft),
        children![(halo, Transform::from_scale(Vec3::splat(0.9)))],
    ));
    Ok(())
}

/// The relic's model, as it is placed.
type Placed = (&'static mut Transform, &'static mut Visibility, &'static mut Lamp);

fn place_model(
    model: Single<Placed, (With<RelicModel>, Without<AstronautModel>)>,
    on_altar: Query<&ActorMotion, With<Relic>>,
    astronaut: Single<(&AstronautModel, &Transform)>,
    time: Res<Time>,
) {
    let ((mut place, mut shown, mut lamp), seconds) = (model.into_inner(), time.elapsed_secs());
    let floating = on_altar.iter().next().map(|motion| {
        Transform::from_translation(motion.current.position + Vec3::Y * 0.1 * (2.0 * seconds).sin())
            .with_scale(Vec3::splat(ALTAR_SCALE))
    });
    let carried = carried_relic(astronaut.0)
        .map(|on_back| *astronaut.1 * on_back.with_scale(Vec3::splat(CARRIED_SCALE)));
    let wanted = floating.or(carried);
    shown.set_if_neq(visibility(wanted.is_some()));
    *lamp = Lamp::all_round(LIGHT * RELIC_GOLD * wanted.map_or(0.0, |place| place.scale.x));
    if let Some(wanted) = wanted {
        *place = wanted * Transform::from_rotation(Quat::from_rotation_y(SPIN * seconds));
    }
}
