//! Carries values across a grid in one sweep down and one up.

use std::f32::consts::SQRT_2;

use glam::UVec2;

/// Calls `relax(to, from, cells_apart)` for neighbouring indices, in an order that lets a least
/// value, growing with distance, reach every cell (a chamfer transform).
#[inline]
pub fn sweep(size: UVec2, mut relax: impl FnMut(usize, usize, f32)) {
    let (width, height) = (size.x as usize, size.y as usize);
    let downward = (0..height).map(|y| (y, y.saturating_sub(1), true));
    let upward = (0..height).rev().map(|y| (y, (y + 1).min(height - 1), false));
    for (y, previous, eastward) in downward.chain(upward) {
        let (row, before) = (y * width, previous * width);
        for x in (0..width).map(|x| if eastward { x } else { width - 1 - x }) {
            let (west, east) = (x.saturating_sub(1), (x + 1).min(width - 1));
            relax(row + x, before + x, 1.0);
            relax(row + x, before + west, SQRT_2);
            relax(row + x, before + east, SQRT_2);
            relax(row + x, row + if eastward { west } else { east }, 1.0);
        }
    }
}
