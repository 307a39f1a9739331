//! What a running generation shares with whoever waits for it: its timeline, a sketch of each
//! stage's output, and a way to cancel.

use std::{
    collections::BTreeMap,
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use clap::ValueEnum;

use super::sketch::{Sketch, StageOutput};
use crate::worldgen::{GenerateError, GridLayout, Timeline, timeline};

/// The stages of generation, in the order that they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Stage {
    Relief,
    Erosion,
    Smoothing,
    Basins,
    Drainage,
    Rivers,
    Lakes,
    Valleys,
    Flow,
    Sites,
    Structures,
    Rocks,
    Trees,
}

impl Stage {
    /// The stage that finishes a world.
    pub const LAST: Self = Self::Trees;
    pub const COUNT: usize = Self::LAST as usize + 1;

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// What one finished stage took.
#[derive(Clone, Copy, Debug)]
pub struct StageTime {
    pub stage: Stage,
    pub time: Duration,
    /// The size of its output.
    pub bytes: u64,
}

/// The shared state of one generation, which other threads may watch or cancel.
#[derive(Debug, Default)]
pub struct Progress {
    pub timeline: Timeline,
    cancelled: AtomicBool,
    /// Generation cancels itself after this stage.
    until: Option<Stage>,
    /// Empty unless sketches were asked for.
    sketches: BTreeMap<Stage, OnceLock<Sketch>>,
}

/// The timeline, summed up by stage.
#[derive(Clone, Debug, Default)]
pub struct StageLog {
    pub finished: Vec<StageTime>,
    pub running: Option<Stage>,
    /// The whole generation, or as much as there has been.
    pub total: Duration,
    pub cells: u64,
}

impl Progress {
    pub fn until(last: Option<Stage>) -> Self {
        Self { until: last, ..Self::default() }
    }

    pub fn with_sketches() -> Self {
        let blanks = Stage::value_variants().iter().map(|&stage| (stage, OnceLock::new()));
        Self { sketches: blanks.collect(), ..Self::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn sketch(&self, stage: Stage) -> Option<&Sketch> {
        self.sketches.get(&stage)?.get()
    }

    pub fn log(&self) -> StageLog {
        let (mut log, now) = (StageLog::default(), self.timeline.length());
        for span in &self.timeline.read().spans {
            let time = span.end.unwrap_or(now).saturating_sub(span.start);
            if let Some(cells) = span.cells {
                (log.cells, log.total) = (cells, time);
            }
            match (span.stage.map(|index| Stage::value_variants()[index as usize]), span.end) {
                (Some(stage), Some(_)) => {
                    log.finished.push(StageTime { stage, time, bytes: span.bytes.unwrap_or(0) })
                }
                (stage, _) => log.running = log.running.or(stage),
            }
        }
        log
    }

    /// Runs and times one stage. A stage that sees a cancellation may return early with anything.
    pub fn run<T: StageOutput>(
        &self,
        stage: Stage,
        layout: &GridLayout,
        work: impl FnOnce() -> T,
    ) -> Result<T, GenerateError> {
        if self.is_cancelled() || self.until.is_some_and(|last| stage > last) {
            return Err(GenerateError::Cancelled);
        }
        let span = timeline::open(&stage.name()).entered();
        span.record("stage", stage as u64);
        let output = work();
        span.record("bytes", output.bytes() as u64);
        if let Some(sketch) = self.sketches.get(&stage) {
            sketch.get_or_init(|| timeline::timed("sketch", || output.sketch(layout)));
        }
        Ok(output)
    }
}

#[test]
fn no_stage_comes_after_the_last() {
    assert_eq!(<Stage as clap::ValueEnum>::value_variants().last(), Some(&Stage::LAST));
}
