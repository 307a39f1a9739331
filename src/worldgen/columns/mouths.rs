//! Finds where caves open to the sky, for the map.
//!
//! The wave sum on the grid says where a mouth is likely. The likeliest cell in each square of a
//! lattice is then checked against real columns, so every mouth that is reported can be entered.

use glam::{IVec2, UVec2, Vec2, Vec3Swizzles};

use super::{Area, Columns, chambers};
use crate::worldgen::{SIDES, World, span};

/// No two reported mouths are nearer than this share of the world's longer side, or than this
/// many metres.
const SPACING_SHARE: f32 = 0.07;
const LEAST_SPACING: f32 = 60.0;
/// The columns that are checked round a likely cell: how many each way, and their width in m.
const SEARCH_REACH: i32 = 8;
const SEARCH_STEP: i32 = 4;
/// An opening counts if it is at least this high, in m.
const LOWEST_OPENING: i32 = 6;

impl World {
    /// The mouths of caves, in m. Where several are close together, it is the largest.
    pub(crate) fn cave_mouths(&self) -> Vec<Vec2> {
        let Some(caves) = &self.caves else { return Vec::new() };
        let (layout, terrain) = (&self.layout, &self.terrain);
        let spacing = (SPACING_SHARE * layout.size.max_element() as f32).max(LEAST_SPACING);
        let side = (spacing / layout.cell).ceil() as i32;
        let likeliest =
            span(IVec2::ZERO, (layout.grid.as_ivec2() - 1) / side).filter_map(|square| {
                let cells = terrain.height.within(square * side, (square + 1) * side - 1);
                let points = cells
                    .map(|cell| (layout.centre_of(cell).extend(terrain.height[cell]).xzy(), cell));
                let open = points.filter(|&(at, cell)| caves.opens_at(at, terrain.slope[cell]));
                open.map(|(at, _)| (caves.sum_at(at), at.xz())).max_by(|a, b| a.0.total_cmp(&b.0))
            });
        let mut found: Vec<_> =
            likeliest.filter_map(|(_, at)| self.tallest_opening_near(at)).collect();
        found.sort_by_key(|&(height, _)| -height);
        let mut mouths: Vec<Vec2> = Vec::new();
        for (_, at) in found {
            if layout.beyond_edge(at) <= 0.0
                && mouths.iter().all(|other| other.distance(at) >= spacing)
            {
                mouths.push(at);
            }
        }
        mouths
    }

    /// The roofed column near `at` with the most open air beside its chamber, and that height in m.
    fn tallest_opening_near(&self, at: Vec2) -> Option<(i32, Vec2)> {
        let min = at.as_ivec2() - SEARCH_REACH * SEARCH_STEP;
        let area = Area { min, size: UVec2::splat(2 * SEARCH_REACH as u32), step: SEARCH_STEP };
        let Columns { columns, hollows } = self.columns(area);
        let hollows = hollows?;
        let openings = columns.within(IVec2::ZERO, IVec2::MAX).flat_map(|cell| {
            let top = columns[cell].top;
            let outside =
                SIDES.iter().map(|&side| columns.clamped(cell + side).top).fold(top, i32::min);
            chambers(hollows[cell]).map(move |chamber| {
                let (roof, floor) = (top - chamber.start as i32, top - chamber.end as i32);
                (roof - floor.max(outside), area.centre_of(cell))
            })
        });
        openings.max_by_key(|&(height, _)| height).filter(|&(height, _)| height >= LOWEST_OPENING)
    }
}
