//! Steepest descent, and a way across ground that has none.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::IVec2;
use multiversion::multiversion;
use rayon::prelude::*;

use super::{NeighbourOffsets, OUTLET, STEPS};
use crate::worldgen::Grid;

/// The direction of a cell with no lower neighbour.
pub const STUCK: u8 = u8::MAX;

/// The inner cells of row `y`, and their neighbours in each direction, as aligned slices.
#[inline]
fn neighbours<T: Copy>(grid: &Grid<T>, y: usize) -> (&[T], [&[T]; 8]) {
    let shifted = |step: IVec2| {
        &grid.row(y.wrapping_add_signed(step.y as isize))[(1 + step.x) as usize..][..grid.width - 2]
    };
    (shifted(IVec2::ZERO), STEPS.map(shifted))
}

fn is_inner<T>(grid: &Grid<T>, y: usize) -> bool {
    y > 0 && y < grid.height - 1 && grid.width > 2
}

/// Each cell's steepest way down, [`OUTLET`] or [`STUCK`].
pub fn steepest(height: &Grid<f32>, sea: &[IVec2]) -> Grid<u8> {
    let mut direction = Grid::par_from_rows(height.size(), |y, row: &mut [u8]| {
        if is_inner(height, y) {
            let (here, around) = neighbours(height, y);
            steepest_in_row(here, around, &mut row[1..]);
        }
    });
    sea.iter().for_each(|&cell| direction[cell] = OUTLET);
    direction
}

#[multiversion(targets("x86_64+avx2"))]
fn steepest_in_row(here: &[f32], around: [&[f32]; 8], directions: &mut [u8]) {
    let (around, directions) =
        (around.map(|row| &row[..here.len()]), &mut directions[..here.len()]);
    for x in 0..here.len() {
        // Selects instead of branches, so that the loop vectorises.
        let (mut best, mut steepest) = (u32::from(STUCK), 0.0);
        for (turn, there) in around.iter().enumerate() {
            let slope = (here[x] - there[x]) * if turn % 2 == 0 { 1.0 } else { FRAC_1_SQRT_2 };
            best = if slope > steepest { 1 << turn } else { best };
            steepest = if slope > steepest { slope } else { steepest };
        }
        directions[x] = best as u8;
    }
}

/// Directions on a filled surface, where every flat has a way out.
pub fn route(filled: &Grid<f32>, sea: &[IVec2]) -> Grid<u8> {
    // Sides before corners, which keeps paths across flats from running diagonally for no reason.
    const TURNS: [u8; 8] = [1, 4, 16, 64, 2, 8, 32, 128];
    let mut direction = steepest(filled, sea);
    let offsets = NeighbourOffsets::new(filled.width);
    let way_out = |at: usize| {
        let leads_out = |&turn: &u8| {
            let to = offsets.follow(at, turn);
            filled.cells[to] == filled.cells[at] && direction.cells[to] != STUCK
        };
        TURNS.into_iter().find(leads_out).map(|turn| (at as u32, turn))
    };
    let rims: Vec<(u32, u8)> = (0..filled.height)
        .into_par_iter()
        .flat_map_iter(|y| {
            let row = (y * filled.width..).zip(direction.row(y));
            row.filter(|(_, turn)| **turn == STUCK).filter_map(|(at, _)| way_out(at))
        })
        .collect();
    rims.iter().for_each(|&(at, turn)| direction.cells[at as usize] = turn);
    // One flat after another would be kinder to the cache, but the front must start from all of a
    // flat's ways out at once. Neighbouring stuck cells are level, or one would not be stuck.
    let mut front: Vec<u32> = rims.into_iter().map(|(at, _)| at).collect();
    let mut next = Vec::new();
    while !front.is_empty() {
        for at in front.drain(..) {
            for turn in TURNS {
                let to = offsets.follow(at as usize, turn);
                if direction.cells[to] == STUCK {
                    direction.cells[to] = turn.rotate_left(4);
                    next.push(to as u32);
                }
            }
        }
        std::mem::swap(&mut front, &mut next);
    }
    direction
}

/// How many neighbours drain into each cell.
pub fn donor_counts(direction: &Grid<u8>) -> Grid<u8> {
    Grid::par_from_rows(direction.size(), |y, row: &mut [u8]| {
        for (turn, step) in STEPS.into_iter().enumerate() {
            let from = y.wrapping_add_signed(-step.y as isize);
            if !is_inner(direction, from) {
                continue;
            }
            let donors = &direction.row(from)[1..direction.width - 1];
            for (count, &donor) in row[(1 + step.x) as usize..].iter_mut().zip(donors) {
                *count += u8::from(donor == 1 << turn);
            }
        }
    })
}
