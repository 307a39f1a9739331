//! Finds loose ground, for slides and craters.

use bevy::prelude::*;

use super::framing::{bearings, orbit};
use crate::{World, game::sim::loose_slope};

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
