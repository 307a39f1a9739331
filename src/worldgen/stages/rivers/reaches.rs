//! An index from any rectangle to the river reaches that touch it.

use glam::{FloatExt, IVec2, Vec2};

use super::{River, RiverPoint, WATERFALL};
use crate::worldgen::{Grid, GridLayout, floor};

/// Side of a square of the index, in m.
const SQUARE: f32 = 64.0;

/// The straight piece between two points of a river.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub from: RiverPoint,
    pub run: Vec2,
    /// The spread at the far end, in m.
    spread_at_end: f32,
    /// The index of its river.
    pub river: usize,
}

impl Reach {
    /// The reach between a pair of points on the river with index `river`.
    fn new(pair: &[RiverPoint], river: usize) -> Self {
        let (from, to) = (pair[0], pair[1]);
        Self { from, run: to.at - from.at, spread_at_end: to.spread, river }
    }

    /// How far each bank closes in for each metre downstream, as it does below a plunge pool.
    pub fn narrowing(&self) -> f32 {
        (self.from.spread - self.spread_at_end).max(0.0) / self.run.length().max(0.5)
    }

    /// The way to `at` from the nearest point of the centre line, and the spread there in m.
    #[inline]
    pub fn locate(&self, at: Vec2) -> (Vec2, f32) {
        let offset = at - self.from.at;
        let per_length = self.run / self.run.length_squared().max(1e-6);
        let share = offset.dot(per_length).clamp(0.0, 1.0);
        (offset - self.run * share, self.from.spread.lerp(self.spread_at_end, share))
    }

    /// How far `at` is from the liquid, in m; negative inside.
    #[inline]
    pub fn distance_from_edge(&self, at: Vec2) -> f32 {
        let (aside, spread) = self.locate(at);
        aside.length() - self.from.half_width - spread
    }

    /// Every reach that holds liquid. That leaves out the leap from a brink to its pool's centre.
    pub fn all(rivers: &[River]) -> impl Iterator<Item = Self> {
        rivers.iter().enumerate().flat_map(|(index, river)| {
            let pairs =
                river.points.windows(2).filter(|pair| pair[0].level - pair[1].level < WATERFALL);
            pairs.map(move |pair| Self::new(pair, index))
        })
    }
}

/// All the rivers' reaches, in a spatial index of squares.
#[derive(Clone, Debug)]
pub struct Reaches {
    /// Listed by the square that they start in, so each is listed once.
    by_square: Vec<Vec<Reach>>,
    squares: Grid<()>,
    corner: Vec2,
    /// How far any reach's liquid lies from its start, in m.
    extent: f32,
}

impl Reaches {
    pub fn bytes(&self) -> usize {
        self.by_square.iter().map(|reaches| size_of_val(reaches) + size_of_val(&reaches[..])).sum()
    }

    pub fn new(rivers: &[River], layout: &GridLayout) -> Self {
        let squares = Grid::filled(layout.size / SQUARE as u32 + 1, ());
        let by_square = vec![Vec::new(); squares.cells.len()];
        let mut index = Self { by_square, squares, corner: layout.corner().as_vec2(), extent: 0.0 };
        for reach in Reach::all(rivers) {
            index.extent = index.extent.max(reach.run.length() + reach.from.wet_half_width());
            let square = index.squares.index_of(index.square_at(reach.from.at));
            index.by_square[square].push(reach);
        }
        index
    }

    /// Every reach whose liquid may lie within the rectangle. Any two come in the same order for
    /// every rectangle, so sums over them agree to the last bit.
    pub fn near(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = &Reach> {
        let (min, max) = (self.square_at(min - self.extent), self.square_at(max + self.extent));
        self.squares.within(min, max).flat_map(|at| &self.by_square[self.squares.index_of(at)])
    }

    fn square_at(&self, at: Vec2) -> IVec2 {
        floor((at - self.corner) / SQUARE).clamp(IVec2::ZERO, self.squares.size().as_ivec2() - 1)
    }
}
