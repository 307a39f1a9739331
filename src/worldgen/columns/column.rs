//! What is known of a column: its ground and liquid, its caves, and the runs laid over it.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;

use super::{PlacedRun, Tile};
use crate::worldgen::Grid;

/// One square of the world seen from above: its ground, and any liquid on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    /// The ground before it is rounded to voxels, in m.
    pub height: f32,
    /// Top of the solid voxels, without trees or structures, in m.
    pub top: i32,
    /// The liquid's surface, in m; always above `top`.
    pub level: Option<i32>,
    /// The current, in m/s.
    pub flow: Vec2,
    /// Distance to the shore, in m; negative in the liquid.
    pub shore: f32,
    /// Rise per metre of the land around.
    pub slope: f32,
    pub tile: Tile,
}

impl Column {
    /// Top of the liquid or of the ground, in m.
    pub fn surface(&self) -> i32 {
        self.level.unwrap_or(self.top)
    }
}

/// The columns of an [`Area`](super::Area), with their caves.
pub struct Columns {
    pub columns: Grid<Column>,
    /// Bit `n` is set where the voxel `n` below a column's top one is cave.
    pub hollows: Option<Grid<u128>>,
}

/// The open spaces in one entry of [`Columns::hollows`], from the top down. Each is the depths from
/// its roof to its floor, in m under the column's top.
pub fn chambers(mut hollow: u128) -> impl Iterator<Item = Range<u32>> {
    std::iter::from_fn(move || {
        let roof = (hollow != 0).then(|| hollow.trailing_zeros())?;
        let floor = roof + (hollow >> roof).trailing_ones();
        hollow &= u128::MAX.unbounded_shl(floor);
        Some(roof..floor)
    })
}

/// A 1 m column with the caves in it and the runs over it: all that decides its voxels.
#[derive(Clone)]
pub struct FullColumn {
    pub ground: Column,
    /// Its entry of [`Columns::hollows`].
    pub hollow: u128,
    /// Its entry of an [`Overlay`](super::Overlay).
    pub runs: SmallVec<[PlacedRun; 6]>,
}
