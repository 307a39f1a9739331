//! Labels each cell with the pit that it slides into.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::IVec2;
use rayon::prelude::*;

use super::{
    NeighbourOffsets, OUTLET,
    directions::{STUCK, steepest},
};
use crate::worldgen::Grid;

/// The label of all the cells that slide to an outlet.
pub const OUTSIDE: u32 = 0;
const UNKNOWN: u32 = u32::MAX;

/// The labels, and how many there are.
pub fn label(height: &Grid<f32>, sea: &[IVec2]) -> (Grid<u32>, usize) {
    let mut direction = steepest(height, sea).cells;
    let offsets = NeighbourOffsets::new(height.width);
    let mut count = OUTSIDE + 1;
    let mut label_at = |(at, direction): (usize, &mut u8)| match *direction {
        OUTLET => OUTSIDE,
        STUCK => {
            // Level ground slides toward the north-west, or each of its cells would be a basin.
            let level = |&turn: &u8| height.cells[offsets.follow(at, turn)] == height.cells[at];
            if let Some(turn) = [16, 32, 64, 128].into_iter().find(level) {
                *direction = turn;
                return UNKNOWN;
            }
            count += 1;
            count - 1
        }
        _ => UNKNOWN,
    };
    let labels: Vec<AtomicU32> =
        direction.iter_mut().enumerate().map(|cell| label_at(cell).into()).collect();

    // Threads may walk the same path, but they write the same label along it.
    (0..height.height).into_par_iter().for_each_init(
        || (Vec::new(), crate::worldgen::timeline::open("rows")),
        |(path, _), y| {
            for start in y * height.width..(y + 1) * height.width {
                let mut at = start;
                let mut label = labels[at].load(Relaxed);
                while label == UNKNOWN {
                    path.push(at);
                    at = offsets.follow(at, direction[at]);
                    label = labels[at].load(Relaxed);
                }
                path.drain(..).for_each(|at| labels[at].store(label, Relaxed));
            }
        },
    );
    let cells = labels.into_iter().map(AtomicU32::into_inner).collect();
    (Grid { width: height.width, height: height.height, cells }, count as usize)
}
