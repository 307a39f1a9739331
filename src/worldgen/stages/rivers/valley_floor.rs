//! Lays a river on a coarse grid into the land that the player sees, which is a spline between the cells.
//!
//! The cells give only its way through the valleys. It gets points every few metres, which slide sideways
//! to the valley's floor, and take their levels from the ground there.

use glam::{FloatExt, Vec2};

use super::{
    DrainedLand, RiverPoint,
    course::{self, average},
};
use crate::worldgen::floor;

/// The river slides in this many steps, by this share of a cell in all at most.
const STEPS: usize = 8;
const FARTHEST_SLIDE: f32 = 0.5;
/// Down a bank of this slope it slides at full pace.
const STEEP_BANK: f32 = 0.15;

/// The smooth ground at `at`, with every hollow filled; in m.
pub fn ground(land: DrainedLand<'_>, at: Vec2) -> f32 {
    land.drainage.filled.monotone_bicubic(land.layout.on_grid(at))
}

/// The ground as it is drawn near a lake, in m: it plunges toward the bed, until the rim holds it up.
fn bank(land: DrainedLand<'_>, at: Vec2) -> f32 {
    let on_grid = land.layout.on_grid(at);
    let corners = land.height.within(floor(on_grid), floor(on_grid) + 1);
    let rims =
        corners.filter(|&cell| land.is_submerged(cell)).map(|cell| land.drainage.filled[cell]);
    // Of two hollows side by side, either may be the one that becomes a lake.
    land.height.monotone_bicubic(on_grid).max(rims.reduce(f32::min).unwrap_or(f32::MIN))
}

/// `points` has one for each cell. The new ones keep the level of the cell above them.
pub fn subdivide(points: &[RiverPoint], parts: usize) -> Vec<RiverPoint> {
    let between = points.windows(2).flat_map(|pair| {
        let (from, to) = (pair[0], pair[1]);
        (0..parts).map(move |part| part as f32 / parts as f32).map(move |share| RiverPoint {
            at: from.at.lerp(to.at, share),
            half_width: from.half_width.lerp(to.half_width, share),
            speed: from.speed.lerp(to.speed, share),
            ..from
        })
    });
    between.chain(points.last().copied()).collect()
}

/// Rounds the staircase of cells, and slides it to the lowest ground across its way. Its ends stay.
pub fn slide_down(points: &mut [RiverPoint], land: DrainedLand<'_>) {
    let (cell, parts, last) = (land.layout.cell, land.layout.river_points(), points.len() - 1);
    let mut places = average(points.iter().map(|point| point.at).collect(), |_| parts / 2);
    // It may not slide under the ground ahead, or it would have to cut its way back up.
    let ahead = |index: usize| ground(land, points[(index + parts / 2).min(last)].at);
    let lowest: Vec<_> = (0..=last).map(ahead).collect();
    for _ in 0..STEPS {
        let slid = |index: usize| {
            let along = places[(index + 1).min(last)] - places[index.saturating_sub(1)];
            let (at, aside) = (places[index], 0.1 * cell * along.normalize_or_zero().perp());
            let slope = (ground(land, at + aside) - ground(land, at - aside)) / (0.2 * cell);
            let freedom = (index.min(last - index) as f32 / parts as f32).min(1.0);
            let pace = freedom * (slope / STEEP_BANK).clamp(-1.0, 1.0);
            let to = at - aside.normalize_or_zero() * pace * FARTHEST_SLIDE * cell / STEPS as f32;
            if ground(land, to) < lowest[index] { at } else { to }
        };
        places = average((0..=last).map(slid).collect(), |_| parts.div_ceil(4));
    }
    points.iter_mut().zip(places).for_each(|(point, at)| point.at = at);
}

/// Joins a tributary to `main` at `confluence`, or as far below it as it takes for it not to run uphill.
pub fn join(
    points: &mut Vec<RiverPoint>,
    main: &[RiverPoint],
    confluence: usize,
    land: DrainedLand<'_>,
) {
    let parts = land.layout.river_points();
    let tries = (0..=4).map(|half_cells| {
        let mut joined = points.clone();
        course::join(&mut joined, main, confluence + half_cells * parts / 2, parts);
        let mouth = joined[joined.len() - 1].level;
        let climbs =
            joined.iter().rev().take(4 * parts).map(|it| mouth - ground(land, it.at) as i32);
        (climbs.fold(0, i32::max), joined)
    });
    *points = tries.min_by_key(|&(climb, _)| climb).unwrap_or_default().1;
}

/// Lowers the river to the ground under it, but not below `least`, or below a lake that it runs into.
pub fn settle(points: &mut [RiverPoint], mut least: i32, land: DrainedLand<'_>) {
    let mut floors = vec![least; points.len()];
    for (point, lowest) in points.iter().zip(&mut floors).rev() {
        let cell = land.layout.cell_at(point.at);
        if land.is_submerged(cell) {
            least = least.max(land.level_in(cell).min(point.level));
        }
        *lowest = least;
    }
    let mut level = i32::MAX;
    for (point, lowest) in points.iter_mut().zip(floors) {
        let flat = land.drainage.filled.bilinear(land.layout.on_grid(point.at));
        let own = (ground(land, point.at).min(flat).min(bank(land, point.at)) - 0.5).floor() as i32;
        level = level.min(point.level).min(own).max(lowest);
        point.level = level;
    }
}
