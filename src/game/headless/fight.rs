//! Reads how a fight on foot stands, for a picture or a benchmark.

use bevy::prelude::*;

use crate::{
    game::{
        sim::{ActorMotion, Bolt, DroneAwareness, Lander},
        view::SceneCamera,
    },
    raid::awareness::Alertness,
};

/// A fight is in view with this many drones and a bolt from each side close ahead of the camera:
/// within this distance in m, and this many radians of its axis.
const DRONES_IN_VIEW: usize = 3;
const NEAR: f32 = 22.0;
const AHEAD: f32 = 0.6;
/// The camera must also look no more steeply than this sine, and past the lander.
const STEEPEST: f32 = 0.25;

/// Every actor that has a `C`, with its position.
fn actors_with<C: Component>(app: &App) -> Vec<(&C, Vec3)> {
    let Some(mut actors) = app.world().try_query::<(&C, &ActorMotion)>() else { return Vec::new() };
    actors.iter(app.world()).map(|(it, motion)| (it, motion.current.position)).collect()
}

/// How many drones are hunting.
pub fn hunters(app: &App) -> usize {
    let drones = actors_with::<DroneAwareness>(app);
    drones.iter().filter(|(it, _)| it.alertness == Alertness::Hunting).count()
}

pub fn has_begun(app: &App) -> bool {
    hunters(app) > 0
}

pub fn is_in_view(app: &App) -> bool {
    let cameras = app.world().try_query_filtered::<&Transform, With<SceneCamera>>();
    let Some(&camera) = cameras.and_then(|mut all| all.single(app.world()).ok()) else {
        return false;
    };
    let is_shown = |at: Vec3| {
        let offset = at - camera.translation;
        offset.length() < NEAR && offset.angle_between(*camera.forward()) < AHEAD
    };
    let is_in_front = |at: Vec3| (at - camera.translation).angle_between(*camera.forward()) < AHEAD;
    let is_blocked = actors_with::<Lander>(app).iter().any(|&(_, at)| is_in_front(at));
    if is_blocked || camera.forward().y.abs() > STEEPEST {
        return false;
    }
    let drones = actors_with::<DroneAwareness>(app);
    let bolts = actors_with::<Bolt>(app);
    let has_bolt = |is_friendly| {
        bolts.iter().any(|&(&bolt, at)| (bolt == Bolt::Friendly) == is_friendly && is_shown(at))
    };
    drones.iter().filter(|(it, at)| it.has_sight && is_shown(*at)).count() >= DRONES_IN_VIEW
        && has_bolt(true)
        && has_bolt(false)
}
