//! The land beyond the world's edge, which is seen but never flown to.
//!
//! It is the grid itself, mirrored at each edge, so that ridges, rivers and forests carry on
//! without a seam at no cost. With distance a growing warp hides the symmetry, and a slow swell
//! adds ranges of its own. Round a sea there is only more sea.

use glam::Vec2;

use crate::worldgen::{GridLayout, World, ramp};

/// Where on the grid a point takes its land from.
#[derive(Clone, Copy, Default)]
pub struct GridSource {
    pub at: Vec2,
    /// Added to every height, in m.
    pub lift: f32,
    pub is_backdrop: bool,
}

#[inline]
pub fn source(world: &World, at: Vec2) -> GridSource {
    source_on(world, &world.layout, at)
}

/// The same, with a copy of the world's layout.
#[inline(always)]
pub fn source_on(world: &World, layout: &GridLayout, at: Vec2) -> GridSource {
    match layout.beyond_edge(at) {
        ..=0.0 => GridSource { at, lift: 0.0, is_backdrop: false },
        beyond => source_beyond_edge(world, at, beyond),
    }
}

fn source_beyond_edge(world: &World, at: Vec2, beyond: f32) -> GridSource {
    let (corner, size) = (world.layout.corner().as_vec2(), world.layout.size.as_vec2());
    if world.recipe.has_sea() {
        let at = at.clamp(corner, corner + size);
        let depth = world.terrain.height.bilinear(world.layout.on_grid(at)) + 50.0;
        return GridSource { at, lift: -depth * ramp(0.0, 900.0, beyond), is_backdrop: true };
    }
    let noise = |lane: u64, size: f32| world.streams.backdrop.branch(lane).perlin(at / size);
    let push = Vec2::new(noise(0, 2700.0), noise(1, 2700.0)) * (0.9 * beyond).min(1100.0);
    let folded = (at + push - corner).rem_euclid(2.0 * size);
    let relief = world.terrain.peak - world.terrain.lowest;
    let lift = relief * ramp(600.0, 9000.0, beyond) * (0.3 + 1.1 * noise(2, 6500.0));
    GridSource { at: corner + size - (folded - size).abs(), lift, is_backdrop: true }
}
