//! Viewpoints on rivers, lakes and falls.

use bevy::prelude::*;

use super::framing::{bearings, is_inland, orbit, sunlight, sunward};
use crate::{World, worldgen::rivers::RiverPoint};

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

/// Stands downstream of the fall that shows the most liquid from there.
pub fn waterfall(world: &World) -> Option<Transform> {
    let sun = sunward(world);
    let views =
        world.rivers.iter().flat_map(|river| river.waterfalls()).flat_map(|(pair, drop)| {
            let (drop, width) = (drop as f32, 2.0 * pair[0].half_width);
            let downstream = (pair[1].at - pair[0].at).normalize_or(Vec2::X);
            let foot = surface(&pair[1]) - (0.5 * width * downstream).extend(0.0).xzy();
            let distance = 22.0 + 1.3 * drop + width;
            [-0.5, -0.25, 0.0, 0.25, 0.5].map(|turn| {
                let side = downstream.rotate(Vec2::from_angle(turn));
                let eye = foot + (side * distance).extend(0.5 * drop + 9.0).xzy();
                let mut sight = (3..=8_u8).map(|step| foot.lerp(eye, f32::from(step) / 8.0));
                let is_clear = sight.all(|at| world.skyline_at(at.xz()) < at.y);
                let score = drop.min(30.0)
                    * width.powf(1.5)
                    * (0.1 + f32::from(is_inland(world, foot.xz())))
                    * sunlight(world, eye.midpoint(foot).xz()).sqrt()
                    * (1.8 + downstream.dot(sun))
                    * (0.001 + f32::from(is_clear));
                (
                    score - turn.abs(),
                    Transform::from_translation(eye)
                        .looking_at(foot + 0.7 * drop * Vec3::Y, Vec3::Y),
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
