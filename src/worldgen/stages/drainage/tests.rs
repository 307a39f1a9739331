use glam::UVec2;
use rand::RngExt;

use super::*;
use crate::worldgen::{RandomStream, stages::sea};

/// The definition, applied until nothing changes.
fn fill_slowly(height: &Grid<f32>, sea: &[IVec2]) -> Grid<f32> {
    let is_outlet = |at| height.is_edge(at) || sea.contains(&at);
    let mut filled =
        Grid::from_fn(height.size(), |at| if is_outlet(at) { height[at] } else { 1e9 });
    loop {
        let lowered = Grid::from_fn(height.size(), |at| {
            let around = STEPS.iter().filter_map(|&step| filled.get(at + step));
            around.fold(filled[at], f32::min).max(height[at])
        });
        if lowered == filled {
            return filled;
        }
        filled = lowered;
    }
}

fn assert_matches_the_definition(height: &Grid<f32>, sea: &[IVec2]) {
    let drainage = Drainage::new(height, sea);
    assert_eq!(drainage.filled, fill_slowly(height, sea));
    let mut counts = Grid::filled(height.size(), 0);
    for start in height.within(IVec2::ZERO, IVec2::MAX) {
        let path = std::iter::successors(Some(start), |&at| drainage.receiver(at));
        let path: Vec<_> = path.take(height.cells.len()).collect();
        let end = *path.last().unwrap();
        assert!(height.is_edge(end) || sea.contains(&end));
        assert!(path.windows(2).all(|pair| drainage.filled[pair[1]] <= drainage.filled[pair[0]]));
        path.into_iter().for_each(|at| counts[at] += 1);
    }
    assert_eq!(drainage.accumulation, counts);
}

#[test]
fn drainage_matches_a_slow_reference_on_rough_and_terraced_ground() {
    for seed in (0..120).chain([u64::MAX]) {
        let mut rng = RandomStream::new(seed, "test").rng();
        let size = UVec2::new(rng.random_range(1..24), rng.random_range(1..90));
        // Few levels make many flats and ties.
        let levels = [2, 4, 12, 100_000][seed as usize % 4];
        let height = Grid::from_fn(size, |_| (rng.random_range(0..levels) - levels / 4) as f32);
        assert_matches_the_definition(&height, &[]);
        assert_matches_the_definition(&height, &sea::cells(&height));
    }
}

#[test]
fn perfectly_flat_ground_drains() {
    assert_matches_the_definition(&Grid::filled(UVec2::new(40, 31), 7.0), &[]);
}
