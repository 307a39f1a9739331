//! Finds loose ground, for slides and craters.

use bevy::prelude::*;

use super::framing::{bearings, is_shaded, orbit};
use crate::{
    World,
    worldgen::{columns::Tile, ramp, span},
};

/// Rise per metre: steeper than running sand stops at, and not yet bare cliff.
const SLIP_FACE_SLOPE: f32 = 0.72;

/// A place on a slope that slides if it is disturbed.
pub fn slip_face(world: &World) -> Option<Vec3> {
    loose_slope(world, SLIP_FACE_SLOPE)
}

/// Looks across the slip face, from a little downhill.
pub fn beside_slip_face(world: &World) -> Option<Transform> {
    let face = slip_face(world)?;
    let uphill = world.terrain.height.gradient(world.layout.cell_at(face.xz()));
    let side = (-uphill.normalize_or(Vec2::X)).rotate(Vec2::from_angle(-0.9));
    Some(orbit(world, face - 3.0 * Vec3::Y, 40.0, 0.18, Some(side)))
}

/// Level loose ground, or else open ground near the site. It avoids banks, which never give way.
pub fn crash_site(world: &World) -> Vec3 {
    let dryness = |at: Vec2| world.terrain.shore.distance[world.layout.cell_at(at)].min(25.0);
    loose_slope(world, 0.2).filter(|at| dryness(at.xz()) > 15.0).unwrap_or_else(|| {
        let site = world.sites[0].centre();
        let score = |&at: &Vec2| {
            let slope = world.terrain.slope[world.layout.cell_at(at)];
            dryness(at) - 30.0 * slope - (world.skyline_at(at) - world.rough_height(at)).abs()
        };
        let ring = bearings().map(|side| site + 85.0 * side);
        let at = ring.max_by(|a, b| score(a).total_cmp(&score(b))).unwrap_or(site);
        at.extend(world.skyline_at(at)).xzy()
    })
}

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
