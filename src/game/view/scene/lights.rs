//! The lamps and blob shadows in the `scene` uniform. There is room for those that matter most.

use bevy::prelude::*;

use super::NextScene;
use crate::game::view::{
    TerrainViewer, ViewSystems,
    actors::ModelOf,
    lights::{BlobShadow, Lamp},
    shading::uniforms::LAMPS,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (describe_lamps, describe_blob_shadows).in_set(ViewSystems::Describe));
}

/// Global transforms are a frame old here, so they are worked out afresh.
fn describe_lamps(
    mut scene: ResMut<NextScene>,
    lamps: Query<(Entity, &Lamp)>,
    transforms: TransformHelper,
    viewer: Single<&Transform, With<TerrainViewer>>,
) {
    let mut lit: Vec<_> = (lamps.iter().filter(|(_, lamp)| lamp.color != Vec3::ZERO))
        .filter_map(|(entity, lamp)| {
            Some((transforms.compute_global_transform(entity).ok()?, lamp))
        })
        .collect();
    let faintness = |(place, lamp): &(GlobalTransform, &Lamp)| {
        place.translation().distance_squared(viewer.translation) / lamp.color.element_sum()
    };
    lit.sort_by(|a, b| faintness(a).total_cmp(&faintness(b)));
    lit.truncate(LAMPS);
    (scene.lamp_count, scene.lamp_colors) = (lit.len() as u32, default());
    for (slot, (place, lamp)) in lit.into_iter().enumerate() {
        scene.lamp_places[slot] = place.translation().extend(0.0);
        scene.lamp_cones[slot] = place.forward().extend(lamp.half_angle.cos());
        scene.lamp_colors[slot] = lamp.color.extend(0.0);
    }
}

fn describe_blob_shadows(
    mut scene: ResMut<NextScene>,
    models: Query<(&Transform, &BlobShadow), With<ModelOf>>,
    viewer: Single<&Transform, With<TerrainViewer>>,
) {
    let mut blobs: Vec<_> =
        models.iter().map(|(place, blob)| place.translation.extend(blob.radius)).collect();
    let smallness = |blob: &Vec4| blob.xyz().distance(viewer.translation) / blob.w;
    blobs.sort_by(|a, b| smallness(a).total_cmp(&smallness(b)));
    scene.blobs = std::array::from_fn(|slot| blobs.get(slot).copied().unwrap_or_default());
}
