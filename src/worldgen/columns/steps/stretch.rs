//! What the grid says of a row of columns, from one cell's centre to the next. Reading it once for
//! them all is most of what makes columns quick.

use glam::{Vec2, Vec4};

use super::backdrop::GridSource;
use crate::worldgen::{
    BATCH, World, floor,
    grid::{BilinearTaps, MonotoneSpline, spline},
    span,
};

/// A line eastward across the square between four cells' centres.
pub struct Stretch {
    /// Its west end, on the grid.
    start: Vec2,
    /// x is 1, or 0 beyond the first or last centre of its row. y is how far south in the square it lies.
    tap_scale: Vec2,
    heights: HeightCurve,
    taps: BilinearTaps,
    /// At each corner: the distance from standing liquid, that from any liquid, and the slope.
    pub corners: [Vec4; 4],
    /// What [`World::lake_rim`] gives, or -∞ on a fine grid.
    pub lake_rim: f32,
}

/// The ground's height along a [`Stretch`].
enum HeightCurve {
    Fine(Vec4),
    Coarse(MonotoneSpline),
}

impl Stretch {
    /// One that holds no place.
    #[inline]
    pub fn nowhere() -> Self {
        Self {
            start: Vec2::NAN,
            tap_scale: Vec2::ZERO,
            heights: HeightCurve::Fine(Vec4::ZERO),
            taps: BilinearTaps::default(),
            corners: [Vec4::ZERO; 4],
            lake_rim: 0.0,
        }
    }

    /// Reads the cells round these places, only to have them in the cache. Wide columns lie far apart in
    /// memory, and in so short a loop the processor waits for them all at once instead of one by one.
    pub fn prefetch(world: &World, sources: &[GridSource]) {
        let (terrain, standing) = (&world.terrain, &world.standing.shore);
        let (width, last) = (terrain.height.width, terrain.height.cells.len() - 1);
        let mut firsts = [0; BATCH];
        for (first, source) in firsts.iter_mut().zip(sources) {
            *first =
                terrain.height.index_of(world.layout.cell_at(source.at - 0.5 * world.layout.cell));
        }
        let mut sum = 0.0;
        for grid in [&terrain.height, &terrain.slope, &terrain.shore.distance, &standing.distance] {
            for first in firsts {
                sum += grid.cells[first] + grid.cells[last.min(first + width)];
            }
        }
        for first in firsts {
            let [above, below] = [first.saturating_sub(width), last.min(first + 2 * width)];
            sum += terrain.height.cells[above]
                + terrain.height.cells[below]
                + terrain.shore.level.cells[first] as f32;
        }
        std::hint::black_box(sum);
    }

    #[inline(always)]
    pub fn at(world: &World, on_grid: Vec2) -> Self {
        let (terrain, standing) = (&world.terrain, &world.standing.shore.distance);
        let (cell, taps) = (floor(on_grid), terrain.height.taps(on_grid));
        let south = on_grid.y - cell.y as f32;
        let corners = taps.corners(|index| {
            let [shore, slope] =
                [&terrain.shore.distance, &terrain.slope].map(|it| it.cells[index]);
            Vec4::new(standing.cells[index], shore, slope, 0.0)
        });
        let (heights, lake_rim) = if world.layout.is_coarse() {
            let has_lake = corners.iter().any(|corner| corner.x < 0.0);
            let rim = if has_lake { world.lake_rim(on_grid) } else { f32::NEG_INFINITY };
            (HeightCurve::Coarse(terrain.height.monotone_row(cell, south)), rim)
        } else {
            (HeightCurve::Fine(terrain.height.splined_south(cell, south)), f32::NEG_INFINITY)
        };
        let is_between = cell.as_uvec2().cmplt(world.layout.grid - 1);
        let tap_scale = Vec2::select(is_between, Vec2::new(1.0, south), Vec2::ZERO);
        let start = Vec2::new(cell.x as f32, on_grid.y);
        Self { start, tap_scale, heights, taps, corners, lake_rim }
    }

    #[inline]
    pub fn holds(&self, on_grid: Vec2) -> bool {
        on_grid.y == self.start.y && (self.start.x..self.start.x + 1.0).contains(&on_grid.x)
    }

    #[inline]
    pub fn taps(&self, on_grid: Vec2) -> BilinearTaps {
        self.taps.moved_to(self.tap_scale * Vec2::new(on_grid.x - self.start.x, 1.0))
    }

    #[inline]
    pub fn height(&self, on_grid: Vec2) -> f32 {
        let east = on_grid.x - self.start.x;
        match &self.heights {
            HeightCurve::Fine(values) => spline(*values, east),
            HeightCurve::Coarse(curve) => curve.at(east).x,
        }
    }
}

impl World {
    /// The least height of dry ground at a place on a coarse grid, in m. The spline sinks toward a lake's bed
    /// well before its shore, which would leave the lake on a dyke.
    pub(crate) fn lake_rim(&self, on_grid: Vec2) -> f32 {
        let shore = &self.standing.shore;
        let corners = span(floor(on_grid), floor(on_grid) + 1);
        let wet = corners.filter(|&cell| shore.distance.clamped(cell) < 0.0);
        wet.map(|cell| shore.level.clamped(cell) as f32 + 0.6).fold(f32::NEG_INFINITY, f32::max)
    }
}
