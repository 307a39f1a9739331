//! The one raster type: flat and row-major, with row 0 in the north and column 0 in the west.

pub mod chamfer;
mod layout;

use std::ops::{Add, Index, IndexMut, Mul};

use glam::{IVec2, UVec2, Vec2, Vec4};
use rayon::prelude::*;

use super::timeline;
pub use layout::{DEFAULT_SIZE, GridLayout, SIZES};

/// A rectangle of values, one for each cell.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid<T> {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<T>,
}

/// The four edge neighbours of a cell.
pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

impl<T: Copy> Grid<T> {
    pub fn filled(size: UVec2, value: T) -> Self {
        let (width, height) = (size.x as usize, size.y as usize);
        Self { width, height, cells: vec![value; width * height] }
    }

    /// Fills cell by cell on the calling thread; see [`Grid::par_from_fn`] for large grids.
    pub fn from_fn(size: UVec2, mut value: impl FnMut(IVec2) -> T) -> Self {
        let (width, height) = (size.x as usize, size.y as usize);
        let mut cells = Vec::with_capacity(width * height);
        for y in 0..size.y as i32 {
            cells.extend((0..size.x as i32).map(|x| value(IVec2::new(x, y))));
        }
        Self { width, height, cells }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.width as u32, self.height as u32)
    }

    pub fn row(&self, y: usize) -> &[T] {
        &self.cells[y * self.width..][..self.width]
    }

    pub fn index_of(&self, at: IVec2) -> usize {
        at.y as usize * self.width + at.x as usize
    }

    pub fn cell_of(&self, index: usize) -> IVec2 {
        IVec2::new((index % self.width) as i32, (index / self.width) as i32)
    }

    pub fn get(&self, at: IVec2) -> Option<T> {
        ((at.x as usize) < self.width && (at.y as usize) < self.height).then(|| self[at])
    }

    /// The cell at `at`, or the nearest one on the edge.
    pub fn clamped(&self, at: IVec2) -> T {
        self[at.max(IVec2::ZERO).min(self.size().as_ivec2() - 1)]
    }

    /// The cells on the edge; corners come twice.
    pub fn edge(&self) -> impl Iterator<Item = IVec2> + use<T> {
        let last = self.size().as_ivec2() - 1;
        let rows = (0..=last.x).flat_map(move |x| [IVec2::new(x, 0), IVec2::new(x, last.y)]);
        rows.chain((0..=last.y).flat_map(move |y| [IVec2::new(0, y), IVec2::new(last.x, y)]))
    }

    #[cfg(test)]
    pub fn is_edge(&self, at: IVec2) -> bool {
        at.min_element() == 0 || at.cmpeq(self.size().as_ivec2() - 1).any()
    }

    /// The cells from `min` to `max` inclusive that exist, row by row.
    pub fn within(&self, min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> + use<T> {
        span(min.max(IVec2::ZERO), max.min(self.size().as_ivec2() - 1))
    }

    /// The 4-connected cells that satisfy `belongs` and are joined to one of `seeds`.
    pub fn flood(
        &self,
        seeds: impl IntoIterator<Item = IVec2>,
        visited: &mut Grid<bool>,
        belongs: impl Fn(IVec2, T) -> bool,
    ) -> Vec<IVec2> {
        let mut enter = |at: IVec2| {
            let enters = self.get(at).is_some_and(|value| !visited[at] && belongs(at, value));
            enters.then(|| visited[at] = true).is_some()
        };
        let mut found: Vec<IVec2> = seeds.into_iter().filter(|&at| enter(at)).collect();
        let mut next = 0;
        while let Some(&at) = found.get(next) {
            found.extend(SIDES.map(|side| at + side).into_iter().filter(|&to| enter(to)));
            next += 1;
        }
        found
    }
}

impl<T: Copy + Default + Send + Sync> Grid<T> {
    pub fn par_from_rows(size: UVec2, fill: impl Fn(usize, &mut [T]) + Sync) -> Self {
        let mut grid = Self::filled(size, T::default());
        let rows = grid.cells.par_chunks_mut(grid.width).enumerate();
        rows.for_each_init(|| timeline::open("rows"), |_, (y, row)| fill(y, row));
        grid
    }

    pub fn par_from_fn(size: UVec2, value: impl Fn(IVec2) -> T + Sync) -> Self {
        Self::par_from_rows(size, |y, row| {
            for (x, cell) in row.iter_mut().enumerate() {
                *cell = value(IVec2::new(x as i32, y as i32));
            }
        })
    }
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Grid<T> {
    /// Interpolates linearly; whole coordinates are cell centres.
    #[inline]
    pub fn bilinear(&self, at: Vec2) -> T {
        self.blend(&self.taps(at))
    }

    /// Interpolates at a place already found on a grid of the same size.
    #[inline]
    pub fn blend(&self, BilinearTaps { indices, weights }: &BilinearTaps) -> T {
        let tap = |corner: usize| self.cells[indices[corner]] * weights[corner];
        (tap(0) + tap(1)) + (tap(2) + tap(3))
    }
}

/// The four cells round a point and their bilinear weights.
pub struct BilinearTaps {
    indices: [usize; 4],
    weights: [f32; 4],
}

impl<T> Grid<T> {
    #[inline]
    pub fn taps(&self, at: Vec2) -> BilinearTaps {
        let last = Vec2::new((self.width - 1) as f32, (self.height - 1) as f32);
        let at = at.max(Vec2::ZERO).min(last);
        let (x, y) = (at.x as u32, at.y as u32);
        let (east, south) = (at.x - x as f32, at.y - y as f32);
        let (west, north) = (1.0 - east, 1.0 - south);
        let first = y as usize * self.width + x as usize;
        let (right, down) = (usize::from(at.x < last.x), usize::from(at.y < last.y) * self.width);
        BilinearTaps {
            indices: [first, first + right, first + down, first + down + right],
            weights: [west * north, east * north, west * south, east * south],
        }
    }
}

impl Grid<f32> {
    /// Interpolates with a Catmull-Rom spline, which leaves no crease along the grid.
    #[inline]
    pub fn bicubic(&self, at: Vec2) -> f32 {
        let ([a, b, c, d], inside) = self.rows_round(at);
        let down = spline_weights(inside.y);
        let across = a * down.x + b * down.y + c * down.z + d * down.w;
        across.dot(spline_weights(inside.x))
    }

