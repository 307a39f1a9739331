//! Stream-power erosion with a slope limit, from a coarse grid to the full one.
//!
//! Each cell sinks toward the cell that it drains into, at a rate that grows with the root of its
//! catchment. Solving from the outlets upward (the implicit scheme of Braun and Willett) is stable
//! for any step, so a few passes do. Most run on coarse grids, where they are cheap and cut the
//! main valleys; each finer grid inherits the cut and adds its own gullies.

use std::f32::consts::SQRT_2;

use glam::{FloatExt, IVec2, Vec2};
use rayon::prelude::*;

use super::{
    drainage::{BAND_ROWS, Drainage, NeighbourOffsets, OUTLET},
    sea,
};
use crate::{
    planet::Erosion,
    worldgen::{Grid, Progress, RandomStream, grid::chamfer, timeline},
};

/// The passes on each grid and the strength of each, from an eighth of the full grid up.
const SCHEDULE: [(u32, f32); 4] = [(14, 0.036), (8, 0.045), (4, 0.06), (1, 0.09)];
/// The share of a hollow's depth that silts up in each pass.
const SILTING: f32 = 0.08;
/// Streams keep at least this fall per metre, so that valley floors do not become dead flat.
const LEAST_SLOPE: f32 = 0.012;
/// Rivers that drain more than this, in m², cut faster still, and so breach the rims of wide
/// hollows.
const TRUNK_AREA: f32 = 1.5e6;

/// What every pass of erosion reads, besides the heights.
pub struct ErosionInputs<'a> {
    pub erosion: &'a Erosion,
    pub has_sea: bool,
    pub stream: RandomStream,
    pub progress: &'a Progress,
}

pub fn erode(height: Grid<f32>, cell: f32, inputs: &ErosionInputs<'_>) -> Grid<f32> {
    if inputs.erosion.strength == 0.0 {
        return height;
    }
    let mut height = erode_level(height, cell, &SCHEDULE, inputs);
    // The passes limit the slope only along each stream, which leaves walls between streams.
    let rise = inputs.erosion.max_slope.to_radians().tan() * cell;
    let _span = timeline::open("slope limit");
    let mut no_tags = Grid::filled(height.size(), ());
    chamfer::spread(&mut height, &mut no_tags, rise);
    height
}

fn erode_level(
    mut height: Grid<f32>,
    cell: f32,
    schedule: &[(u32, f32)],
    inputs: &ErosionInputs<'_>,
) -> Grid<f32> {
    let Some((&(passes, strength), coarser)) = schedule.split_last() else {
        return height;
    };
    if !coarser.is_empty() {
        let coarse = halve(&height);
        let mut cut = erode_level(coarse.clone(), cell * 2.0, coarser, inputs);
        cut.cells.iter_mut().zip(coarse.cells).for_each(|(after, before)| *after -= before);
        // Eight directions make ruler-straight valleys; a wobble bends them as they are enlarged.
        let [east, south] =
            [0, 1].map(|axis| inputs.stream.branch(coarser.len() as u64).branch(axis));
        let wobble = Grid::par_from_batches(cut.size() / 2 + 1, |cells| {
            let points = cells.map(|at| at.as_vec2() * 0.27);
            let [east, south] = [east, south].map(|axis| axis.perlin_batch(&points));
            std::array::from_fn(|lane| 1.3 * Vec2::new(east[lane], south[lane]))
        });
        let wobble_at = wobble.bilinear_on(height.size(), |cell| (cell * 0.5 - 0.25) * 0.5);
        height = Grid::par_from_batches(height.size(), |cells| {
            let places = cells.map(|at| at.as_vec2() * 0.5 - 0.25 + wobble_at(at));
            std::array::from_fn(|lane| height[cells[lane]] + cut.bicubic(places[lane]))
        });
    }
    let sea = if inputs.has_sea { sea::cells(&height) } else { Vec::new() };
    for _ in (0..passes).take_while(|_| !inputs.progress.is_cancelled()) {
        cut_once(&mut height, cell, &sea, strength, inputs);
    }
    height
}

