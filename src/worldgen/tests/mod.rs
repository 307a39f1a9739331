//! Properties of whole worlds, over every planet and the seeds at both ends of the range.

mod extremes;
mod falls;
mod ground;
mod liquids;
// Another platform's `sin` or `powf` may round differently.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod pinned;

use glam::{IVec2, UVec2};

use super::{
    columns::{Area, Column},
    pipeline::{IntermediateGrids, run, thread_pool},
    stages::*,
    *,
};

const PLANETS: [&str; 5] = ["verdant", "cinder", "atoll", "rime", "dune"];

fn world(planet: &str, seed: u64, size: u32, settings: &[&str]) -> World {
    test_recipe(planet, seed, size, settings).generate().unwrap()
}

fn whole(world: &World) -> Area {
    Area::new(world.layout.corner(), world.layout.size)
}

fn cells<T: Copy>(grid: &Grid<T>) -> impl Iterator<Item = IVec2> + use<T> {
    grid.within(IVec2::ZERO, IVec2::MAX)
}

#[test]
fn the_world_is_the_same_on_1_2_and_8_threads() {
    for (planet, seed) in PLANETS.into_iter().flat_map(|planet| [(planet, 0), (planet, u64::MAX)]) {
        let hash = |threads| {
            thread_pool(Some(threads), &Default::default())
                .unwrap()
                .install(|| world(planet, seed, 900, &[]).hash())
        };
        assert_eq!([hash(2), hash(8)], [hash(1); 2], "{planet}");
    }
}

#[test]
fn the_hash_follows_the_seed_and_the_land_but_not_the_look() {
    let hash = |seed, settings: &[&str]| world("verdant", seed, 256, settings).hash();
    assert_ne!(hash(1, &[]), hash(2, &[]));
    assert_ne!(hash(1, &[]), hash(1, &["trees.height=6"]));
    assert_eq!(hash(1, &[]), hash(1, &["look.sun.bearing=1", "look.user.x=1"]));
}

#[test]
fn overlapping_rectangles_agree_exactly() {
    for (planet, seed) in PLANETS.into_iter().zip(SEEDS.into_iter().cycle()) {
        let world = world(planet, seed, 512, &["rivers.count=400"]);
        let large = whole(&world).grown(40);
        let (all, runs) = (world.columns(large), world.overlay(large));
        for index in 0..40 {
            let [x, z, width, depth] = RandomStream::new(seed, planet).rolls(IVec2::splat(index));
            let offset = IVec2::new((x * 500.0) as i32, (z * 500.0) as i32);
            let small = Area::new(
                large.min + offset,
                UVec2::new((width * 70.0) as u32, (depth * 70.0) as u32) + 1,
            );
            let (part, part_runs) = (world.columns(small), world.overlay(small));
            for at in cells(&part.columns) {
                assert_eq!(part.columns[at], all.columns[at + offset]);
                assert_eq!(part_runs.runs(at), runs.runs(at + offset));
                assert_eq!(
                    part.hollows.as_ref().map(|grid| grid[at]),
                    all.hollows.as_ref().map(|grid| grid[at + offset])
                );
            }
        }
    }
}

#[test]
fn flat_and_tiny_worlds_generate() {
    for planet in PLANETS {
        for (size, settings) in
            [(128, &[][..]), (131, &[]), (400, &["relief.height=0"]), (200, &["relief.layers=[]"])]
        {
            let world = world(planet, u64::MAX, size, settings);
            let columns = world.columns(whole(&world).grown(20)).columns;
            assert!(
                columns
                    .cells
                    .iter()
                    .all(|column| column.height.is_finite() && column.flow.is_finite())
            );
            assert_eq!((world.size(), world.sites.len()), ([size; 2], 3));
        }
    }
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for size in [0, 127, 65_537, u32::MAX] {
        assert!(matches!(
            test_recipe("dune", 0, size, &[]).generate(),
            Err(GenerateError::Size { .. })
        ));
    }
}

#[test]
fn every_stage_is_timed_and_a_cancelled_run_stops() {
    let recipe = test_recipe("verdant", 0, 256, &[]);
    let stages = |progress: Progress| {
        let is_whole = progress
            .timeline
            .record(|| run(&recipe, &progress, &mut IntermediateGrids::default()))
            .is_ok();
        (is_whole, progress.log().finished.len())
    };
    assert_eq!(stages(Progress::default()), (true, Stage::COUNT));
    assert_eq!(stages(Progress::until(Some(Stage::Erosion))), (false, 2));
    let cancelled = Progress::default();
    cancelled.cancel();
    assert_eq!(stages(cancelled), (false, 0));
}
