//! Shadows near the camera. Bevy draws the land and every model into the sun's shadow maps, and
//! `shaders/shadows.wgsl` reads them. Beyond their reach, and at `low`, an actor's shadow is a blob.

use bevy::{light::CascadeShadowConfigBuilder, prelude::*};

use crate::game::{
    sim::NeedsGround,
    view::{
        Quality, ViewSystems,
        actors::{ModelOf, ModelSystems},
        shading::{ActiveLook, WarmingUp},
        terrain::TerrainShown,
    },
};

/// Where the finest cascade ends, in m from the camera.
const FIRST_CASCADE: f32 = 14.0;
/// An actor's blob is this share as wide as the ball that holds it.
const BLOB_SHARE: f32 = 0.42;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_sun);
    let systems = (fit_cascades.run_if(resource_changed::<Quality>), aim_sun, add_blob_shadows);
    app.add_systems(Update, systems.in_set(ViewSystems::Pose).after(ModelSystems::Spawn));
}

/// On an actor's model: the sphere that stands in for it where there is no shadow map.
#[derive(Component)]
pub struct BlobShadow {
    pub radius: f32,
}

/// Marks the light whose shadow maps are the sun's. It is there for those alone.
#[derive(Component)]
struct Sun;

fn spawn_sun(mut commands: Commands) {
    commands.spawn((Name::new("Sun"), Sun, DirectionalLight::default()));
}

fn fit_cascades(mut commands: Commands, sun: Single<Entity, With<Sun>>, quality: Res<Quality>) {
    if let Some((num_cascades, maximum_distance)) = quality.settings().shadow_cascades {
        let cascades = CascadeShadowConfigBuilder {
            num_cascades,
            maximum_distance,
            first_cascade_far_bound: FIRST_CASCADE,
            ..default()
        };
        commands.entity(*sun).insert(cascades.build());
    }
}

fn aim_sun(
    sun: Single<(&mut DirectionalLight, &mut Transform), With<Sun>>,
    look: Res<ActiveLook>,
    quality: Res<Quality>,
    shown: Res<TerrainShown>,
    warming_up: Res<WarmingUp>,
) {
    let (mut light, mut transform) = sun.into_inner();
    let is_up = (shown.0 || warming_up.0) && look.sun.elevation > 0.0;
    light.shadow_maps_enabled = is_up && quality.settings().shadow_cascades.is_some();
    transform.set_if_neq(Transform::IDENTITY.looking_to(-look.sun.direction(), Vec3::Y));
}

fn add_blob_shadows(
    mut commands: Commands,
    models: Query<(Entity, &ModelOf), Without<BlobShadow>>,
    actors: Query<&NeedsGround>,
) {
    for (model, of) in &models {
        if let Ok(actor) = actors.get(of.0) {
            commands.entity(model).try_insert(BlobShadow { radius: BLOB_SHARE * actor.radius });
        }
    }
}
