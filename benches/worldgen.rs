//! `cargo bench --no-default-features --features benched --bench worldgen`

use criterion::{Criterion, criterion_group, criterion_main};
use planetfall::{
    Planet, Recipe,
    benched::{Drainage, GridLayout, RandomStream, heights, sine_layer, sines},
};

fn recipe(planet: &str, size: u32) -> Recipe {
    Recipe::new(Planet::built_in(planet).unwrap(), 1).with_size(size)
}

fn planets(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("planets");
    group.sample_size(10).sampling_mode(criterion::SamplingMode::Flat);
    for planet in ["verdant", "cinder", "atoll", "rime", "dune"] {
        for size in [4096, 8192] {
            let recipe = recipe(planet, size);
            group.bench_function(format!("{planet}/{size}"), |timer| {
                timer.iter(|| recipe.generate().unwrap())
            });
        }
    }
}

fn drainage(criterion: &mut Criterion) {
    criterion.benchmark_group("drainage").sample_size(10).bench_function("2048", |timer| {
        // With no liquid and no erosion, nothing has filled the land's hollows yet.
        let mut planet = Planet::built_in("rime").unwrap();
        for setting in ["liquid.kind=none", "erosion.strength=0"] {
            planet.set(setting).unwrap();
        }
        let world = Recipe::new(planet, 1).with_size(8192).generate().unwrap();
        timer.iter(|| Drainage::new(heights(&world), &[]));
    });
}

fn sine_relief(criterion: &mut Criterion) {
    let (layout, waves) =
        (GridLayout::square(4096), sines::waves(&sine_layer(), RandomStream::new(1, "bench")));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let tables = || sines::sum(&waves, &layout, |sum| sum);
    let mut group = criterion.benchmark_group("sines");
    group.sample_size(10);
    group.bench_function("tables", |timer| timer.iter(tables));
    group.bench_function("tables, one thread", |timer| timer.iter(|| one_thread.install(tables)));
    group
        .bench_function("sin per cell", |timer| timer.iter(|| sines::sum_plainly(&waves, &layout)));
}

criterion_group!(benches, planets, drainage, sine_relief);
criterion_main!(benches);
