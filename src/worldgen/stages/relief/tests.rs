use glam::IVec2;

use super::*;
use crate::worldgen::SEEDS;

fn layer(kind: LayerKind) -> Layer {
    Layer { kind, wavelength: 500.0, octaves: 4, ..Layer::default() }
}

fn deviation(grid: &Grid<f32>) -> f32 {
    let mean = |of: &dyn Fn(f32) -> f32| {
        grid.cells.iter().map(|&value| of(value)).sum::<f32>() / grid.cells.len() as f32
    };
    let centre = mean(&|value| value);
    mean(&|value| (value - centre).powi(2)).sqrt()
}

#[test]
fn sine_tables_give_the_plain_sum() {
    let layout = GridLayout::square(300);
    let waves = sines::waves(&layer(LayerKind::Sines), RandomStream::new(3, "test"));
    let (fast, plain) =
        (sines::sum(&waves, &layout, |sum| sum), sines::sum_plainly(&waves, &layout));
    assert!(fast.cells.iter().zip(&plain.cells).all(|(a, b)| (a - b).abs() < 1e-4));
    assert!(deviation(&plain) > 0.1);
}

#[test]
fn sine_relief_is_as_high_with_4_waves_as_with_400() {
    let layout = GridLayout::of_samples((200, 200).into(), 23.0);
    for seed in SEEDS {
        for waves in [4, 40, 400] {
            let layer = Layer { waves, ..layer(LayerKind::Sines) };
            let spread = deviation(&shape(&layer, &layout, RandomStream::new(seed, "test")));
            assert!((spread / 0.225 - 1.0).abs() < 0.1, "{waves} waves spread {spread}");
        }
    }
}

/// How much more sharply the surface bends across every 16th column than across the others.
fn crease(grid: &Grid<f32>) -> f32 {
    let bend = |at: IVec2| (grid[at - IVec2::X] + grid[at + IVec2::X] - 2.0 * grid[at]).abs();
    let (mut sums, mut counts) = ([0.0; 2], [0.0; 2]);
    for at in grid.within(IVec2::X, grid.size().as_ivec2() - 2) {
        sums[usize::from(at.x % 16 == 0)] += bend(at);
        counts[usize::from(at.x % 16 == 0)] += 1.0;
    }
    (sums[1] / counts[1]) / (sums[0] / counts[0])
}

#[test]
fn midpoint_relief_has_no_creases_at_any_size() {
    for (seed, size) in SEEDS.into_iter().zip([701, 1024, 1300, 999]) {
        let (layout, stream) = (GridLayout::square(size), RandomStream::new(seed, "test"));
        let smooth = shape(&layer(LayerKind::Midpoint), &layout, stream);
        assert_eq!(smooth.size(), layout.grid);
        assert!(crease(&smooth) < 1.25, "{}", crease(&smooth));

        let lattice = Grid::from_fn(layout.grid / 16 + 1, |at| smooth.clamped(at * 16));
        let averaged = Grid::from_fn(layout.grid, |at| lattice.bilinear(at.as_vec2() / 16.0));
        assert!(crease(&averaged) > 2.0);
    }
}

#[test]
fn an_island_has_land_and_sea_all_round() {
    for (seed, size) in SEEDS.into_iter().zip([128, 512, 1000, 1500]) {
        let layout = GridLayout::square(size);
        let island = shape(&layer(LayerKind::Island), &layout, RandomStream::new(seed, "test"));
        let mut edge = island.within(IVec2::ZERO, IVec2::MAX).filter(|&at| island.is_edge(at));
        assert!(edge.all(|at| island[at] < 0.0));
        assert!(island.range().1 > 0.02);
    }
}
