//! The places in a column of voxels where a walker can stand.
//!
//! A column is stored as spans: its ground, its caves and the runs laid over it. Its voxels can turn
//! from firm to open only where one of those ends, so only those heights are looked at, however
//! tall it is. The invariant: two floors of one column are more than [`HEADROOM`] apart.

use glam::IVec2;
use smallvec::SmallVec;

use super::{HEADROOM, STEP_HEIGHT, TILE_SIDE};
use crate::{
    planet::LiquidKind,
    voxel::Voxel,
    worldgen::{
        columns::{Block, FullColumn, PlacedRun, Placement, Run, chambers},
        span,
    },
};

/// The deepest water that a walker wades through, in m.
const WADING_DEPTH: i32 = 1;
/// A tile's cells lie between columns, so it shares its last row and column with the next tile.
const COLUMNS_ACROSS: i32 = TILE_SIDE + 1;

/// The top of a firm voxel, and the open space over it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    /// The height of a walker's feet, in m.
    pub height: i32,
    /// The underside of the next firm voxel, in m, or [`Self::SKY`].
    pub ceiling: i32,
}

impl Floor {
    /// The ceiling of a floor that has nothing over it.
    pub const SKY: i32 = i32::MAX;

    pub fn has_headroom(self) -> bool {
        self.height + HEADROOM <= self.ceiling
    }
}

/// Appends the floors of `column` that have headroom and are not drowned, from the bottom up.
pub fn find_floors(column: &FullColumn, liquid: LiquidKind, floors: &mut Vec<Floor>) {
    let wading_depth = if liquid == LiquidKind::Lava { 0 } else { WADING_DEPTH };
    let mut offer = |floor: Floor| {
        let too_deep = floor.height + wading_depth;
        let is_drowned =
            too_deep < column.ground.surface() && column.voxel(too_deep) == Voxel::LIQUID;
        if floor.has_headroom() && !is_drowned {
            floors.push(floor);
        }
    };
    if column.hollow == 0 && column.runs.iter().all(is_foliage) {
        return offer(Floor { height: column.ground.top, ceiling: Floor::SKY });
    }
    let (mut ends, mut open_since) = (SmallVec::new(), None);
    list_span_ends(column, &mut ends);
    for &y in &ends {
        match (open_since, column.voxel(y).is_firm()) {
            (None, false) => open_since = Some(y),
            (Some(height), true) => {
                offer(Floor { height, ceiling: y });
                open_since = None;
            }
            _ => {}
        }
    }
    if let Some(height) = open_since {
        offer(Floor { height, ceiling: Floor::SKY });
    }
}

/// Whether a run is leaves that take the place of no ground.
fn is_foliage(PlacedRun { run, placement }: &PlacedRun) -> bool {
    matches!((run.block, placement), (Block::Leaves(_), Placement::AboveGround))
}

/// Lists every height at which the column may turn from firm to open or back, from the bottom up.
fn list_span_ends(column: &FullColumn, ends: &mut SmallVec<[i32; 32]>) {
    let top = column.ground.top;
    ends.push(top);
    ends.extend(column.ground.level);
    for depths in chambers(column.hollow) {
        ends.extend_from_slice(&[top - depths.end as i32, top - depths.start as i32]);
    }
    for PlacedRun { run, .. } in &column.runs {
        if run.low > Run::BOTTOMLESS {
            ends.push(run.low);
        }
        ends.push(run.high);
    }
    ends.sort_unstable();
    ends.dedup();
}

/// The floors of all the columns that one tile reads, end to end.
pub struct TileFloors {
    /// The north-west column.
    pub corner: IVec2,
    /// Where each column's floors begin, row by row, and last where they all end.
    starts: Vec<u32>,
    floors: Vec<Floor>,
}

impl TileFloors {
    pub fn read(corner: IVec2, mut read_floors: impl FnMut(IVec2, &mut Vec<Floor>)) -> Self {
        let count = COLUMNS_ACROSS.pow(2) as usize;
        let (mut starts, mut floors) = (Vec::with_capacity(count + 1), Vec::with_capacity(count));
        starts.push(0);
        span(corner, corner + TILE_SIDE).for_each(|column| {
            read_floors(column, &mut floors);
            starts.push(floors.len() as u32);
        });
        Self { corner, starts, floors }
    }

    /// The floors of one column, from the bottom up.
    pub fn of(&self, column: IVec2) -> &[Floor] {
        let within = column - self.corner;
        let index = (within.y * COLUMNS_ACROSS + within.x) as usize;
        &self.floors[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// The floor of `column` that is within a step of `height`. There is never more than one.
    pub fn near(&self, column: IVec2, height: i32) -> Option<Floor> {
        self.of(column).iter().copied().find(|floor| (floor.height - height).abs() <= STEP_HEIGHT)
    }

    /// The height of the lowest floor, in m.
    pub fn lowest(&self) -> Option<i32> {
        self.floors.iter().map(|floor| floor.height).min()
    }
}
