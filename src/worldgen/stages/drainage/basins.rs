//! Labels each cell with the pit that it slides into.
//!
//! Each cell starts by pointing at the one below it, and then takes over that one's pointer. Done in
//! order, this shortens a whole slope at once, so a sweep each way leaves little to walk.

use std::{
    hint::select_unpredictable,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use glam::IVec2;
use rayon::prelude::*;

use super::{
    BAND_ROWS, NeighbourOffsets, OUTLET,
    directions::{STUCK, steepest},
};
use crate::worldgen::{Grid, timeline};

/// The label of all the cells that slide to an outlet.
pub const OUTSIDE: u32 = 0;
/// This bit marks a label. Without it, an entry is the index of a cell farther down.
const LABEL: u32 = 1 << 31;

/// The labels, and how many there are.
pub fn label(height: &Grid<f32>, sea: &[IVec2]) -> (Grid<u32>, usize) {
    let (direction, offsets) = (steepest(height, sea), NeighbourOffsets::new(height.width));
    let count = AtomicU32::new(OUTSIDE + 1);
    // Level ground slides toward the north-west, or each of its cells would be a basin.
    let level_way = |at: usize| {
        let beside = [16, 32, 64, 128].map(|turn| offsets.follow(at, turn));
        beside.into_iter().find(|&to| height.cells[to] == height.cells[at]).map(|to| to as u32)
    };
    let links = Grid::par_from_rows(height.size(), |y, row: &mut [u32]| {
        for ((at, link), &turn) in (y * height.width..).zip(row).zip(direction.row(y)) {
            *link = match turn {
                OUTLET => LABEL | OUTSIDE,
                STUCK => level_way(at).unwrap_or_else(|| LABEL | count.fetch_add(1, Relaxed)),
                _ => offsets.follow(at, turn) as u32,
            };
        }
    });

    // Whatever one thread reads of another's band, old or new, leads to the same pit.
    let links: Vec<AtomicU32> = links.cells.into_iter().map(AtomicU32::new).collect();
    let band = BAND_ROWS * height.width;
    links.par_chunks(band).enumerate().for_each(|(index, own)| {
        let _span = timeline::open("rows");
        let shorten = |(at, link): (usize, &AtomicU32)| {
            let to = link.load(Relaxed);
            let to = select_unpredictable(to < LABEL, to as usize, index * band + at);
            link.store(links[to].load(Relaxed), Relaxed);
        };
        own.iter().enumerate().for_each(shorten);
        own.iter().enumerate().rev().for_each(shorten);
    });
    links.par_chunks(band).for_each(|own| {
        let _span = timeline::open("rows");
        for (link, first) in
            own.iter().map(|link| (link, link.load(Relaxed))).filter(|it| it.1 < LABEL)
        {
            let mut to = links[first as usize].load(Relaxed);
            if to < LABEL {
                while to < LABEL {
                    to = links[to as usize].load(Relaxed);
                }
                // The rest of this slope points there too.
                links[first as usize].store(to, Relaxed);
            }
            link.store(to, Relaxed);
        }
    });
    let cells = links.into_iter().map(|link| link.into_inner() - LABEL).collect();
    (Grid { width: height.width, height: height.height, cells }, count.into_inner() as usize)
}