    /// The same, but never beyond the four cells round `at`. Between coarse cells, the spline's
    /// overshoot would dig a moat at the foot of every slope.
    #[inline]
    pub fn monotone_bicubic(&self, at: Vec2) -> f32 {
        let (rows, inside) = self.rows_round(at);
        let across = monotone_spline(rows, inside.y);
        monotone_spline(across.to_array().map(Vec4::splat), inside.x).x
    }

    /// The 4 × 4 cells round `at`, and how far it is across the square between the middle four.
    #[inline]
    fn rows_round(&self, at: Vec2) -> ([Vec4; 4], Vec2) {
        let cell = floor(at);
        let clear_of_edges = cell.x >= 1 && cell.x + 2 < self.width as i32;
        let row = |down: i32| {
            let row = self.row((cell.y + down).clamp(0, self.height as i32 - 1) as usize);
            if clear_of_edges {
                return Vec4::from_slice(&row[cell.x as usize - 1..]);
            }
            let tap = |right: i32| row[(cell.x + right).clamp(0, self.width as i32 - 1) as usize];
            Vec4::new(tap(-1), tap(0), tap(1), tap(2))
        };
        ([row(-1), row(0), row(1), row(2)], at - cell.as_vec2())
    }

    /// Rise per cell toward the east and the south.
    pub fn gradient(&self, at: IVec2) -> Vec2 {
        let rise = |step: IVec2| self.clamped(at + step) - self.clamped(at - step);
        0.5 * Vec2::new(rise(IVec2::X), rise(IVec2::Y))
    }

    pub fn range(&self) -> (f32, f32) {
        let widen = |(low, high): (f32, f32), &value: &f32| (low.min(value), high.max(value));
        self.cells.iter().fold((f32::INFINITY, f32::NEG_INFINITY), widen)
    }
}

#[inline]
fn spline_weights(t: f32) -> Vec4 {
    let cubic = Vec4::new(-0.5, 1.5, -1.5, 0.5);
    let square = Vec4::new(1.0, -2.5, 2.0, -0.5);
    ((cubic * t + square) * t + Vec4::new(-0.5, 0.0, 0.5, 0.0)) * t + Vec4::Y
}

/// Four Catmull-Rom splines from `b` to `c`, with their slopes held to Fritsch and Carlson's limit of
/// three times the gentler neighbouring step, so that none overshoots.
#[inline]
fn monotone_spline([a, b, c, d]: [Vec4; 4], t: f32) -> Vec4 {
    let slope = |before: Vec4, after: Vec4| {
        let least = before.max(after).min(Vec4::ZERO);
        let most = before.min(after).max(Vec4::ZERO);
        (0.5 * (before + after)).clamp(3.0 * least, 3.0 * most)
    };
    let rise = c - b;
    let (start, end) = (slope(b - a, rise), slope(rise, d - c));
    b + t * (start + t * (3.0 * rise - 2.0 * start - end + t * (start + end - 2.0 * rise)))
}

/// Rounds down without the library call that `f32::floor` is on baseline x86-64.
#[inline]
pub fn floor(at: Vec2) -> IVec2 {
    let toward_zero = at.as_ivec2();
    let above = toward_zero.as_vec2().cmpgt(at);
    toward_zero - IVec2::new(above.x.into(), above.y.into())
}

/// Every whole point from `min` to `max` inclusive, row by row.
pub fn span(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
}

impl<T: Copy> Index<IVec2> for Grid<T> {
    type Output = T;

    fn index(&self, at: IVec2) -> &T {
        &self.cells[self.index_of(at)]
    }
}

impl<T: Copy> IndexMut<IVec2> for Grid<T> {
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        let index = self.index_of(at);
        &mut self.cells[index]
    }
}

#[test]
fn the_monotone_spline_has_no_step_between_cells_and_never_overshoots() {
    let stream = super::RandomStream::new(0, "cliffs");
    let grid = Grid::from_fn(UVec2::splat(8), |cell| 100.0 * stream.rolls(cell)[0].round());
    for at in span(IVec2::splat(-4), IVec2::splat(32)).map(|at| at.as_vec2() / 4.0) {
        let height = grid.monotone_bicubic(at);
        assert!((height - grid.monotone_bicubic(at - 0.001)).abs() < 0.5, "{at}");
        assert!((-0.001..100.001).contains(&height), "{at}: {height}");
    }
}
