//! The current in lakes: downhill on the travel time to the outlet.
//!
//! Fast marching solves for that time at any angle, not just the grid's eight, and round any
//! headland or island. Travel is slower by the shore, which draws the current into open water.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{IVec2, Vec2};
use rayon::prelude::*;

use super::lakes::{Lake, StandingLiquid};
use crate::worldgen::{Grid, GridLayout, SIDES, ramp};

const UNREACHED: f32 = f32::INFINITY;

/// The current in every lake cell, in m/s, given the speed of a river.
pub fn steer(standing: &StandingLiquid, layout: &GridLayout, river_speed: f32) -> Grid<Vec2> {
    let steer = |lake| steer_lake(lake, &standing.shore.distance, layout, river_speed);
    let steered: Vec<_> = standing.lakes.par_iter().with_max_len(1).map(steer).collect();
    let mut currents = Grid::filled(layout.grid, Vec2::ZERO);
    let cells = standing.lakes.iter().flat_map(|lake| &lake.cells);
    cells.zip(steered.into_iter().flatten()).for_each(|(&cell, current)| currents[cell] = current);
    currents
}

/// The current in each of a lake's cells. It is worked out on grids that just hold the lake.
fn steer_lake(lake: &Lake, shore: &Grid<f32>, layout: &GridLayout, river_speed: f32) -> Vec<Vec2> {
    let outlet = layout.cell_at(lake.outlet);
    let widen = |(min, max): (IVec2, IVec2), &cell: &IVec2| (min.min(cell), max.max(cell));
    let (min, max) = lake.cells.iter().fold((outlet, outlet), widen);
    let (corner, size) = (min - 1, (max - min + 3).as_uvec2());
    let times = march(
        outlet - corner,
        &Grid::from_fn(size, |at| shore.get(corner + at).unwrap_or(0.0)),
        layout.cell,
    );
    let mut ways = Grid::filled(size, Vec2::ZERO);
    lake.cells.iter().for_each(|&cell| ways[cell - corner] = downhill(&times, cell - corner));
    let smoothed = |&cell: &IVec2| {
        let around: Vec2 = SIDES.iter().map(|&side| ways[cell - corner + side]).sum();
        let to_outlet = layout.centre_of(cell).distance(lake.outlet);
        let speed = river_speed * (0.16 + 0.5 * ramp(70.0, 0.0, to_outlet));
        (ways[cell - corner] * 3.0 + around).normalize_or_zero() * speed
    };
    lake.cells.iter().map(smoothed).collect()
}

fn march(outlet: IVec2, shore: &Grid<f32>, cell_size: f32) -> Grid<f32> {
    let mut times = Grid::filled(shore.size(), UNREACHED);
    let entry = |time: f32, cell: IVec2| {
        Reverse(u64::from(time.to_bits()) << 32 | (cell.x << 16 | cell.y) as u64)
    };
    // The bits of positive floats sort as the floats do.
    let mut front = BinaryHeap::from([entry(0.0, outlet)]);
    while let Some(Reverse(bits)) = front.pop() {
        let (time, cell) =
            ((bits >> 32) as u32, IVec2::new(bits as i32 >> 16, bits as i32 & 0xffff));
        if times[cell] != UNREACHED {
            continue;
        }
        times[cell] = f32::from_bits(time);
        for next in SIDES.map(|side| cell + side) {
            if times.get(next) == Some(UNREACHED) && shore[next] < 0.0 {
                let slowness = 1.0 + 5.0 * cell_size / -shore[next];
                let [a, b] = [IVec2::X, IVec2::Y].map(|axis| earliest(&times, next, axis).0);
                let time = if (a - b).abs() < slowness {
                    (a + b + (2.0 * slowness * slowness - (a - b) * (a - b)).sqrt()) / 2.0
                } else {
                    a.min(b) + slowness
                };
                front.push(entry(time, next));
            }
        }
    }
    times
}

/// The earlier of a cell's two neighbours along `axis`, and the sign of the way to it.
fn earliest(times: &Grid<f32>, cell: IVec2, axis: IVec2) -> (f32, f32) {
    let [behind, ahead] = [-axis, axis].map(|step| times.get(cell + step).unwrap_or(UNREACHED));
    if behind < ahead { (behind, -1.0) } else { (ahead, 1.0) }
}

fn downhill(times: &Grid<f32>, cell: IVec2) -> Vec2 {
    let fall = |axis| {
        let (time, sign) = earliest(times, cell, axis);
        (times[cell] - time).max(0.0) * sign
    };
    Vec2::new(fall(IVec2::X), fall(IVec2::Y)).normalize_or_zero()
}
