//! The one raster type: flat and row-major, with row 0 in the north and column 0 in the west.

pub mod chamfer;
mod interpolation;
mod layout;

use std::ops::{Index, IndexMut};

use glam::{IVec2, UVec2, Vec2};
use rayon::prelude::*;

use super::{BATCH, Batch, timeline};
pub use interpolation::{BilinearTaps, MonotoneSpline, spline};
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

    /// Fills a batch of cells in a row at a time. The last batch repeats the row's last cell to fill up.
    pub fn par_from_batches(size: UVec2, values: impl Fn(Batch<IVec2>) -> Batch<T> + Sync) -> Self {
        Self::par_from_rows(size, |y, row| {
            for (x, cells) in (0..).step_by(BATCH).zip(row.chunks_mut(BATCH)) {
                let batch = values(std::array::from_fn(|lane| {
                    IVec2::new((x + lane as i32).min(size.x as i32 - 1), y as i32)
                }));
                cells.copy_from_slice(&batch[..cells.len()]);
            }
        })
    }

    pub fn par_from_fn(size: UVec2, value: impl Fn(IVec2) -> T + Sync) -> Self {
        Self::par_from_rows(size, |y, row| {
            for (x, cell) in row.iter_mut().enumerate() {
                *cell = value(IVec2::new(x as i32, y as i32));
            }
        })
    }
}

impl Grid<f32> {
    /// Rise per cell toward the east and the south.
    #[inline]
    pub fn gradient(&self, at: IVec2) -> Vec2 {
        let rise = |step: IVec2| self.clamped(at + step) - self.clamped(at - step);
        0.5 * Vec2::new(rise(IVec2::X), rise(IVec2::Y))
    }

    pub fn range(&self) -> (f32, f32) {
        // Several lanes, so that no comparison waits for the one before.
        let (mut low, mut high) = ([f32::INFINITY; 16], [f32::NEG_INFINITY; 16]);
        for cells in self.cells.chunks(16) {
            for ((low, high), &cell) in low.iter_mut().zip(&mut high).zip(cells) {
                (*low, *high) = (low.min(cell), high.max(cell));
            }
        }
        (low.into_iter().fold(low[0], f32::min), high.into_iter().fold(high[0], f32::max))
    }
}

/// Rounds down without the library call that `f32::floor` is on baseline x86-64.
#[inline]
pub fn floor(at: Vec2) -> IVec2 {
    let toward_zero = at.as_ivec2();
    let above = toward_zero.as_vec2().cmpgt(at);
    toward_zero - IVec2::new(above.x.into(), above.y.into())
}

/// Every whole point from `min` to `max` inclusive, row by row.
#[inline]
pub fn span(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    // Nested ranges would say the same, but a `for` loop over them takes several times as long.
    let mut next = min;
    std::iter::from_fn(move || {
        let point = (next.y <= max.y && min.x <= max.x).then_some(next)?;
        next = if next.x < max.x { next + IVec2::X } else { IVec2::new(min.x, next.y + 1) };
        Some(point)
    })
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
