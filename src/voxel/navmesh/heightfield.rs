//! Fills Recast's compact heightfield from the floors of a tile's columns.
//!
//! Recast keeps walkers off walls by eroding whole cells, which at 1 m would close every door, and
//! cells a quarter as wide would be sixteen times as many. So these are 1 m wide, but lie between the
//! middles of four columns, and are walkable where a walker could stand on all four at once. That
//! is an exact erosion by half a metre, for one look at each floor's three neighbours.
//!
//! A cell is named by its north-west column, and is as high as the highest of its four floors. The
//! invariant: cells side by side are within a step of each other just when they share two floors.

use glam::IVec2;
use rerecast::{AreaType, CompactCell, CompactHeightfield, CompactSpan};

use super::{Floor, STEP_HEIGHT, TILE_SIDE, floors::TileFloors};

/// Recast's units of height in a metre. It welds vertices that are within two units, which must
/// be a step and no more.
pub const UNITS_PER_METRE: i32 = 2;
/// Recast's directions, toward lower x, higher z, higher x and lower z.
pub const WEST: u8 = 0;
const SOUTH: u8 = 1;
const EAST: u8 = 2;
pub const NORTH: u8 = 3;
/// The most levels of one cell that Recast's links can tell apart.
const MOST_LEVELS: usize = 62;

/// The walkable cells of a tile, linked to their neighbours. Heights count from `base`, in m.
pub fn walkable_cells(floors: &TileFloors, base: i32) -> CompactHeightfield {
    let count = TILE_SIDE.pow(2) as usize;
    let (mut cells, mut spans) =
        (Vec::<CompactCell>::with_capacity(count), Vec::with_capacity(count));
    for z in 0..TILE_SIDE {
        for x in 0..TILE_SIDE {
            let (at, mut cell) = (floors.corner + IVec2::new(x, z), CompactCell::default());
            cell.set_index(spans.len() as u32);
            for &floor in floors.of(at).iter().take(MOST_LEVELS) {
                if let Some(height) = cell_height_over(floors, at, floor) {
                    spans.push(unlinked_span((height - base) * UNITS_PER_METRE));
                    cell.inc_count();
                }
            }
            if x > 0 {
                link(&mut spans, (cell, WEST), (cells[cells.len() - 1], EAST));
            }
            if z > 0 {
                link(&mut spans, (cell, NORTH), (cells[cells.len() - TILE_SIDE as usize], SOUTH));
            }
            cells.push(cell);
        }
    }
    CompactHeightfield {
        width: TILE_SIDE as u16,
        height: TILE_SIDE as u16,
        areas: vec![AreaType::DEFAULT_WALKABLE; spans.len()],
        cells,
        spans,
        ..CompactHeightfield::default()
    }
}

fn unlinked_span(height_in_units: i32) -> CompactSpan {
    let mut span = CompactSpan { y: height_in_units as u16, ..CompactSpan::default() };
    for direction in [WEST, SOUTH, EAST, NORTH] {
        span.set_con(direction, None);
    }
    span
}

/// Links the levels of two cells that are a step apart. Each comes with the way to the other.
fn link(spans: &mut [CompactSpan], (a, to_b): (CompactCell, u8), (b, to_a): (CompactCell, u8)) {
    for (level_a, in_a) in (0..).zip(a.index_range()) {
        for (level_b, in_b) in (0..).zip(b.index_range()) {
            if i32::from(spans[in_a].y.abs_diff(spans[in_b].y)) <= STEP_HEIGHT * UNITS_PER_METRE {
                spans[in_a].set_con(to_b, Some(level_b));
                spans[in_b].set_con(to_a, Some(level_a));
            }
        }
    }
}

/// The height of `cell` on the level of `floor`, its north-west one, if it is walkable there.
fn cell_height_over(floors: &TileFloors, cell: IVec2, floor: Floor) -> Option<i32> {
    let (mut lowest, mut shared) = (floor.height, floor);
    for offset in [IVec2::X, IVec2::Y, IVec2::ONE] {
        let Floor { height, ceiling } = floors.near(cell + offset, floor.height)?;
        lowest = lowest.min(height);
        shared = Floor { height: shared.height.max(height), ceiling: shared.ceiling.min(ceiling) };
    }
    (shared.height - lowest <= STEP_HEIGHT && shared.has_headroom()).then_some(shared.height)
}
