//! What all viewpoints weigh: the sun, and whether anything is in the way.

use bevy::prelude::*;

use crate::{World, game::sim::is_shaded};

/// The way to the sun, on the level.
pub fn sunward(world: &World) -> Vec2 {
    world.planet().look.sun.direction().xz().normalize()
}

/// How much a place is worth looking at: 1 in the sun, and much less in the shade of a hill.
pub fn sunlight(world: &World, at: Vec2) -> f32 {
    if is_shaded(world, at) { 0.2 } else { 1.0 }
}

/// Whether `at` is well inside the world's edge.
pub fn is_inland(world: &World, at: Vec2) -> bool {
    -world.layout.beyond_edge(at) > 0.06 * world.layout.size.min_element() as f32
}

/// How far a ray gets before it meets a voxel, up to `farthest` metres.
pub fn clear_distance(world: &World, from: Vec3, way: Vec3, farthest: f32) -> f32 {
    world.cast_ray(from.into(), way.into(), farthest).map_or(farthest, |hit| hit.distance)
}

/// Level directions, all the way round.
pub fn bearings() -> impl Iterator<Item = Vec2> {
    (0..24_u8).map(|turn| Vec2::from_angle(f32::from(turn) * std::f32::consts::TAU / 24.0))
}

/// Looks at `subject` from the side that is least blocked and best lit, or nearest `preferred`.
pub fn orbit(
    world: &World,
    subject: Vec3,
    distance: f32,
    pitch: f32,
    preferred: Option<Vec2>,
) -> Transform {
    let sun = sunward(world);
    let clearing = |side: Vec2| {
        let needed = |step: u8| {
            let out = distance * f32::from(step) / 12.0;
            (world.skyline_at(subject.xz() + side * out) + 3.0 - subject.y) / out
        };
        (4..=13).map(needed).fold(pitch.tan(), f32::max)
    };
    let score = |&side: &Vec2| {
        preferred.map_or(-(side.dot(sun) - 0.1).abs(), |toward| 1.5 * side.dot(toward))
            - 4.0 * clearing(side)
    };
    let side = bearings().max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(Vec2::X);
    let eye = subject + Vec3::new(side.x, clearing(side), side.y) * distance;
    Transform::from_translation(eye).looking_at(subject + Vec3::Y * 0.08 * distance, Vec3::Y)
}
