//! Mends what a heightmap lacks: samples with no data, and the heights between 8-bit steps.

use glam::IVec2;

use crate::worldgen::{Grid, smoothing::blur};

/// Gives each NaN the height of a copy at half the size, whose own holes are filled in the same
/// way. At least one cell must have a height.
pub fn fill(heights: &mut Grid<f32>) {
    if heights.cells.iter().all(|height| !height.is_nan()) {
        return;
    }
    let mut coarse = Grid::par_from_fn((heights.size() + 1) / 2, |at| {
        let known = heights
            .within(at * 2, at * 2 + 1)
            .map(|at| heights[at])
            .filter(|height| !height.is_nan());
        let (sum, count) =
            known.fold((0.0, 0.0), |(sum, count), height| (sum + height, count + 1.0));
        sum / count
    });
    fill(&mut coarse);
    let holes: Vec<_> =
        heights.within(IVec2::ZERO, IVec2::MAX).filter(|&at| heights[at].is_nan()).collect();
    holes.iter().for_each(|&at| heights[at] = coarse.bilinear(at.as_vec2() * 0.5 - 0.25));
    // Relaxing the patch takes the step out of its rim.
    for &at in holes.iter().cycle().take(4 * holes.len()) {
        heights[at] =
            crate::worldgen::SIDES.iter().map(|&side| heights.clamped(at + side) / 4.0).sum();
    }
}

/// Smooths the land, but keeps every height where it would still round to its sample.
pub fn smooth_steps(heights: &mut Grid<f32>) {
    let mut smooth = heights.clone();
    for radius in [24, 12, 6, 3, 2] {
        smooth = blur(&smooth, radius);
        smooth
            .cells
            .iter_mut()
            .zip(&heights.cells)
            .for_each(|(smooth, sample)| *smooth = smooth.clamp(sample - 0.49, sample + 0.49));
    }
    *heights = smooth;
}

/// How far samples are from their neighbours, against how far they are from the mean; along the
/// smoother of the two axes.
pub fn roughness(heights: &Grid<f32>) -> f64 {
    let total = |of: &dyn Fn(IVec2) -> f64| heights.within(IVec2::ZERO, IVec2::MAX).map(of).sum();
    let sum: f64 = total(&|at| heights[at].into());
    let spread = total(&|at| (f64::from(heights[at]) - sum / heights.cells.len() as f64).abs());
    let [east, south] = [IVec2::X, IVec2::Y]
        .map(|side| total(&|at| (heights.clamped(at + side) - heights[at]).abs().into()));
    east.min(south) / spread.max(f64::MIN_POSITIVE)
}
