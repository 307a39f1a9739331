//! Cuts river beds and banks from the curves, and lays their current.
//!
//! Each reach floods the columns within its width, and a column takes the *lowest* level that any
//! reach or lake offers. So from any wet column there is a side-to-side path to a reach's centre
//! line, and on down the river, along which the level never rises: no river breaks or ends blind.

use glam::{FloatExt, Vec2};

use crate::worldgen::{
    Grid, RandomStream, World,
    columns::{Area, Column},
    ramp,
    stages::rivers::Reach,
};

/// How far from the liquid a river shapes its banks, in m.
const BANK: f32 = 7.0;
/// The cliff round a plunge pool has bays of about this width and up to this depth, in m.
const BAY_WIDTH: f32 = 7.0;
const BAY_DEPTH: f32 = 5.0;
/// How far that cliff rises in a metre.
const CLIFF_RISE: f32 = 7.0;

/// What the reaches near a column ask of it.
#[derive(Clone, Copy)]
struct RiverClaims {
    level: i32,
    /// The distance from the nearest river's edge, in m; negative inside.
    distance: f32,
    /// The way from that river's centre line.
    aside: Vec2,
    /// The ground is cut down to this and built up to `floor`.
    ceiling: f32,
    floor: f32,
    /// The level of the lowest plunge pool nearby, whose bank is a cliff.
    pool_level: Option<f32>,
    flow: Vec2,
    weight: f32,
}

const UNCLAIMED: RiverClaims = RiverClaims {
    level: i32::MAX,
    distance: f32::INFINITY,
    aside: Vec2::ZERO,
    ceiling: f32::INFINITY,
    floor: f32::NEG_INFINITY,
    pool_level: None,
    flow: Vec2::ZERO,
    weight: 0.0,
};

pub fn cut(world: &World, area: &Area, columns: &mut Grid<Column>) {
    let (min, max) = area.bounds();
    // Coarse columns would miss a narrow river, so it is widened to stay in view, up to a point.
    let least_half_width = (0.6 * area.step as f32).min(10.0);
    let spare = BANK + least_half_width;
    let mut reaches = world.reaches.near(min - spare, max + spare).peekable();
    if reaches.peek().is_none() {
        return;
    }
    let mut claims = Grid::filled(area.size, UNCLAIMED);
    for reach in reaches {
        claim(reach, reach.from.half_width.max(least_half_width), area, &mut claims);
    }
    // The wider a river, the longer it runs beside the lake that it has left.
    let near = 3.0 * world.layout.cell + 2.0 * world.planet().rivers.max_width;
    let outlets = world.standing.lakes.iter().map(|lake| lake.outlet);
    let outlets: Vec<_> =
        outlets.filter(|at| at.clamp(min, max).distance(*at) < 2.0 * near).collect();
    let bays = RandomStream::new(world.recipe.seed, "bays");
    let claimed = claims.cells.iter().enumerate().filter(|(_, claims)| claims.distance < BANK);
    for at in claimed.map(|(index, _)| claims.cell_of(index)) {
        let (centre, mut claims) = (area.centre_of(at), claims[at]);
        if let Some(level) = claims.pool_level.filter(|_| claims.distance >= 0.0) {
            let bay = BAY_DEPTH * ramp(-0.25, 0.4, bays.perlin(centre / BAY_WIDTH));
            let cliff = CLIFF_RISE * (claims.distance - bay).max(0.0);
            claims.ceiling = claims.ceiling.min(level + 0.4 + cliff);
        }
        let away = |outlet: &Vec2| outlet.distance(centre);
        let to_outlet = outlets.iter().map(away).fold(2.0 * near, f32::min);
        apply_claims(&mut columns[at], &claims, ramp(near, 2.0 * near, to_outlet));
    }
}

