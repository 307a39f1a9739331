//! Watches a soak test for leaks.

use std::{env, fs, process::Command, thread};

use bevy::prelude::*;

pub use crate::flight::tests::length;

/// Memory and threads belong to the whole process, which other tests share. So this runs the calling
/// test again in a process of its own, where it returns true; here it fails if that one does.
pub fn has_own_process() -> bool {
    const ALONE: &str = "PLANETFALL_TEST_ALONE";
    if env::var_os(ALONE).is_some() {
        return true;
    }
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", thread::current().name().unwrap(), "--nocapture"])
        .env(ALONE, "1")
        // glibc otherwise keeps up to 200 MiB of freed blocks, which would hide a leak or pass for one.
        .env("MALLOC_MMAP_THRESHOLD_", "65536")
        .output()
        .unwrap();
    let [printed, errors] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    println!("{printed}{errors}");
    assert!(output.status.success() && printed.contains("1 passed"));
    false
}

/// What is in use at one moment.
#[derive(Clone, Copy, Debug, Default)]
struct Reading {
    entities: usize,
    assets: usize,
    memory_mib: usize,
    threads: usize,
}

/// Holds the later half of a run to the most of its earlier half.
#[derive(Default)]
pub struct Gauge(Vec<Reading>);

impl Gauge {
    pub fn read(&mut self, app: &mut App, assets: usize) {
        self.0.push(Reading {
            entities: app.world_mut().query::<Entity>().iter(app.world()).count(),
            assets,
            memory_mib: process_status("VmRSS:") / 1024,
            threads: process_status("Threads:"),
        });
    }

    /// The counts of entities and assets may grow by `percent`.
    fn is_flat(&self, percent: usize) -> bool {
        let most = |half: &[Reading]| {
            half.iter().fold(Reading::default(), |most, reading| Reading {
                entities: most.entities.max(reading.entities),
                assets: most.assets.max(reading.assets),
                memory_mib: most.memory_mib.max(reading.memory_mib),
                threads: most.threads.max(reading.threads),
            })
        };
        let (early, late) = self.0.split_at(self.0.len() / 2);
        let (early, late) = (most(early), most(late));
        println!("{early:?}, then {late:?}");
        late.entities <= early.entities * (100 + percent) / 100
            && late.assets <= early.assets * (100 + percent) / 100
            && late.memory_mib <= early.memory_mib * 11 / 10
            // A cancelled pool's threads take a moment to end.
            && late.threads <= early.threads + 4
    }

    pub fn assert_flat(&self) {
        self.assert_flat_within(0);
    }

    pub fn assert_flat_within(&self, percent: usize) {
        assert!(self.is_flat(percent), "{:#?}", self.0);
    }
}

/// A figure from Linux's account of this process. Other systems are not measured.
fn process_status(name: &str) -> usize {
    if !cfg!(target_os = "linux") {
        return 0;
    }
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn the_gauge_notices_leaked_memory() {
    if !has_own_process() {
        return;
    }
    for is_leaking in [false, true] {
        let (mut app, mut gauge, mut blocks) = (App::new(), Gauge::default(), Vec::new());
        for _ in 0..8 {
            blocks.truncate(if is_leaking { usize::MAX } else { 0 });
            blocks.push(std::hint::black_box(vec![1_u8; 16 << 20]));
            gauge.read(&mut app, 0);
        }
        assert_eq!(gauge.is_flat(0), !is_leaking);
    }
}
