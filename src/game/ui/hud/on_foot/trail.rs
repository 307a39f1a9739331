//! On a raid, dots on the ground that lead through the doors to the relic, and back to the lander.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{LayerId, Stroke},
};

use crate::{
    game::{
        sim::{Ground, Player, Walker, Wayfinder},
        ui::{hud::projection::ScreenProjection, widgets::theme},
    },
    raid::{aiming::is_in_sight, footing::STEP},
    voxel::VoxelQuery,
};

/// The way is found again this often, in s.
const INTERVAL: f32 = 0.5;
/// The dots are this far apart and this high over the ground, in m; there are this many.
const SPACING: f32 = 1.6;
const LIFT: f32 = 0.25;
const DOTS: usize = 18;
/// No dot is drawn this near the astronaut, in m.
const CLEARANCE: f32 = 2.0;
/// A dot's radius at a metre's distance, and the least and most that it is drawn with; in points.
const RADIUS: f32 = 48.0;
const RADII: [f32; 2] = [2.6, 5.5];

/// The dots, and when they were laid, in s.
#[derive(Default)]
pub struct Trail {
    dots: Vec<Vec3>,
    laid_at: f32,
}

pub fn show_trail(
    mut contexts: EguiContexts,
    walker: Single<&Walker, With<Player>>,
    wayfinder: Wayfinder,
    ground: Res<Ground>,
    projection: ScreenProjection,
    time: Res<Time>,
    mut trail: Local<Trail>,
) -> Result {
    if time.elapsed_secs() > trail.laid_at + INTERVAL {
        let below = walker.feet.with_y(ground.firm_floor_under(walker.shoulders()));
        let dots = dots_along(&ground, &wayfinder.way_from(below).corners);
        *trail = Trail { dots, laid_at: time.elapsed_secs() };
    }
    let (painter, eye) =
        (contexts.ctx_mut()?.layer_painter(LayerId::background()), projection.eye());
    let is_shown = |&&dot: &&Vec3| {
        let is_behind_body =
            walker.target().distance_along(eye, (dot - eye).normalize_or_zero()).is_some();
        dot.distance(walker.feet) > CLEARANCE && !is_behind_body && is_in_sight(&ground, eye, dot)
    };
    for &dot in trail.dots.iter().filter(is_shown) {
        if let Some(at) = projection.project(painter.ctx().viewport_rect(), dot) {
            let radius = (RADIUS / dot.distance(eye)).clamp(RADII[0], RADII[1]);
            painter.circle(at, radius, theme::ACCENT, Stroke::new(1.0, theme::SHADOW));
        }
    }
    Ok(())
}

/// Each leg's dots are counted from its far corner, so that they stay put as the walker goes on.
fn dots_along(ground: &VoxelQuery, corners: &[Vec3]) -> Vec<Vec3> {
    let along_leg = |leg: &[Vec3]| {
        let (from, to) = (leg[0].xz(), leg[1].xz());
        let steps = (0..(from.distance(to) / SPACING).round() as u32).rev();
        steps.map(move |step| to.move_towards(from, step as f32 * SPACING))
    };
    let mut height = corners.first().map_or(0.0, |start| start.y);
    let on_ground = |at: Vec2| {
        height = ground.firm_floor_under(at.extend(height + SPACING * STEP).xzy());
        at.extend(height + LIFT).xzy()
    };
    corners.windows(2).flat_map(along_leg).take(DOTS).map(on_ground).collect()
}