fn claim(reach: &Reach, half_width: f32, area: &Area, claims: &mut Grid<RiverClaims>) {
    let Reach { from, run, .. } = *reach;
    let (end, outer) = (from.at + run, half_width + from.spread + BANK);
    let (min, max) = (from.at.min(end) - outer, from.at.max(end) + outer);
    let (heading, level) = (run.normalize_or_zero(), from.level as f32);
    let lean = 0.22 + 1.5 * reach.narrowing();
    for column in claims.within(area.column_at(min), area.column_at(max)) {
        let (aside, spread) = reach.locate(area.centre_of(column));
        let half_width = half_width.max(from.half_width + spread);
        let distance = aside.length() - half_width;
        if distance >= BANK {
            continue;
        }
        let claims = &mut claims[column];
        if distance < claims.distance {
            (claims.distance, claims.aside) = (distance, aside);
        }
        if distance < 0.0 {
            claims.level = claims.level.min(from.level);
            claims.ceiling = claims.ceiling.min(level - 0.7 + 0.4 * distance.max(-9.0));
        } else if from.spread == 0.0 {
            claims.ceiling = claims.ceiling.min(level + 0.4 + 0.5 * distance);
        } else {
            claims.pool_level = Some(claims.pool_level.map_or(level, |lower| lower.min(level)));
        }
        claims.floor = claims.floor.max(level + 0.2 - 0.8 * (distance - 1.5).max(0.0));

        // Fastest midstream, and leaning in from the banks so that nothing is carried ashore.
        let out = (distance + half_width) / (half_width + 3.0);
        let weight = (1.0 - out).max(0.0).powi(3);
        let inward = -heading.perp() * aside.dot(heading.perp()) / half_width;
        let speed = from.speed * (1.0 - 0.6 * out * out);
        claims.flow += (heading + lean * inward).normalize_or_zero() * speed * weight;
        claims.weight += weight;
    }
}

/// `lake_priority` is 0 by a lake's outlet, where the river takes over, and 1 away from it.
fn apply_claims(column: &mut Column, claims: &RiverClaims, lake_priority: f32) {
    let current = claims.flow / claims.weight.max(1e-12);
    if column.level.is_some() && claims.weight > 0.0 {
        // A river fades into a lake or the sea, whose own current takes over.
        let by_shore = ramp(-24.0, -4.0, column.shore.max(-24.0));
        let hold = ramp(3.0, 0.0, claims.distance) * by_shore.max(1.0 - lake_priority);
        // Where the two opposed each other, they would make a whirlpool with no way out.
        let ahead = column.flow.normalize_or_zero();
        let current = current - ahead * current.dot(ahead).min(0.0) * lake_priority;
        // Beside the channel it draws the lake in, or it would carry it past the mouth and ashore.
        let draw =
            claims.aside.normalize_or_zero() * current.length() * ramp(-1.0, 0.5, claims.distance);
        column.flow = column.flow.lerp((current - draw) * 0.6, hold);
    } else if column.level.is_none() {
        column.flow = current;
    }
    if claims.distance < 0.0 {
        column.height = column.height.min(claims.ceiling);
        column.level = Some(column.level.map_or(claims.level, |lake| lake.min(claims.level)));
        column.shore = column.shore.min(claims.distance);
    } else if column.level.is_none() {
        let banked = column.height.min(claims.ceiling).max(claims.floor);
        column.height = column.height.lerp(banked, ramp(BANK, 1.0, claims.distance));
        column.shore = column.shore.max(0.0).lerp(claims.distance, ramp(3.0, 0.0, claims.distance));
    }
}

#[test]
fn a_river_runs_against_a_lake_only_at_its_outlet() {
    let eastward = |lake_priority: f32| {
        let (level, flow, tile) = (Some(5), 0.3 * Vec2::X, crate::worldgen::columns::Tile::Sand);
        let mut lake = Column { height: 0.0, top: 0, level, flow, shore: -12.0, slope: 0.0, tile };
        let river =
            RiverClaims { distance: -1.0, flow: Vec2::new(-2.0, 1.0), weight: 1.0, ..UNCLAIMED };
        apply_claims(&mut lake, &river, lake_priority);
        lake.flow.x
    };
    assert!(eastward(1.0) > 0.0 && eastward(0.0) < 0.0);
}
