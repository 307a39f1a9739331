//! Reads a grid between its cells. Whole coordinates are cell centres.

use std::ops::{Add, Mul};

use glam::{IVec2, UVec2, Vec2, Vec4};

use super::{Grid, floor};

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Grid<T> {
    /// Interpolates linearly.
    #[inline]
    pub fn bilinear(&self, at: Vec2) -> T {
        self.blend(&self.taps(at))
    }

    /// What [`Self::bilinear`] gives on a finer grid of `size`, whose cell `n` along either axis lies at
    /// `place(n)` on this one. The work for each row and column is done once.
    pub fn bilinear_on(&self, size: UVec2, place: impl Fn(f32) -> f32) -> impl Fn(IVec2) -> T {
        let along = |count: u32, length: usize, stride: usize| -> Vec<_> {
            let taps = |cell: u32| {
                let at = place(cell as f32).clamp(0.0, (length - 1) as f32);
                let (first, second) = (at as usize, (at as usize + 1).min(length - 1));
                (first * stride, second * stride, at - first as f32)
            };
            (0..count).map(taps).collect()
        };
        let (columns, rows) =
            (along(size.x, self.width, 1), along(size.y, self.height, self.width));
        move |cell| {
            let ((west, east, x), (north, south, y)) =
                (columns[cell.x as usize], rows[cell.y as usize]);
            let indices = [north + west, north + east, south + west, south + east];
            self.blend(&BilinearTaps { indices, weights: [0.0; 4] }.moved_to(Vec2::new(x, y)))
        }
    }

    /// Interpolates at a place already found on a grid of the same size.
    #[inline]
    pub fn blend(&self, taps: &BilinearTaps) -> T {
        taps.mix(&taps.corners(|index| self.cells[index]))
    }
}

/// The four cells round a point and their bilinear weights.
#[derive(Default)]
pub struct BilinearTaps {
    indices: [usize; 4],
    weights: [f32; 4],
}

impl BilinearTaps {
    /// The same four cells, weighted for a point that is this far across the square between them.
    #[inline]
    pub fn moved_to(&self, within: Vec2) -> Self {
        let (Vec2 { x: east, y: south }, Vec2 { x: west, y: north }) = (within, 1.0 - within);
        Self { weights: [west * north, east * north, west * south, east * south], ..*self }
    }

    /// Interpolates between values that were read from the four cells.
    #[inline]
    pub fn mix<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(&self, corners: &[T; 4]) -> T {
        let tap = |corner: usize| corners[corner] * self.weights[corner];
        (tap(0) + tap(1)) + (tap(2) + tap(3))
    }

    /// What `read` gives for the index of each of the four cells.
    #[inline]
    pub fn corners<T>(&self, read: impl Fn(usize) -> T) -> [T; 4] {
        let [a, b, c, d] = self.indices;
        [read(a), read(b), read(c), read(d)]
    }
}

impl<T> Grid<T> {
    #[inline]
    pub fn taps(&self, at: Vec2) -> BilinearTaps {
        let last = Vec2::new((self.width - 1) as f32, (self.height - 1) as f32);
        let at = at.max(Vec2::ZERO).min(last);
        let (x, y) = (at.x as u32, at.y as u32);
        let first = y as usize * self.width + x as usize;
        let (right, down) = (usize::from(at.x < last.x), usize::from(at.y < last.y) * self.width);
        let indices = [first, first + right, first + down, first + down + right];
        BilinearTaps { indices, weights: [0.0; 4] }.moved_to(at - Vec2::new(x as f32, y as f32))
    }
}

impl Grid<f32> {
    /// Interpolates with a Catmull-Rom spline, which leaves no crease along the grid.
    #[inline(always)]
    pub fn bicubic(&self, at: Vec2) -> f32 {
        let cell = floor(at);
        let within = at - cell.as_vec2();
        spline(self.splined_south(cell, within.y), within.x)
    }

    /// The first half of [`Self::bicubic`]: the four columns round `cell`, each read `south` of it.
    /// Points in a row share that half.
    #[inline(always)]
    pub fn splined_south(&self, cell: IVec2, south: f32) -> Vec4 {
        let ([a, b, c, d], weights) = (self.rows_round(cell), spline_weights(south));
        a * weights.x + b * weights.y + c * weights.z + d * weights.w
    }

