//! Smoothing by running sums, whose cost does not depend on the radius; and terraces.

use glam::{FloatExt, UVec2, Vec2};
use rayon::prelude::*;

use crate::{
    planet::Relief,
    worldgen::{Grid, GridLayout, RandomStream, floor, ramp},
};

/// The mean of the cells within `radius` along both axes, done twice to round the square off.
pub fn blur(grid: &Grid<f32>, radius: usize) -> Grid<f32> {
    let along_rows = |grid: &Grid<f32>| {
        transpose(&Grid::par_from_rows(grid.size(), |y, row| {
            row.copy_from_slice(grid.row(y));
            blur_row(row, radius / 2);
            blur_row(row, radius.div_ceil(2));
        }))
    };
    along_rows(&along_rows(grid))
}

fn blur_row(row: &mut [f32], radius: usize) {
    let (width, window) = (row.len(), 2 * radius + 1);
    let (mut sums, mut sum) = (vec![0.0; width + 1], 0.0);
    for (so_far, &value) in sums[1..].iter_mut().zip(&*row) {
        sum += f64::from(value);
        *so_far = sum;
    }
    // Near the ends the window is cut short.
    for x in (0..radius.min(width)).chain(width.saturating_sub(radius)..width) {
        let (from, to) = (x.saturating_sub(radius), (x + radius + 1).min(width));
        row[x] = ((sums[to] - sums[from]) / (to - from) as f64) as f32;
    }
    let windows = sums.iter().zip(&sums[window.min(width + 1)..]);
    for (out, (before, through)) in row[radius.min(width)..].iter_mut().zip(windows) {
        *out = ((through - before) / window as f64) as f32;
    }
}

/// Several columns at a time, so that each line of the cache is read once or twice.
fn transpose(grid: &Grid<f32>) -> Grid<f32> {
    const COLUMNS: usize = 8;
    let mut turned = Grid::filled(UVec2::new(grid.height as u32, grid.width as u32), 0.0);
    turned.cells.par_chunks_mut(COLUMNS * grid.height).enumerate().for_each(|(band, out)| {
        for y in 0..grid.height {
            for (x, &value) in grid.row(y)[band * COLUMNS..].iter().take(COLUMNS).enumerate() {
                out[x * grid.height + y] = value;
            }
        }
    });
    turned
}

/// Smooths the eroded land, then steps it into benches and cliffs where hard strata crop out.
pub fn finish(
    height: Grid<f32>,
    relief: &Relief,
    layout: &GridLayout,
    stream: RandomStream,
) -> Grid<f32> {
    let radius = (relief.smoothing / layout.cell).round() as usize;
    let height = if radius == 0 { height } else { blur(&height, radius) };
    if relief.terraces == 0.0 {
        return height;
    }
    let (outcrops, dip) = (stream.branch(0), stream.branch(1));
    Grid::par_from_batches(layout.grid, |cells| {
        let outcrops = outcrops.perlin_batch(&cells.map(|cell| layout.centre_of(cell) / 830.0));
        let dips = dip.perlin_batch(&cells.map(|cell| layout.centre_of(cell) / 1300.0));
        std::array::from_fn(|lane| {
            let height = height[cells[lane]];
            let hardness = relief.terraces * ramp(-0.25, 0.3, outcrops[lane]);
            let strata = height / relief.terrace_height + 0.9 * dips[lane];
            let within = strata - floor(Vec2::splat(strata)).x as f32;
            // Never falling, so a river that ran downhill before still does.
            let stepped = within.lerp(ramp(0.4, 0.6, within), 0.62 * hardness);
            height + (stepped - within) * relief.terrace_height
        })
    })
}

#[cfg(test)]
mod tests {
    use glam::IVec2;

    use super::*;

    #[test]
    fn a_spike_spreads_to_the_radius_and_no_further() {
        let mut spike = Grid::filled(UVec2::new(41, 31), 0.0);
        let centre = IVec2::new(20, 15);
        spike[centre] = 1.0;
        for radius in [1, 2, 5] {
            let spread = blur(&spike, radius);
            assert!((spread.cells.iter().sum::<f32>() - 1.0).abs() < 1e-5);
            for at in spread.within(IVec2::ZERO, IVec2::MAX) {
                assert_eq!(spread[at] > 1e-7, (at - centre).abs().max_element() <= radius as i32);
            }
        }
    }

    #[test]
    fn flat_ground_stays_flat_under_any_radius() {
        let flat = Grid::filled(UVec2::new(9, 5), 3.0);
        assert_eq!(blur(&flat, 1000), flat);
    }
}
