//! Searches a world for loose ground of a given steepness, on which to stage a slide or a crater.

use bevy::prelude::*;

use crate::{
    World,
    worldgen::{columns::Tile, ramp, span},
};

/// A place on sand or snow, away from the sites, where for 40 m around the ground rises by as
/// nearly `slope` for each metre as can be found. It prefers sunlit places, and those away
/// from banks, which never give way.
pub fn loose_slope(world: &World, slope: f32) -> Option<Vec3> {
    let (slopes, sun) = (&world.terrain.slope, world.planet().look.sun.direction());
    let places = span(IVec2::splat(-60), IVec2::splat(60));
    let places =
        places.map(|at| (at.as_vec2() / 150.0 * world.layout.size.as_vec2()).floor() + 0.5);
    let misfit = |at: Vec2| {
        let around = span(IVec2::splat(-2), IVec2::splat(2));
        let off = around
            .map(|step| (slopes[world.layout.cell_at(at + 10.0 * step.as_vec2())] - slope).abs());
        let rise = world.terrain.height.gradient(world.layout.cell_at(at)) / world.layout.cell;
        let own = (slopes[world.layout.cell_at(at)] - slope).abs();
        let shade = rise.dot(sun.xz()).max(-0.3) + 4.0 * f32::from(is_shaded(world, at));
        let bank = ramp(45.0, 15.0, world.terrain.shore.distance[world.layout.cell_at(at)]);
        off.sum::<f32>() + 25.0 * own + 2.0 * shade + 8.0 * bank
    };
    let clear =
        places.filter(|&at| world.sites.iter().all(|site| site.centre().distance(at) > 90.0));
    let mut ranked: Vec<_> = clear.map(|at| (misfit(at), at)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().find_map(|(_, at)| {
        let column = world.column_at(at);
        matches!(column.tile, Tile::Sand | Tile::Snow)
            .then(|| Vec3::new(at.x, column.top as f32, at.y))
    })
}

/// Whether a hill stands between the ground at `at` and the sun.
pub fn is_shaded(world: &World, at: Vec2) -> bool {
    let (sun, start) = (world.planet().look.sun.direction(), world.rough_height(at) + 3.0);
    let blocks = |out: f32| world.rough_height(at + sun.xz() * out) > start + sun.y * out;
    (0..12).map(|step| 20.0 * 1.45_f32.powi(step)).any(blocks)
}
