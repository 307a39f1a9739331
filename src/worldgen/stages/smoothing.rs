//! Smoothing by running sums, whose cost does not depend on the radius; and terraces.

use glam::{FloatExt, UVec2};

use crate::{
    planet::Relief,
    worldgen::{Grid, GridLayout, RandomStream, ramp},
};

/// The mean of the cells within `radius` along both axes, done twice to round the square off.
pub fn blur(grid: &Grid<f32>, radius: usize) -> Grid<f32> {
    let twice =
        |grid: &Grid<f32>| transpose(&blur_rows(&blur_rows(grid, radius / 2), radius.div_ceil(2)));
    twice(&twice(grid))
}

fn blur_rows(grid: &Grid<f32>, radius: usize) -> Grid<f32> {
    Grid::par_from_rows(grid.size(), |y, out| {
        let mut sums = vec![0.0];
        sums.extend(grid.row(y).iter().scan(0.0, |sum, &value| {
            *sum += f64::from(value);
            Some(*sum)
        }));
        for (x, out) in out.iter_mut().enumerate() {
            let (from, to) = (x.saturating_sub(radius), (x + radius + 1).min(grid.width));
            *out = ((sums[to] - sums[from]) / (to - from) as f64) as f32;
        }
    })
}

fn transpose(grid: &Grid<f32>) -> Grid<f32> {
    let size = UVec2::new(grid.height as u32, grid.width as u32);
    Grid::par_from_fn(size, |at| grid[(at.y, at.x).into()])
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
    Grid::par_from_fn(layout.grid, |cell| {
        let at = layout.centre_of(cell);
        let hardness = relief.terraces * ramp(-0.25, 0.3, outcrops.perlin(at / 830.0));
        let strata = height[cell] / relief.terrace_height + 0.9 * dip.perlin(at / 1300.0);
        let within = strata - strata.floor();
        // Never falling, so a river that ran downhill before still does.
        let stepped = within.lerp(ramp(0.4, 0.6, within), 0.62 * hardness);
        height[cell] + (stepped - within) * relief.terrace_height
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
