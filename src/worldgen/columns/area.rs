//! Which columns are asked for.

use glam::{IVec2, UVec2, Vec2};

use crate::worldgen::floor;

/// A rectangle of columns. With a `step` above 1, each stands for that many metres on a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The north-west corner, in m.
    pub min: IVec2,
    pub size: UVec2,
    pub step: i32,
}

impl Area {
    pub fn new(min: IVec2, size: UVec2) -> Self {
        Self { min, size, step: 1 }
    }

    #[inline]
    pub fn centre_of(&self, column: IVec2) -> Vec2 {
        (self.min + column * self.step).as_vec2() + 0.5 * self.step as f32
    }

    /// The column under `at`, which may be outside the area.
    #[inline]
    pub fn column_at(&self, at: Vec2) -> IVec2 {
        (floor(at) - self.min).div_euclid(IVec2::splat(self.step))
    }

    pub fn grown(&self, columns: i32) -> Self {
        Self { min: self.min - columns * self.step, size: self.size + 2 * columns as u32, ..*self }
    }

    /// The corners, in m.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        (self.min.as_vec2(), (self.min + self.size.as_ivec2() * self.step).as_vec2())
    }
}
