//! Columns: the world at 1 m, computed for any rectangle as a pure function of the grid.
//!
//! Each step below looks at most [`MARGIN`] columns around, and the rectangle is computed that much
//! larger, so two rectangles agree exactly where they overlap.

mod area;
mod blocks;
mod cache;
mod column;
mod mouths;
mod overlay;
mod reader;
mod steps;
mod streams;
mod tiles;

use glam::{IVec2, UVec2, Vec2};

pub use area::Area;
pub use blocks::{Block, Run};
pub use cache::ColumnCache;
pub use column::{Column, Columns, FullColumn, chambers};
pub use overlay::{Overlay, PlacedRun, Placement, Summit};
pub use reader::ColumnReader;
pub use streams::ColumnStreams;
pub use tiles::{Foliage, Tile};

use super::{Grid, SIDES, World, floor};
use steps::{backdrop, buildings, channels, classify, crystals, hollows, lake_currents, land};

const MARGIN: i32 = 2;
/// No tree or structure stands higher than this over the grid, in m.
pub const TALLEST_OVERLAY: f32 = 96.0;

impl World {
    pub(crate) fn columns(&self, area: Area) -> Columns {
        let mut columns = self.columns_without_caves(area);
        let mut hollows = hollows::carve(self, &area, &mut columns);
        if let Some(hollows) = &mut hollows {
            crystals::fill(self, &area, &columns, hollows);
        }
        Columns { columns, hollows }
    }

    pub(crate) fn columns_without_caves(&self, area: Area) -> Grid<Column> {
        let wide = area.grown(MARGIN);
        let mut draft = land::LandSampler::new(self, wide.step).columns(&wide);
        lake_currents::funnel(self, &wide, &mut draft);
        channels::cut(self, &wide, &mut draft);
        buildings::build(self, &wide, &mut draft);
        let deep_water = self.planet().ground.deep_water;
        let (width, height) = (area.size.x as usize, area.size.y as usize);
        let mut cells = Vec::with_capacity(width * height);
        for y in MARGIN..MARGIN + height as i32 {
            let row = |step: IVec2| {
                &draft.row((y + step.y) as usize)[(MARGIN + step.x) as usize..][..width]
            };
            let (here, sides) = (row(IVec2::ZERO), SIDES.map(row));
            cells.extend((0..width).map(|x| {
                let (column, beside) = (here[x], sides.map(|side| &side[x]));
                let tile = match column.level {
                    Some(level) if level as f32 - column.height > deep_water => Tile::DeepLiquid,
                    Some(_) => Tile::ShallowLiquid,
                    // Most tiles have company on this side, and the rows at hand are quicker than the grid.
                    None if beside[0].level.is_none() && beside[0].tile == column.tile => {
                        column.tile
                    }
                    None => classify::tidied(&draft, IVec2::new(x as i32 + MARGIN, y)),
                };
                Column { top: top_of(&column, beside), tile, ..column }
            }));
        }
        Grid { width, height, cells }
    }

    /// The grid's height anywhere, backdrop included, without detail, buildings or trees.
    pub(crate) fn rough_height(&self, at: Vec2) -> f32 {
        let source = backdrop::source(self, at);
        let on_grid = self.layout.on_grid(source.at);
        let is_wet = self.standing.shore.distance.bilinear(on_grid) < 0.0;
        let height = self.terrain.height.bilinear(on_grid) + source.lift;
        let level = self.standing.shore.level[self.layout.cell_at(source.at)] as f32;
        if is_wet { height.max(level) } else { height }
    }

    /// A height that no generated voxel reaches, even in the backdrop, in m.
    pub(crate) fn ceiling(&self) -> i32 {
        *self.column_cache.ceiling.get_or_init(|| {
            let ((low, high), planet) = (self.terrain.height.range(), self.planet());
            // The backdrop lifts land by up to 1.4 of the range, and splines overshoot by 0.3.
            let land = high.max(0.0) + 2.0 * (high - low) + 4.0 * planet.relief.detail;
            (land + TALLEST_OVERLAY) as i32
        })
    }

    /// Top of the ground, liquid, tree or structure at `at`, in m.
    pub(crate) fn skyline_at(&self, at: Vec2) -> f32 {
        let overlay = self.overlay_without_caves(Area::new(floor(at), UVec2::ONE));
        Summit::of(overlay.runs(IVec2::ZERO), self.column_at(at).surface()).height as f32
    }

    /// The one column under `at`.
    pub(crate) fn column_at(&self, at: Vec2) -> Column {
        self.columns(Area::new(floor(at), UVec2::ONE)).columns.cells[0]
    }
}

/// Rounds the ground to voxels, so that liquid has depth and never stands against air over land.
#[inline]
fn top_of(column: &Column, beside: [&Column; 4]) -> i32 {
    let top = floor(Vec2::splat(column.height + 0.5)).x;
    match column.level {
        Some(level) => top.min(level - 1),
        None => beside.iter().filter_map(|side| side.level).fold(top, i32::max),
    }
}
