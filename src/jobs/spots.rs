//! Finds ground in the wild that the craft can land on. The grid says where that is likely, and the
//! voxels decide.

use std::ops::Range;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::{
    flight::{Difficulty, Motion, approach::drop_start, craft::REACH, par},
    jobs::Job,
    raid::roaming::WalkQuery,
    worldgen::{Site, SiteKind, World, span},
};

/// Places are tried this far apart, in m.
const SPACING: f32 = 8.0;
/// The steepest ground on the grid that is worth a closer look, as a rise for each metre.
const STEEPEST: f32 = 0.24;
/// A spot keeps this far from liquid, from anything built, and from the world's edge; in m.
const SHORE_BERTH: f32 = 7.0;
const STRUCTURE_BERTH: f32 = 25.0;
const EDGE_BERTH: f32 = 60.0;
/// The ground is dry and bare within the first radius, in m. Out to the second, things may rise by
/// so many metres for each metre, which leaves the craft a funnel to come down through.
const BARE_RADIUS: f32 = REACH + 2.5;
const FUNNEL_RADIUS: i32 = 12;
const FUNNEL_SLOPE: f32 = 6.0;
/// The bare ground may be uneven by a voxel, and by this much more for each metre from its middle.
const UNEVENNESS: f32 = 0.16;
/// A job may take this share of the smallest tank, when the autopilot flies it.
const MOST_FUEL: f32 = 0.85;

/// A place to make for that is no site's pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// What its marker calls it.
    pub name: &'static str,
    pub position: Vec3,
}

impl Spot {
    /// As a site with the tightest pad, for the autopilot and the prompts.
    pub fn as_site(self, world: &World) -> Site {
        let Vec3 { x, y, z } = self.position;
        Site { kind: SiteKind::Temple, x, y, z, ..world.sites[0] }
    }
}

/// Places at these distances from `centre` where the grid is level and dry, nearest first.
pub fn likely_places(world: &World, centre: Vec2, distances: Range<f32>) -> Vec<Vec2> {
    let reach = IVec2::splat((distances.end / SPACING) as i32);
    let is_likely = |at: &Vec2| {
        let cell = world.layout.cell_at(*at);
        distances.contains(&at.distance(centre))
            && world.layout.beyond_edge(*at) < -EDGE_BERTH
            && world.terrain.slope[cell] < STEEPEST
            && world.terrain.shore.distance[cell] > SHORE_BERTH
            && world.structure_top_near(*at, STRUCTURE_BERTH).is_none()
    };
    let lattice = span(-reach, reach).map(|step| (centre + SPACING * step.as_vec2()).floor() + 0.5);
    let mut places: Vec<_> = lattice.filter(is_likely).collect();
    places.sort_by(|a, b| a.distance(centre).total_cmp(&b.distance(centre)));
    places
}

/// The point at which the pads would first touch, if the craft can come straight down at `at`.
pub fn landing_ground(walking: WalkQuery<'_>, at: Vec2) -> Option<Vec3> {
    let (mut column_at, middle) = (walking.ground.column_reader(), at.floor().as_ivec2());
    let floor = column_at(middle).ground.top;
    let mut highest = floor;
    // The coarse pass turns most places down at a ninth of the cost.
    for step in [3, 1] {
        let reach = IVec2::splat(FUNNEL_RADIUS / step);
        for offset in span(-reach, reach).map(|offset| offset * step) {
            let (column, radius) = (column_at(middle + offset), offset.as_vec2().length());
            let rise = (column.skyline() - floor) as f32;
            let is_fit = match radius <= BARE_RADIUS {
                true => column.ground.level.is_none() && rise.abs() <= 1.0 + UNEVENNESS * radius,
                false => rise <= 2.0 + FUNNEL_SLOPE * (radius - BARE_RADIUS),
            };
            if !is_fit {
                return None;
            } else if radius <= REACH + 1.0 {
                highest = highest.max(column.skyline());
            }
        }
    }
    Some(at.extend(highest as f32).xzy())
}

/// Whether the autopilot can fly from `start` to each of `stops` in turn, with this many kg of
/// cargo after the first, on the smallest tank that `job` is given.
pub fn is_within_reach(world: &World, job: Job, start: Motion, stops: &[Site], cargo: f32) -> bool {
    let (mut tank, mut from) = (job.tank(Difficulty::Hard, world.planet().flight.pull()), start);
    for stop in stops {
        let Some(fuel) = par::fuel(world, stop, from, tank) else { return false };
        // A slung load burns fuel that would have sped up the craft alone.
        tank.left -= fuel * tank.mass() / (tank.mass() - tank.cargo);
        (from, tank.cargo) = (drop_start(stop, 0.0), cargo);
    }
    tank.share() > 1.0 - MOST_FUEL
}
