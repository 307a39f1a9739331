//! Small pictures of the stages' outputs, for the profiler.

use glam::{UVec2, Vec2};

use crate::worldgen::{Grid, GridLayout};

/// The most samples along a sketch's side.
const SIDE: u32 = 256;

/// A stage's output at a low resolution.
#[derive(Debug)]
pub enum Sketch {
    /// Heights, in units of the distance between samples.
    Heights(Grid<f32>),
    /// Strengths from 0 to 1, to lay over the land.
    Marks(Grid<f32>),
}

/// What the profiler needs of anything that a stage returns.
pub trait StageOutput {
    fn bytes(&self) -> usize;
    fn sketch(&self, layout: &GridLayout) -> Sketch;
}

/// Grid cells to a sample.
pub fn stride(layout: &GridLayout) -> u32 {
    layout.grid.max_element().div_ceil(SIDE)
}

pub fn size(layout: &GridLayout) -> UVec2 {
    (layout.grid / stride(layout)).max(UVec2::ONE)
}

pub fn sample<T: Copy>(grid: &Grid<T>, layout: &GridLayout, value: impl Fn(T) -> f32) -> Grid<f32> {
    let stride = stride(layout) as i32;
    Grid::from_fn(size(layout), |at| value(grid[at * stride]))
}

/// Squares that reach `radius` samples from each place.
pub fn plot(layout: &GridLayout, radius: i32, places: impl Iterator<Item = Vec2>) -> Sketch {
    let mut marks = Grid::filled(size(layout), 0.0);
    for at in places.map(|place| layout.cell_at(place) / stride(layout) as i32) {
        marks.within(at - radius, at + radius).for_each(|at| marks[at] = 1.0);
    }
    Sketch::Marks(marks)
}
