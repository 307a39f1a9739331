//! Standing liquid: the hollows that rivers cross, filled to their outlets, and the sea.
//!
//! A lake's cells are joined side to side, and no two bodies come close enough for the columns
//! between them to be in doubt about their level.

mod shore;

use glam::{IVec2, Vec2};

use super::{
    rivers::{DrainedLand, River, RiverPoint},
    sea,
};
use crate::worldgen::{Grid, SIDES};
pub use shore::Shore;

/// Smaller hollows are filled in, in m².
const LEAST_AREA: f32 = 900.0;
/// Cells kept between two bodies of liquid.
const APART: i32 = 3;

/// A filled hollow: the height of its surface in m, and the cells that it covers.
#[derive(Clone, Debug)]
pub struct Lake {
    pub level: i32,
    pub cells: Vec<IVec2>,
    /// Where the river leaves, or where it ends if the lake is a closed pool.
    pub outlet: Vec2,
}

/// The lakes, and the shore that they and the sea make.
#[derive(Debug)]
pub struct StandingLiquid {
    pub lakes: Vec<Lake>,
    pub shore: Shore,
}

pub fn fill(land: DrainedLand<'_>, rivers: &[River], sea: &[IVec2]) -> StandingLiquid {
    // The level of the liquid that stands in each cell.
    let mut levels = Grid::filled(land.layout.grid, None);
    sea.iter().for_each(|&cell| levels[cell] = Some(sea::LEVEL));
    let mut taken = Grid::filled(levels.size(), false);
    take_surroundings(sea, &levels, &mut taken);

    // Largest catchment first, so the point that finds a lake is the last one in it: its outlet.
    let mut points: Vec<(&RiverPoint, bool)> = rivers
        .iter()
        .flat_map(|river| river.points.iter().map(|point| (point, river.ends_in_pool)))
        .filter(|(point, _)| land.is_submerged(land.layout.cell_at(point.at)))
        .collect();
    points.sort_by_key(|(point, _)| point.catchment);

    let mut lakes = Vec::new();
    for (point, in_pool) in points.into_iter().rev() {
        let start = land.layout.cell_at(point.at);
        let filled = land.drainage.filled[start];
        if point.level != land.level_in(start) {
            continue;
        }
        let is_in_lake = |cell, here| here == filled && land.is_submerged(cell);
        let cells = land.drainage.filled.flood([start], &mut taken, is_in_lake);
        let least = if in_pool { 1.0 } else { LEAST_AREA };
        if cells.len() as f32 * land.layout.cell.powi(2) >= least {
            cells.iter().for_each(|&cell| levels[cell] = Some(point.level));
            take_surroundings(&cells, &levels, &mut taken);
            lakes.push(Lake { level: point.level, cells, outlet: point.at });
        }
    }
    let wet = sea.iter().chain(lakes.iter().flat_map(|lake| &lake.cells));
    StandingLiquid { shore: measure_shore(land, wet.copied().collect(), &levels), lakes }
}

/// Marks a body of liquid, and all within [`APART`] of it, as no place for another.
fn take_surroundings(body: &[IVec2], levels: &Grid<Option<i32>>, taken: &mut Grid<bool>) {
    for &cell in body {
        taken[cell] = true;
        if SIDES.iter().any(|&side| levels.get(cell + side) == Some(None)) {
            levels.within(cell - APART, cell + APART).for_each(|near| taken[near] = true);
        }
    }
}

/// The shoreline runs between a wet cell and a dry one, where the ground crosses the level.
fn measure_shore(land: DrainedLand<'_>, wet: Vec<IVec2>, levels: &Grid<Option<i32>>) -> Shore {
    let mut shore = Shore::dry(levels.size());
    if wet.is_empty() {
        return shore;
    }
    for &cell in &wet {
        let level = levels[cell].unwrap_or_default();
        shore.level[cell] = level;
        for dry in
            SIDES.map(|side| cell + side).into_iter().filter(|&at| levels.get(at) == Some(None))
        {
            let (depth, bank) = (level as f32 - land.height[cell], land.height[dry] - level as f32);
            // Never so close to a cell's centre that a strait could pinch shut.
            let share = (depth / (depth + bank.max(0.0))).clamp(0.3, 0.7);
            shore.offer(cell, share * land.layout.cell, level);
            shore.offer(dry, (1.0 - share) * land.layout.cell, level);
        }
    }
    shore.spread(land.layout.cell);
    wet.into_iter().for_each(|cell| shore.distance[cell] *= -1.0);
    shore
}
