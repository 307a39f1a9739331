//! Fits a grid of samples to what a world can hold.

use glam::{DVec2, UVec2};

use super::{Fallible, units::HeightUnit};
use crate::worldgen::{Grid, SIZES};

/// Samples that are closer than this many metres are resampled.
pub const LEAST_CELL: f64 = 1.0;
/// A world's heights are within this many metres of zero.
pub const MAX_HEIGHT: f64 = 20_000.0;

/// Makes the cells square and no finer than a voxel, and the whole no larger than a world. Returns the
/// grid, the side of its cells in m, and the share of its true size that it is left with.
pub fn resample(
    heights: Grid<f32>,
    cell: DVec2,
    notices: &mut Vec<String>,
) -> Fallible<(Grid<f32>, f32, f64)> {
    let (least, most) = (f64::from(*SIZES.start()), f64::from(*SIZES.end()));
    let span = heights.size().as_dvec2() * cell;
    let shrink = (most / span.max_element()).min(1.0);
    let square = (cell.max_element() * shrink).max(LEAST_CELL);
    let is_square = (square / (cell * shrink)).max_element() < 1.001;
    let resized = (span * shrink / square).round().as_uvec2().max(UVec2::ONE);
    let size = if is_square { heights.size() } else { resized };
    // Rounding to whole cells must not take it past the limit again.
    let square = square.min(most / f64::from(size.max_element()));
    if (f64::from(size.min_element()) * square).round() < least || !span.is_finite() {
        let DVec2 { x, y } = span;
        return Err(format!(
            "it covers {x:.0} × {y:.0} m, and a world needs {least} m a side; \
             see --cell-size and --crop"
        )
        .into());
    }
    if shrink < 1.0 {
        notices.push(format!(
            "it is {:.0} km across, and is shrunk to {:.0}%, heights too, to fit a world; \
             --crop takes a part at its true size",
            span.max_element() / 1000.0,
            100.0 * shrink
        ));
    }
    if is_square {
        return Ok((heights, square as f32, shrink));
    }
    notices.push(format!("its cells are resampled to squares of {square:.1} m"));
    let strides = heights.size().as_vec2() / size.as_vec2();
    let resampled =
        Grid::par_from_fn(size, |at| heights.bilinear((at.as_vec2() + 0.5) * strides - 0.5));
    Ok((resampled, square as f32, shrink))
}

/// Heights shrink with the rest, so that slopes stay as they were.
pub fn to_metres(
    heights: &mut Grid<f32>,
    unit: HeightUnit,
    shrink: f64,
    notices: &mut Vec<String>,
) -> Fallible<()> {
    let metres = |sample: f32| unit.metres(sample.into()) * shrink;
    let [a, b] = <[f32; 2]>::from(heights.range()).map(metres);
    let (low, relief) = (a.min(b), (a - b).abs());
    if !(0.0..=2.0 * MAX_HEIGHT).contains(&relief) {
        return Err(format!(
            "it has {relief:.0} m of relief, and the limit is {} m; see --height-scale and --no-data",
            2.0 * MAX_HEIGHT
        )
        .into());
    }
    let mut lift = 0.0;
    if a.abs().max(b.abs()) > MAX_HEIGHT {
        let floor = (MAX_HEIGHT - relief).min(0.0);
        lift = floor - low;
        notices
            .push(format!("it is far from its datum, so its lowest point is put at {floor:.0} m"));
    }
    heights.cells.iter_mut().for_each(|height| *height = (metres(*height) + lift) as f32);
    Ok(())
}

/// Spreads the heights from 0 to 1.
pub fn to_shares(heights: &mut Grid<f32>) {
    let (low, high) = heights.range();
    let spread = if high > low { 1.0 / f64::from(high - low) } else { 0.0 };
    let share = |height: f32| f64::from(height) * spread - f64::from(low) * spread;
    heights.cells.iter_mut().for_each(|height| *height = share(*height) as f32);
}
