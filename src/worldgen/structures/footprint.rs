//! The outline of a piece as it is seen from above.

use glam::{IVec2, Vec2};

use crate::worldgen::span;

/// A rectangle or a circle, centred on the corner where four columns meet.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// Half its width and half its depth, in m.
    pub half: IVec2,
    pub is_round: bool,
}

impl Footprint {
    pub fn rectangle(half_width: i32, half_depth: i32) -> Self {
        Self { half: IVec2::new(half_width, half_depth), is_round: false }
    }

    pub fn square(half: i32) -> Self {
        Self::rectangle(half, half)
    }

    pub fn circle(radius: i32) -> Self {
        Self { half: IVec2::splat(radius), is_round: true }
    }

    /// The same, `by` m larger all round.
    pub fn grown(self, by: i32) -> Self {
        Self { half: self.half + by, ..self }
    }

    /// How far the centre of the column `at` is inside the outline, in m.
    pub fn inset(self, at: IVec2) -> f32 {
        let out = from_axes(at);
        match self.is_round {
            true => self.half.x as f32 - out.length(),
            false => (self.half.as_vec2() - out).min_element(),
        }
    }

    pub fn contains(self, at: IVec2) -> bool {
        self.inset(at) > 0.0
    }

    pub fn columns(self) -> impl Iterator<Item = IVec2> {
        span(-self.half, self.half - 1).filter(move |&at| self.contains(at))
    }

    /// The columns of a wall 1 m thick, just inside the outline.
    pub fn rim(self) -> impl Iterator<Item = IVec2> {
        self.columns().filter(move |&at| !self.grown(-1).contains(at))
    }

    /// Half the sides of the largest rectangle that it holds.
    pub fn inscribed(self) -> IVec2 {
        match self.is_round {
            true => (self.half.as_vec2() * std::f32::consts::FRAC_1_SQRT_2 + 0.4).as_ivec2(),
            false => self.half,
        }
    }
}

/// How far the centre of the column `at` is from each axis, in m.
pub fn from_axes(at: IVec2) -> Vec2 {
    (at.as_vec2() + 0.5).abs()
}