fn halve(height: &Grid<f32>) -> Grid<f32> {
    let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
    Grid::par_from_fn((height.size() + 1) / 2, |at| {
        corners.iter().map(|&corner| height.clamped(at * 2 + corner)).sum::<f32>() / 4.0
    })
}

fn cut_once(
    height: &mut Grid<f32>,
    cell: f32,
    sea: &[IVec2],
    strength: f32,
    inputs: &ErosionInputs<'_>,
) {
    let _span = timeline::open(&format!("pass on {} × {}", height.width, height.height));
    let (Drainage { filled: mut surface, direction, accumulation }, order) =
        Drainage::with_order(height, sea);
    let offsets = NeighbourOffsets::new(height.width);
    let strength = strength * inputs.erosion.strength;
    let max_slope = inputs.erosion.max_slope.to_radians().tan();
    let lowest = if inputs.has_sea { sea::LEVEL as f32 } else { f32::NEG_INFINITY };
    // `surface` and the indices in `cells` count from the cell `first`.
    let cut = |surface: &mut [f32], first: usize, cells: &[u32]| {
        for at in cells.iter().rev().map(|&at| at as usize) {
            let turn = direction.cells[first + at];
            let cells_away = [1.0, SQRT_2][turn.trailing_zeros() as usize % 2];
            let run = cells_away * cell;
            let base = surface[offsets.follow(at, turn)].max(lowest);
            let catchment = accumulation.cells[first + at] as f32;
            let rate = strength * catchment.sqrt() * (1.0 + catchment * cell * cell / TRUNK_AREA)
                / cells_away;
            let rise = surface[at] - base;
            surface[at] =
                base + (rise / (1.0 + rate)).min(max_slope * run).max(LEAST_SLOPE * run).min(rise);
        }
    };
    cut(&mut surface.cells, 0, &order.crossing);
    let band = BAND_ROWS * height.width;
    let bands =
        (surface.cells.par_chunks_mut(band), height.cells.par_chunks_mut(band), &order.bands);
    bands.into_par_iter().enumerate().for_each(|(index, (surface, grounds, cells))| {
        let _span = timeline::open("rows");
        cut(surface, index * band, cells);
        let turns = &direction.cells[index * band..];
        for ((ground, &top), &turn) in grounds.iter_mut().zip(&*surface).zip(turns) {
            *ground = if turn == OUTLET { *ground } else { ground.lerp(top, SILTING).min(top) };
        }
    });
    lower_edge(height);
}

/// Outlets do not erode, so the edge would be left standing as a wall; it follows its neighbours.
fn lower_edge(height: &mut Grid<f32>) {
    let last = height.size().as_ivec2() - 1;
    if last.min_element() < 2 {
        return;
    }
    for at in height.edge() {
        height[at] = height[at].min(height[at.clamp(IVec2::ONE, last - 1)]);
    }
}

#[cfg(test)]
mod tests {
    use glam::UVec2;

    use super::*;

    fn eroded(height: &Grid<f32>) -> Grid<f32> {
        let erosion = &Erosion { max_slope: 45.0, ..Erosion::default() };
        let (stream, progress) = (RandomStream::new(0, "test"), &Progress::default());
        erode(height.clone(), 4.0, &ErosionInputs { erosion, has_sea: false, stream, progress })
    }

    #[test]
    fn flat_ground_stays_flat() {
        let flat = Grid::filled(UVec2::new(50, 37), 12.0);
        assert_eq!(eroded(&flat), flat);
    }

    #[test]
    fn a_spire_is_worn_down_to_the_slope_limit() {
        let spire = Grid::from_fn(UVec2::splat(65), |at| {
            (400.0 - 16.0 * (at - 32).as_vec2().length()).max(0.0)
        });
        let steepest = |grid: &Grid<f32>| {
            let cells = grid.within(IVec2::ZERO, IVec2::MAX);
            cells.map(|at| grid.gradient(at).length() / 4.0).fold(0.0, f32::max)
        };
        assert!(steepest(&spire) > 3.9);
        assert!(steepest(&eroded(&spire)) < 1.3, "{}", steepest(&eroded(&spire)));
    }
}
