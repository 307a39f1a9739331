//! The camera's field of view and near plane, which each way of placing it sets for itself.

use bevy::prelude::*;

/// What can change of the camera's projection.
#[derive(Clone, Copy)]
pub struct Lens {
    /// From the bottom of the picture to the top, in radians.
    pub field: f32,
    /// Nothing nearer than this is drawn, in m.
    pub near: f32,
}

impl Lens {
    pub const DEFAULT: Self = Self { field: super::FIELD_OF_VIEW, near: 0.5 };
}

pub fn set_lens(projection: &mut Projection, lens: Lens) {
    if let Projection::Perspective(perspective) = projection {
        (perspective.fov, perspective.near) = (lens.field, lens.near);
    }
}

pub fn aspect_of(projection: &Projection) -> f32 {
    if let Projection::Perspective(perspective) = projection {
        perspective.aspect_ratio
    } else {
        1.0
    }
}
