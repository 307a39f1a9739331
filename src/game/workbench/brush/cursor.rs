//! Where the brush is on the land, and the outlines that show it.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{self, LayerId, Shape, Stroke};

use crate::{
    game::ui::{ScreenProjection, theme},
    voxel::VoxelQuery,
};

/// How far from the camera the brush works.
const REACH_METRES: f32 = 400.0;
/// The brush's centre is this far short of the ground, so that it is in an open voxel.
const STANDOFF_METRES: f32 = 0.25;
/// The cursor is a polygon with this many corners.
const CURSOR_CORNERS: u8 = 24;

/// The brush, where it is over the land.
pub struct Cursor {
    pub centre: Vec3,
    /// Whether the button is held, and whether it was pressed on this frame.
    pub is_down: bool,
    pub has_just_gone_down: bool,
}

/// Finds the brush and draws it, unless the pointer is on a panel or on the sky.
pub fn show(
    context: &egui::Context,
    projection: &ScreenProjection,
    ground: &VoxelQuery,
    radius: f32,
) -> Option<Cursor> {
    let is_free = !context.is_pointer_over_egui() && !context.egui_is_using_pointer();
    let pointer = context.pointer_hover_pos().filter(|_| is_free)?;
    let centre = pick_surface(ground, projection.ray(context.viewport_rect(), pointer))?;
    let ring = (0..CURSOR_CORNERS).map(|corner| {
        let angle = TAU * f32::from(corner) / f32::from(CURSOR_CORNERS);
        centre + Quat::from_rotation_y(angle) * Vec3::X * radius
    });
    draw_outline(context, projection, ring, theme::TEXT);
    let (is_held, has_just_gone_down) =
        context.input(|input| (input.pointer.primary_down(), input.pointer.primary_pressed()));
    Some(Cursor { centre, is_down: is_held || has_just_gone_down, has_just_gone_down })
}

/// Where `ray` meets the ground or a liquid, if that is within reach.
fn pick_surface(ground: &VoxelQuery, ray: Ray3d) -> Option<Vec3> {
    let hit = ground.raycast(ray.origin, *ray.direction, REACH_METRES);
    let distance = hit.map_or(REACH_METRES, |hit| (hit.distance - STANDOFF_METRES).max(0.0));
    let end = ray.get_point(distance);
    if !ground.is_liquid(end) {
        return hit.map(|_| end);
    }
    // The raycast passes through liquid, so go back to where the ray went under.
    let level = ground.surface_at(end.xz()).surface() as f32;
    let entry = ray.intersect_plane(Vec3::Y * level, InfinitePlane3d::new(Vec3::Y));
    Some(ray.get_point(entry.map_or(distance, |entry| entry.min(distance))))
}

/// Draws nothing if any corner is behind the camera.
pub fn draw_outline(
    context: &egui::Context,
    projection: &ScreenProjection,
    corners: impl Iterator<Item = Vec3>,
    color: egui::Color32,
) {
    let points = corners.map(|corner| projection.project(context.viewport_rect(), corner));
    if let Some(points) = points.collect() {
        let outline = Shape::closed_line(points, Stroke::new(1.2, color));
        context.layer_painter(LayerId::background()).add(outline);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::worldgen::test_recipe;

    #[test]
    fn the_brush_stops_on_dry_ground_and_on_top_of_water_and_misses_the_sky() {
        let world = Arc::new(test_recipe("verdant", 1, 500, &[]).generate().unwrap());
        let ground = VoxelQuery::new(world.clone());
        let from_above = |point: Vec3| {
            pick_surface(&ground, Ray3d::new(point + 3.0 * Vec3::Y, Dir3::NEG_Y)).unwrap()
        };

        let pad = world.sites[0].position();
        let floor = ground.floor_under(pad + Vec3::Y);
        assert!((from_above(pad).y - floor - STANDOFF_METRES).abs() < 0.01);
        assert_eq!(pick_surface(&ground, Ray3d::new(pad + 90.0 * Vec3::Y, Dir3::Y)), None);

        let midstream = world.rivers.iter().flat_map(|river| &river.points).map(|point| point.at);
        let mut surfaces =
            midstream.map(|at| Vec3::new(at.x, ground.surface_at(at).surface() as f32, at.y));
        let is_open = |surface: Vec3| ground.raycast(surface, Vec3::Y, 4.0).is_none();
        let water = surfaces.find(|&at| ground.is_liquid(at - 0.5 * Vec3::Y) && is_open(at));
        let water = water.unwrap();
        assert!(from_above(water).distance(water) < 0.01);
    }
}
