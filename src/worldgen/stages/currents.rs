//! The current in lakes: downhill on the travel time to the outlet.
//!
//! Fast marching solves for that time at any angle, not just the grid's eight, and round any
//! headland or island. Travel is slower by the shore, which draws the current into open water.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{IVec2, Vec2};

use super::lakes::{Lake, StandingLiquid};
use crate::worldgen::{Grid, GridLayout, SIDES, ramp};

const UNREACHED: f32 = f32::INFINITY;

/// The current in every lake cell, in m/s, given the speed of a river.
pub fn steer(standing: &StandingLiquid, layout: &GridLayout, river_speed: f32) -> Grid<Vec2> {
    let mut currents = Grid::filled(layout.grid, Vec2::ZERO);
    let mut times = Grid::filled(layout.grid, UNREACHED);
    for lake in &standing.lakes {
        march(lake, &standing.shore.distance, layout, &mut times);
        lake.cells.iter().for_each(|&cell| currents[cell] = downhill(&times, cell));
        let smoothed = |&cell: &IVec2| {
            let around: Vec2 = SIDES.iter().map(|&side| currents.clamped(cell + side)).sum();
            let to_outlet = layout.centre_of(cell).distance(lake.outlet);
            let speed = river_speed * (0.16 + 0.5 * ramp(70.0, 0.0, to_outlet));
            (currents[cell] * 3.0 + around).normalize_or_zero() * speed
        };
        let smoothed: Vec<Vec2> = lake.cells.iter().map(smoothed).collect();
        lake.cells.iter().zip(smoothed).for_each(|(&cell, current)| currents[cell] = current);
    }
    currents
}

fn march(lake: &Lake, shore: &Grid<f32>, layout: &GridLayout, times: &mut Grid<f32>) {
    // The bits of positive floats sort as the floats do.
    let mut front = BinaryHeap::from([Reverse((0, layout.cell_at(lake.outlet).to_array()))]);
    while let Some(Reverse((time, cell))) = front.pop() {
        let cell = IVec2::from(cell);
        if times[cell] != UNREACHED {
            continue;
        }
        times[cell] = f32::from_bits(time);
        for next in SIDES.map(|side| cell + side) {
            if times.get(next) == Some(UNREACHED) && shore[next] < 0.0 {
                let slowness = 1.0 + 5.0 * layout.cell / -shore[next];
                let [a, b] = [IVec2::X, IVec2::Y].map(|axis| earliest(times, next, axis).0);
                let time = if (a - b).abs() < slowness {
                    (a + b + (2.0 * slowness * slowness - (a - b) * (a - b)).sqrt()) / 2.0
                } else {
                    a.min(b) + slowness
                };
                front.push(Reverse((time.to_bits(), next.to_array())));
            }
        }
    }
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
