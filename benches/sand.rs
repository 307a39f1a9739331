//! `cargo bench --no-default-features --features benched --bench sand`
//!
//! A slip face runs for [`STEPS`] steps, in the game's patches and in plain hash maps. Both apply
//! the same rule, and must move the same grains. An element is one grain moved in one step.

use std::collections::HashMap;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use glam::{IVec2, Vec3};
use planetfall::benched::{
    Area, Grid,
    sand::{
        Sand,
        pile::Pile,
        rule::{self, Alert, WAYS},
    },
};

const STEPS: u32 = 60;
const RADIUS: i32 = 100;

/// Sand 3 m deep, on a face of 37°.
fn fresh(column: IVec2) -> Pile {
    Pile::plain((3 * column.x + column.y / 8).div_euclid(4), 24)
}

fn square(reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..reach).flat_map(move |z| (-reach..reach).map(move |x| IVec2::new(x, z)))
}

fn patches() -> Sand {
    let mut sand = Sand::new(3.4, |area: Area| {
        let cells = square(8).map(|at| fresh(area.min + 8 + at)).collect();
        Grid { width: 16, height: 16, cells }
    });
    sand.disturb(Vec3::ZERO, RADIUS as f32);
    sand
}

fn run_patches(sand: &mut Sand) -> u64 {
    (0..STEPS)
        .map(|_| {
            sand.step();
            sand.moving
        })
        .sum()
}

/// The same sand in plain hash maps, with an entry for each column.
struct Maps {
    piles: HashMap<IVec2, Pile>,
    awake: HashMap<IVec2, Alert>,
}

fn maps() -> Maps {
    let disturbed = square(RADIUS).filter(|at| (at.as_vec2() + 0.5).length() < RADIUS as f32);
    Maps {
        piles: square(RADIUS + STEPS as i32 + 2).map(|at| (at, fresh(at))).collect(),
        awake: disturbed.map(|at| (at, Alert::Running)).collect(),
    }
}

/// This face has no caves and no cliffs, so nothing falls.
fn run_maps(Maps { piles, awake }: &mut Maps) -> u64 {
    let mut moved = 0;
    for step in 0..STEPS {
        let mut moves = Vec::new();
        for (at, alert) in awake.drain() {
            let bed = piles[&at].beds[0];
            let mut left = bed.grains();
            for way in (0..8).map(|turn| (turn + rule::first_way(at, step)) % 8) {
                let offer = rule::offer(bed.surface, way, alert, |way| &piles[&(at + WAYS[way])]);
                if let Some((_, grains)) = offer.filter(|_| left > 0) {
                    moves.push((at, at + WAYS[way], grains.min(left)));
                    left -= grains.min(left);
                }
            }
        }
        for &(from, to, grains) in &moves {
            for (at, change) in [(from, -grains), (to, grains)] {
                piles.get_mut(&at).unwrap().beds[0].surface += change;
                awake.insert(at, Alert::Running);
            }
            moved += grains as u64;
        }
        for from in moves.chunk_by(|a, b| a.0 == b.0).map(|leaving| leaving[0].0) {
            let surface = piles[&from].beds[0].surface;
            for other in WAYS.map(|way| from + way) {
                if piles[&other].beds[0].surface - surface > rule::STARTING[0] {
                    awake.entry(other).or_insert(Alert::Watching);
                }
            }
        }
    }
    moved
}

fn slide(criterion: &mut Criterion) {
    let moved = run_patches(&mut patches());
    assert_eq!(moved, run_maps(&mut maps()));
    let mut group =
        criterion.benchmark_group(format!("{} grains a step", moved / u64::from(STEPS)));
    group.sample_size(10).throughput(Throughput::Elements(moved));
    group.bench_function("patches", |timer| {
        timer.iter_batched_ref(patches, run_patches, BatchSize::PerIteration)
    });
    group.bench_function("hash maps", |timer| {
        timer.iter_batched_ref(maps, run_maps, BatchSize::PerIteration)
    });
}

criterion_group!(benches, slide);
criterion_main!(benches);
