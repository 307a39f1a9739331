//! Clusters of glowing crystals, on the floors and roofs of caves. A lattice keeps them apart, so
//! that each makes its own pool of light.
//!
//! A crystal is rock that has grown into the cave, with a run over it that gives it its colour. So
//! sand lies on it, and a crater takes it away.

use std::f32::consts::TAU;

use glam::{FloatExt, IVec2, UVec2, Vec2};

use super::hollows;
use crate::worldgen::{
    Grid, RandomStream, World,
    columns::{Area, Block, Column, PlacedRun, Placement, Run, chambers, overlay::Stamps},
    floor, span,
};

/// Each square of this side holds at most one cluster for each chamber; in m.
const PITCH: i32 = 26;
/// No crystal reaches farther from the middle of its cluster along x or z, in m.
const REACH: i32 = 5;
/// Wider columns show no crystals, in m.
const WIDEST_STEP: i32 = 2;
/// Crystals need a chamber of this height, under a roof of this thickness; in m.
const LOWEST_CHAMBER: usize = 5;
const THINNEST_ROOF: u32 = 4;
/// The longest crystal, in m and as a share of its chamber's height.
const LONGEST: f32 = 10.0;
const LONGEST_SHARE: f32 = 0.55;
/// The share of clusters that hang from the roof.
const HANGING_SHARE: f32 = 0.2;
/// Crystals that lean out from the one in the middle.
const SHARDS: i32 = 6;

/// The columns of the crystal in the middle, each with its share of the length.
const SPIRE: [(IVec2, f32); 4] =
    [(IVec2::ZERO, 1.0), (IVec2::X, 0.85), (IVec2::Y, 0.75), (IVec2::ONE, 0.6)];

/// Where a cluster grows, and how large.
struct Cluster {
    column: IVec2,
    /// The height of the floor or roof that it grows from, in m.
    root: i32,
    is_hanging: bool,
    /// The length of its longest crystal, in m.
    length: f32,
    stream: RandomStream,
}

impl Cluster {
    /// Its runs, each with its 1 m column.
    fn runs(&self) -> Vec<(IVec2, Run)> {
        let mut runs = Vec::new();
        let mut add = |aside: IVec2, from: f32, to: f32| {
            let [from, to] = [from, to].map(|end| end.round() as i32);
            let (low, high) = if self.is_hanging { (-to, -from) } else { (from, to) };
            let run = Run { low: self.root + low, high: self.root + high, block: Block::Crystal };
            runs.push((self.column + aside, run));
        };
        for (aside, share) in SPIRE {
            add(aside, -2.0, share * self.length);
        }
        let [first, ..] = self.stream.rolls(IVec2::Y);
        for shard in 0..SHARDS {
            let [turn, long, steep, _] = self.stream.rolls(IVec2::X * shard);
            let way = Vec2::from_angle(TAU * (first + (shard as f32 + 0.4 * turn) / SHARDS as f32));
            let way = way / way.abs().max_element();
            // Low ones lean far out, and tall ones stand close. Each column overlaps the last.
            let (rise, tip) =
                (0.9.lerp(2.2, steep), self.length * 0.35.lerp(0.75, 0.5 * (long + steep)));
            let columns = ((tip / rise).round() as i32 + 1).min(REACH);
            for out in (1..=columns).map(|out| out as f32) {
                let top = (out - 0.8) * rise;
                add((way * out).round().as_ivec2(), top - rise - 1.0 - 2.0 / out, top);
            }
        }
        runs.retain(|(_, run)| run.low < run.high);
        runs
    }
}

/// The runs of every cluster that reaches into `area`, each with its column there.
fn runs_in(world: &World, area: &Area) -> Vec<(IVec2, Run)> {
    if world.caves.is_none() || area.step > WIDEST_STEP {
        return Vec::new();
    }
    let last = area.min + area.size.as_ivec2() * area.step - 1;
    let [min, max] = [area.min, last].map(|at| at.div_euclid(IVec2::splat(PITCH)));
    let clusters = span(min, max).flat_map(|square| clusters_in(world, square, area.min, last));
    let runs = clusters.flat_map(|cluster| cluster.runs());
    let placed = runs.map(|(at, run)| (area.column_at(at.as_vec2()), run));
    placed.filter(|(at, _)| at.as_uvec2().cmplt(area.size).all()).collect()
}

/// The clusters of one lattice square, if they can reach the columns from `min` to `max`.
fn clusters_in(world: &World, square: IVec2, min: IVec2, max: IVec2) -> Vec<Cluster> {
    let stream = world.streams.crystals;
    let [chance, east, south, _] = stream.rolls(square);
    let room = (PITCH - 2 * REACH) as f32;
    let column = square * PITCH + REACH + floor(Vec2::new(east, south) * room);
    let is_near = (column - column.clamp(min, max)).abs().max_element() <= REACH;
    if !is_near || chance >= world.planet().caves.crystals.sqrt() {
        return Vec::new();
    }
    let area = Area::new(column, UVec2::ONE);
    let mut ground = world.columns_without_caves(area);
    let hollow = hollows::carve(world, &area, &mut ground).map_or(0, |hollows| hollows.cells[0]);
    let fitting = chambers(hollow)
        .filter(|chamber| chamber.len() >= LOWEST_CHAMBER && chamber.start >= THINNEST_ROOF);
    let clusters = fitting.map(|chamber| {
        let stream = stream.branch(chamber.start.into()).branch(u64::from(chance.to_bits()));
        let [side, bulk, ..] = stream.rolls(square);
        let is_hanging = side < HANGING_SHARE;
        let root =
            ground.cells[0].top - if is_hanging { chamber.start } else { chamber.end } as i32;
        let length = (LONGEST * 0.5.lerp(1.0, bulk)).min(LONGEST_SHARE * chamber.len() as f32);
        Cluster { column, root, is_hanging, length, stream }
    });
    clusters.collect()
}

/// Makes solid the voxels of cave that crystals fill.
pub fn fill(world: &World, area: &Area, columns: &Grid<Column>, hollows: &mut Grid<u128>) {
    for (at, run) in runs_in(world, area) {
        let below = |height: i32| u128::MAX.unbounded_shl((columns[at].top - height).max(0) as u32);
        hollows[at] &= !below(run.high) | below(run.low);
    }
}

/// Lays the runs that colour those voxels.
pub fn stamp(world: &World, area: &Area, stamps: &mut Stamps) {
    let runs = runs_in(world, area).into_iter();
    stamps.extend(runs.map(|(at, run)| (at, PlacedRun { run, placement: Placement::InGround })));
}
