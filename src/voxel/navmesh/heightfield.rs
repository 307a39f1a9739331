//! Fills Recast's heightfield from the floors of a tile's columns.
//!
//! Recast keeps walkers off walls by eroding whole cells, which at 1 m would close every door, and
//! cells a quarter as wide would be sixteen times as many. So these are 1 m wide, but lie between the
//! middles of four columns, and are walkable where a walker could stand on all four at once. That
//! is an exact erosion by half a metre, for one look at each floor's three neighbours.
//!
//! A cell is named by its north-west column, and is as high as the highest of its four floors. The
//! invariant: cells side by side are within a step of each other just when they share two floors.

use glam::IVec2;
use rerecast::{Aabb3d, AreaType, CompactHeightfield, HeightfieldBuilder, Span};

use super::{Floor, HEADROOM, STEP_HEIGHT, TILE_SIDE, floors::TileFloors};
use crate::worldgen::span;

/// Recast's units of height in a metre. It welds vertices that are within two units, which must
/// be a step and no more.
pub const UNITS_PER_METRE: i32 = 2;

/// The walkable cells of a tile, linked to their neighbours. Heights count from `base`, in m.
pub fn walkable_cells(floors: &TileFloors, base: i32) -> Option<CompactHeightfield> {
    let units = |metres: i32| (metres * UNITS_PER_METRE) as u16;
    let aabb = Aabb3d { min: [0.0; 3].into(), max: [TILE_SIDE as f32; 3].into() };
    let cell_height = 1.0 / UNITS_PER_METRE as f32;
    let mut field = HeightfieldBuilder { aabb, cell_size: 1.0, cell_height }.build().ok()?;
    let cells = span(floors.corner, floors.corner + TILE_SIDE - 1);
    for (cell, lowest_span) in cells.zip(&mut field.spans) {
        // From the top down, since each span points to the one above it.
        for &floor in floors.of(cell).iter().rev() {
            if let Some(height) = cell_height_over(floors, cell, floor) {
                // Ceilings are already allowed for, so a span needs no thickness.
                let (top, area) = (units(height - base), AreaType::DEFAULT_WALKABLE);
                let span = Span { min: top, max: top, area, next: *lowest_span };
                *lowest_span = Some(field.allocated_spans.insert(span));
            }
        }
    }
    field.into_compact(units(HEADROOM), units(STEP_HEIGHT)).ok()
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