    /// [`Self::bicubic`] at every half cell.
    pub fn doubled(&self, size: UVec2) -> Self {
        Self::par_from_rows(size, |y, row| {
            for (x, pair) in (0..).zip(row.chunks_mut(2)) {
                let columns = self.splined_south(IVec2::new(x, y as i32 / 2), (y % 2) as f32 / 2.0);
                pair.iter_mut()
                    .zip([0.0, 0.5])
                    .for_each(|(out, east)| *out = spline(columns, east));
            }
        })
    }

    /// Interpolates as [`Self::bicubic`] does, but never beyond the four cells round `at`. Between
    /// coarse cells, the spline's overshoot would dig a moat at the foot of every slope.
    #[inline]
    pub fn monotone_bicubic(&self, at: Vec2) -> f32 {
        let cell = floor(at);
        let within = at - cell.as_vec2();
        self.monotone_row(cell, within.y).at(within.x).x
    }

    /// The first half of [`Self::monotone_bicubic`]: the curve from `cell` eastward, `south` of it.
    #[inline]
    pub fn monotone_row(&self, cell: IVec2, south: f32) -> MonotoneSpline {
        let columns = MonotoneSpline::through(self.rows_round(cell)).at(south);
        MonotoneSpline::through(columns.to_array().map(Vec4::splat))
    }

    /// The 4 × 4 cells of which `cell` is the second in the second row.
    #[inline(always)]
    fn rows_round(&self, cell: IVec2) -> [Vec4; 4] {
        if cell.min_element() < 1 || (cell + 2).cmpge(self.size().as_ivec2()).any() {
            return self.rows_round_edge(cell);
        }
        let cells = &self.cells[self.index_of(cell - 1)..];
        let row = |down: usize| Vec4::from_slice(&cells[down * self.width..]);
        [row(0), row(1), row(2), row(3)]
    }

    #[cold]
    fn rows_round_edge(&self, cell: IVec2) -> [Vec4; 4] {
        const ROUND: [i32; 4] = [-1, 0, 1, 2];
        ROUND.map(|y| ROUND.map(|x| self.clamped(cell.saturating_add(IVec2::new(x, y)))).into())
    }
}

/// The Catmull-Rom spline through four values, `t` of the way from the second to the third.
#[inline]
pub fn spline(values: Vec4, t: f32) -> f32 {
    values.dot(spline_weights(t))
}

#[inline]
fn spline_weights(t: f32) -> Vec4 {
    let cubic = Vec4::new(-0.5, 1.5, -1.5, 0.5);
    let square = Vec4::new(1.0, -2.5, 2.0, -0.5);
    ((cubic * t + square) * t + Vec4::new(-0.5, 0.0, 0.5, 0.0)) * t + Vec4::Y
}

/// Four Catmull-Rom splines, with their slopes held to Fritsch and Carlson's limit of three times the
/// gentler neighbouring step, so that none overshoots. It holds their coefficients, from the constant up.
#[derive(Clone, Copy)]
pub struct MonotoneSpline([Vec4; 4]);

impl MonotoneSpline {
    /// From `b` to `c`.
    #[inline]
    fn through([a, b, c, d]: [Vec4; 4]) -> Self {
        let slope = |before: Vec4, after: Vec4| {
            let least = before.max(after).min(Vec4::ZERO);
            let most = before.min(after).max(Vec4::ZERO);
            (0.5 * (before + after)).clamp(3.0 * least, 3.0 * most)
        };
        let rise = c - b;
        let (start, end) = (slope(b - a, rise), slope(rise, d - c));
        Self([b, start, 3.0 * rise - 2.0 * start - end, start + end - 2.0 * rise])
    }

    #[inline]
    pub fn at(&self, t: f32) -> Vec4 {
        let [constant, linear, square, cubic] = self.0;
        constant + t * (linear + t * (square + t * cubic))
    }
}

#[test]
fn the_monotone_spline_has_no_step_between_cells_and_never_overshoots() {
    let stream = crate::worldgen::RandomStream::new(0, "cliffs");
    let grid = Grid::from_fn(UVec2::splat(8), |cell| 100.0 * stream.rolls(cell)[0].round());
    for at in super::span(IVec2::splat(-4), IVec2::splat(32)).map(|at| at.as_vec2() / 4.0) {
        let height = grid.monotone_bicubic(at);
        assert!((height - grid.monotone_bicubic(at - 0.001)).abs() < 0.5, "{at}");
        assert!((-0.001..100.001).contains(&height), "{at}: {height}");
    }
}
