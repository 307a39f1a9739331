//! Viewpoints on the landscape, and inside it.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::framing::{bearings, clear_distance, sunlight, sunward};
use crate::{
    Site, World,
    worldgen::{
        columns::{Area, Columns},
        span,
    },
};

/// Of many viewpoints, the one with the most liquid in the middle distance and peaks beyond it.
pub fn vista(world: &World) -> Transform {
    let sun = sunward(world);
    let size = world.layout.size.as_vec2().min(Vec2::splat(4096.0));
    let places = span(IVec2::splat(-5), IVec2::splat(5)).map(|at| at.as_vec2() / 12.0 * size);
    let eye_height = |at: Vec2| {
        (world.rough_height(at) + 110.0).max(world.terrain.lowest.lerp(world.terrain.peak, 0.55))
    };
    let score = |&(at, ahead): &(Vec2, Vec2)| {
        let eye = eye_height(at);
        let along = |turn: f32| {
            let (mut skyline, mut score) = (-0.7, 0.0);
            for distance in (2..28_u8).map(|step| f32::from(step) * 80.0) {
                let there = at + ahead.rotate(Vec2::from_angle(turn)) * distance;
                let rise = (world.rough_height(there) - eye) / distance;
                if rise > skyline && world.layout.beyond_edge(there) < 0.0 {
                    let (cell, terrain) = (world.layout.cell_at(there), &world.terrain);
                    let is_bank = terrain.shore.distance[cell].abs() < 20.0;
                    score += (rise - skyline).min(0.04)
                        * sunlight(world, there)
                        * (0.4 + 3.0 * f32::from(is_bank) + terrain.slope[cell].min(1.0));
                }
                skyline = skyline.max(rise);
            }
            score - 4.0 * (skyline - 0.1).abs().powi(2) - 2.0 * (skyline - 0.14).max(0.0)
        };
        [-0.5, -0.25, 0.0, 0.25, 0.5].map(along).iter().sum::<f32>()
            - 2.5 * (ahead.dot(sun) - 0.05).abs()
    };
    let candidates = places
        .flat_map(|at| bearings().map(move |ahead| (at, ahead)))
        .map(|view| (score(&view), view));
    let (at, ahead) = candidates
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or((Vec2::ZERO, Vec2::X), |(_, view)| view);
    Transform::from_xyz(at.x, eye_height(at), at.y)
        .looking_to(Vec3::new(ahead.x, -0.15, ahead.y), Vec3::Y)
}

/// Stands deep in a tall chamber near the site, and faces the way out.
pub fn cave(world: &World, site: &Site) -> Option<Transform> {
    let area = Area { min: site.centre().as_ivec2() - 248, size: UVec2::splat(124), step: 4 };
    let Columns { columns, hollows } = world.columns(area);
    let hollows = hollows?;
    let is_air = |at: Vec3| {
        let column = area.column_at(at.xz());
        let down = columns.get(column).map(|column| column.top - 1 - at.y as i32);
        down.is_some_and(|down| down < 0 || hollows[column].unbounded_shr(down as u32) & 1 == 1)
    };
    let chambers =
        hollows.within(IVec2::ZERO, IVec2::MAX).filter(|&at| hollows[at].count_ones() > 12);
    let eyes = chambers.step_by(7).map(|at| {
        let floor = columns[at].top - (u128::BITS - hollows[at].leading_zeros()) as i32;
        area.centre_of(at).extend(floor as f32 + 4.0).xzy()
    });
    let looks =
        eyes.flat_map(|eye| bearings().map(move |ahead| (eye, Vec3::new(ahead.x, 0.1, ahead.y))));
    let score = |&(eye, ahead): &(Vec3, Vec3)| {
        let clear =
            (0..40_u8).map(|step| eye + ahead * 3.0 * f32::from(step)).take_while(|&at| is_air(at));
        let (roofed, open): (Vec<_>, Vec<_>) =
            clear.partition(|at| (at.y as i32) < columns[area.column_at(at.xz())].top);
        roofed.len().min(18).pow(2) * open.len().min(8)
    };
    let mut looks: Vec<_> = looks.map(|look| (score(&look), look)).collect();
    looks.retain(|&(score, _)| score > 0);
    looks.sort_by_key(|&(score, _)| Reverse(score));
    // The coarse columns miss pillars, so the true voxels have the last word.
    let has_room = |&(eye, ahead): &(Vec3, Vec3)| {
        let turned = |turn: f32| Quat::from_rotation_y(turn) * ahead;
        [-0.35, 0.0, 0.35]
            .iter()
            .all(|&turn| clear_distance(world, eye, turned(turn), 12.0) >= 12.0)
    };
    let mut best = looks.iter().map(|&(_, look)| look).take(200);
    let (eye, ahead) = best.clone().find(has_room).or_else(|| best.next())?;
    Some(Transform::from_translation(eye).looking_to(ahead, Vec3::Y))
}
