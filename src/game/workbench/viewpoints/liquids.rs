//! Viewpoints on rivers, lakes and falls.

use bevy::prelude::*;

use super::framing::{bearings, clear_distance, is_inland, orbit, sunlight, sunward};
use crate::{
    World,
    planet::LiquidKind,
    worldgen::rivers::{Fall, RiverPoint},
};

/// Looks along a broad river from over its water, where no tree is in the way.
pub fn river(world: &World) -> Option<Transform> {
    let reach = broad_reach(world)?;
    let (point, along) = (&reach[4], (reach[8].at - reach[0].at).normalize_or(Vec2::X));
    let side = Some(along.rotate(Vec2::from_angle(0.15)));
    Some(orbit(world, surface(point), 34.0 + 3.0 * point.half_width, 0.36, side))
}

/// Looks straight down on a broad river, with north up.
pub fn above_river(world: &World) -> Option<Transform> {
    let point = &broad_reach(world)?[4];
    let eye = surface(point) + Vec3::Y * 1.7 * point.half_width;
    Some(Transform::from_translation(eye).looking_to(Vec3::NEG_Y, Vec3::NEG_Z))
}

/// Looks along a broad river from just over its bed.
pub fn underwater(world: &World) -> Option<Transform> {
    let reach = broad_reach(world).filter(|_| world.planet().liquid.kind == LiquidKind::Water)?;
    let (point, along) = (&reach[4], (reach[8].at - reach[0].at).normalize_or(Vec2::X));
    let depth = (point.level - world.column_at(point.at).top) as f32;
    let ahead = along.rotate(Vec2::from_angle(0.7)).extend(0.15).xzy();
    Some(
        Transform::from_translation(surface(point) - 0.6 * depth * Vec3::Y)
            .looking_to(ahead, Vec3::Y),
    )
}

/// Stands downstream of the fall that shows the most liquid from there.
pub fn waterfall(world: &World) -> Option<Transform> {
    let sun = sunward(world);
    let foot = |fall: &Fall| fall.lip[fall.lip.len() / 2].extend(fall.bottom as f32).xzy();
    let merit = |fall: &Fall| {
        (fall.top - fall.bottom) as f32
            * fall.lip.len() as f32
            * (0.1 + f32::from(is_inland(world, foot(fall).xz())))
            * sunlight(world, foot(fall).xz() + 15.0 * fall.heading).sqrt()
            * (1.6 + fall.heading.dot(sun))
    };
    let mut falls: Vec<_> = world.falls().map(|fall| (merit(&fall), fall)).collect();
    falls.sort_by(|a, b| b.0.total_cmp(&a.0));
    let views = falls.iter().take(24).flat_map(|(merit, fall)| {
        let (foot, drop) = (foot(fall), (fall.top - fall.bottom) as f32);
        let distance = 14.0 + 1.25 * drop + 0.6 * fall.lip.len() as f32;
        [-0.6, -0.35, -0.1, 0.1, 0.35, 0.6].map(|turn: f32| {
            let side = fall.heading.rotate(Vec2::from_angle(turn));
            let eye = foot + (side * distance).extend(0.45 * drop + 5.0).xzy();
            let is_seen = |&share: &f32| {
                let way = foot + (2.0 * fall.heading).extend(share * drop).xzy() - eye;
                clear_distance(world, eye, way, way.length()) > way.length() - 4.0
            };
            let seen = [0.1, 0.4, 0.7, 1.0].into_iter().filter(is_seen).count() as f32;
            let score = merit * (0.01 + seen.powi(4)) * (1.0 - 0.3 * (turn.abs() - 0.35).abs());
            (
                score,
                Transform::from_translation(eye).looking_at(foot + 0.5 * drop * Vec3::Y, Vec3::Y),
            )
        })
    });
    views.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, view)| view)
}

/// Stands over a shore of the largest lake, with the sun to one side.
pub fn lake(world: &World) -> Option<Transform> {
    let lake = world.standing.lakes.iter().max_by_key(|lake| lake.cells.len())?;
    let shore = |cell: IVec2| world.standing.shore.distance[cell];
    let middle = world
        .layout
        .centre_of(*lake.cells.iter().min_by(|&&a, &&b| shore(a).total_cmp(&shore(b)))?);
    let shallows = bearings().filter_map(|side| {
        let mut outward = (0..200_u8).map(|step| middle + side * 5.0 * f32::from(step));
        let bank = outward.find(|&at| shore(world.layout.cell_at(at)) > 0.0)?;
        Some((bank - side * (0.7 * bank.distance(middle)).min(75.0), side))
    });
    let sun = sunward(world);
    let score = |&(at, side): &(Vec2, Vec2)| {
        let behind = world.rough_height(at + 110.0 * side) - lake.level as f32;
        sunlight(world, at) - side.dot(sun).abs() - behind / 30.0
    };
    let (at, side) =
        shallows.max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or((middle, Vec2::X));
    Some(orbit(world, at.extend(lake.level as f32).xzy(), 125.0, 0.22, Some(side)))
}

fn surface(point: &RiverPoint) -> Vec3 {
    Vec3::new(point.at.x, point.level as f32, point.at.y)
}

/// Nine points of the widest level reach that is clear of lakes.
fn broad_reach(world: &World) -> Option<&[RiverPoint]> {
    let reaches = world.rivers.iter().flat_map(|river| river.points.windows(9));
    let scored = reaches.map(|reach| {
        let point = &reach[4];
        let clear =
            world.standing.shore.distance[world.layout.cell_at(point.at)].clamp(0.0, 90.0) / 90.0;
        let is_level = reach[0].level == reach[8].level;
        (
            reach,
            [0, 4, 8].map(|at| sunlight(world, reach[at].at)).iter().product::<f32>()
                * point.half_width
                * clear
                * (0.2 + f32::from(is_level))
                * (0.2 + f32::from(is_inland(world, point.at))),
        )
    });
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(reach, _)| reach)
}
