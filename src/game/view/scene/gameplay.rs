//! The fields of the `scene` uniform that only the game fills. In a host app they stay zero.

use bevy::prelude::*;

use super::NextScene;
use crate::{
    flight::craft::PADS,
    game::{
        sim::Scorches,
        view::{
            LanderModel, PlayerModel, Scanner, SteepGroundStripes, TerrainViewer, ViewSystems,
            shading::uniforms::SCORCHES, sky::transit::Transit,
        },
    },
    worldgen::ramp,
};

/// The middle of the cabin, from the lander's centre.
const CABIN: Vec3 = Vec3::new(0.0, 1.9, 0.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<SteepGroundStripes>().add_systems(
        Update,
        (describe_player, describe_transit, describe_scanner, describe_scorches)
            .in_set(ViewSystems::Describe),
    );
}

fn describe_player(
    mut scene: ResMut<NextScene>,
    model: Single<&LanderModel, With<PlayerModel>>,
    stripes: Res<SteepGroundStripes>,
) {
    let part = |offset: Vec3, compression| (model.motion.rotation * offset).extend(compression);
    let [a, b, c, d] = std::array::from_fn(|leg| part(PADS[leg], model.leg_compression[leg]));
    scene.craft = model.motion.position;
    scene.craft_parts = [a, b, c, d, part(CABIN, 0.0)];
    scene.throttle = model.throttle;
    // Nobody lands at speed, and the stripes would only hide the scenery.
    scene.slope_tint = f32::from(stripes.0) * ramp(20.0, 10.0, model.motion.horizontal_speed());
}

fn describe_transit(mut scene: ResMut<NextScene>, transit: Res<Transit>) {
    scene.warp = transit.warp;
    scene.nearness = transit.globe_radius;
    scene.globe = transit.globe_centre;
    scene.plasma = transit.plasma;
    scene.veil = transit.opacity;
}

fn describe_scanner(mut scene: ResMut<NextScene>, scanner: Res<Scanner>) {
    let Rect { min, max } = scanner.place.unwrap_or_default();
    scene.scanner = Vec4::new(min.x, min.y, max.x, max.y);
    scene.crt = f32::from(scanner.has_crt);
}

/// There is room for those marks that are largest and darkest on screen.
fn describe_scorches(
    mut scene: ResMut<NextScene>,
    scorches: Res<Scorches>,
    viewer: Single<&Transform, With<TerrainViewer>>,
) {
    let mut marks: Vec<_> = (scorches.iter())
        .map(|mark| {
            (mark.centre.distance(viewer.translation) / (mark.radius * mark.darkness), mark)
        })
        .collect();
    marks.sort_by(|a, b| a.0.total_cmp(&b.0));
    scene.scorch_count = marks.len().min(SCORCHES) as u32;
    for (slot, (_, mark)) in scene.scorches.iter_mut().zip(marks) {
        *slot = mark.centre.extend(mark.radius.ceil() + 0.99 * mark.darkness);
    }
}
