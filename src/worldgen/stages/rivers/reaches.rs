//! An index from any rectangle to the river reaches that touch it.

use glam::{IVec2, Vec2};

use super::{River, RiverPoint};
use crate::worldgen::{Grid, GridLayout, floor};

/// Side of a square of the index, in m.
const SQUARE: f32 = 64.0;

/// The straight piece between two points of a river.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    pub from: RiverPoint,
    pub run: Vec2,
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
        for pair in rivers.iter().flat_map(|river| river.points.windows(2)) {
            let reach = Reach { from: pair[0], run: pair[1].at - pair[0].at };
            index.extent = index.extent.max(reach.run.length() + reach.from.half_width);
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
