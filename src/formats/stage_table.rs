//! The table of stages, over one run or several, as the overlay and `generate` both show it.

use std::collections::BTreeMap;

use crate::worldgen::{
    Stage, StageLog,
    profiling::{Change, FEWEST_RUNS, Samples, milliseconds},
};

/// The name of the last row.
pub const TOTAL: &str = "total";

/// The times that a table is compared with, by the names of its rows.
pub type Baseline = BTreeMap<String, Samples>;

/// The times of one stage, or of them all.
#[derive(Clone, Debug, PartialEq)]
pub struct StageRow {
    /// `None` for the total.
    pub stage: Option<Stage>,
    pub times: Samples,
    pub bytes: u64,
}

/// A row for each stage, and last the total.
#[derive(Clone, Debug)]
pub struct StageTable {
    pub rows: Vec<StageRow>,
    runs: usize,
    cells: u64,
}

impl StageRow {
    pub fn name(&self) -> String {
        self.stage.map_or(TOTAL.into(), Stage::name)
    }

    pub fn change_from(&self, baseline: &Baseline) -> Option<Change> {
        Some(self.times.change_from(baseline.get(&self.name())?))
    }
}

impl StageTable {
    /// With no runs, it has no rows.
    pub fn new(runs: &[StageLog]) -> Self {
        let done = runs.first().map_or(&[][..], |first| &first.finished);
        let stages = done.iter().enumerate().filter_map(|(index, done)| {
            let times =
                runs.iter().filter_map(|run| Some(milliseconds(run.finished.get(index)?.time)));
            Some(StageRow {
                stage: Some(done.stage),
                times: Samples::new(times)?,
                bytes: done.bytes,
            })
        });
        let bytes = done.iter().map(|done| done.bytes).sum();
        let total = Samples::new(runs.iter().map(|run| milliseconds(run.total)))
            .map(|times| StageRow { stage: None, times, bytes });
        let cells = runs.first().map_or(0, |first| first.cells);
        Self { rows: stages.chain(total).collect(), runs: runs.len(), cells }
    }

    pub fn as_baseline(&self) -> Baseline {
        self.rows.iter().map(|row| (row.name(), row.times.clone())).collect()
    }

    pub fn share(&self, row: &StageRow) -> f64 {
        row.times.median() / self.rows.last().map_or(0.0, |total| total.times.median()).max(0.001)
    }

    /// A heading, then a line for each row, all of one width.
    pub fn lines(&self, baseline: Option<&Baseline>) -> Vec<String> {
        let line = |[name, ms, spread, share, rate, size, change]: [&str; 7]| {
            let spread = if self.runs > 1 { format!("{spread:>7}") } else { String::new() };
            let change = if baseline.is_some() { format!("{change:>8}") } else { String::new() };
            format!("{name:<10}{ms:>7}{spread}{share:>6}{rate:>10}{size:>9}{change}")
        };
        let rows = self.rows.iter().map(|row| {
            let ms = row.times.median();
            // Below a tenth of a millisecond a stage had nothing to do, and ratios mean nothing.
            let ratio = |ms: f64, text: String| if ms < 0.1 { "-".into() } else { text };
            let change = baseline.and_then(|baseline| row.change_from(baseline)).map(|change| {
                let mark = if change.is_noise { "~" } else { "" };
                match ms - change.ms {
                    before if before < 0.1 && !change.is_noise => "new".into(),
                    before => ratio(before, format!("{mark}{:+.0}%", 100.0 * change.share)),
                }
            });
            line([
                &row.name(),
                &format!("{ms:.1}"),
                &format!("±{:.1}", row.times.spread()),
                &format!("{:.0}%", 100.0 * self.share(row)),
                &ratio(ms, format!("{:.1}", self.cells as f64 / ms / 1000.0)),
                &format!("{:.2}", row.bytes as f64 / f64::from(1 << 20)),
                &change.unwrap_or_default(),
            ])
        });
        let ms = if self.runs > 1 { "median" } else { "ms" };
        let heading = line(["stage", ms, "spread", "share", "Mcells/s", "MiB out", "change"]);
        [heading].into_iter().chain(rows).collect()
    }

    /// What the mark in the last column means.
    pub fn legend(&self, baseline: &Baseline) -> String {
        let before = baseline.get(TOTAL).map_or(0, |total| total.times().len());
        let runs = format!("{} against {before} runs", self.runs);
        match self.runs.min(before) < FEWEST_RUNS {
            true => {
                format!("{runs}: it takes {FEWEST_RUNS} of each to tell a change from noise (~).")
            }
            false => format!("{runs}; ~ is within noise."),
        }
    }
}

#[test]
fn several_runs_give_a_median_and_a_spread_and_only_a_clear_change_is_unmarked() {
    let table = |times: &[u64]| {
        let run = |&ms: &u64| {
            let (stage, time) = (Stage::Relief, std::time::Duration::from_millis(ms));
            let finished = vec![crate::worldgen::StageTime { stage, time, bytes: 1 << 22 }];
            StageLog { finished, running: None, total: 2 * time, cells: 1_000_000 }
        };
        StageTable::new(&times.iter().map(run).collect::<Vec<_>>())
    };
    for (before, change) in
        [(&[50, 49, 51, 50, 80][..], "-50%"), (&[50, 24, 51, 50, 80], "~-50%"), (&[50], "~-50%")]
    {
        let lines = table(&[40, 20, 25, 26, 24]).lines(Some(&table(before).as_baseline()));
        let words: Vec<_> = lines[1].split_whitespace().collect();
        assert_eq!(words, ["relief", "25.0", "±10.0", "50%", "40.0", "4.00", change]);
    }
}
