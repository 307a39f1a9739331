//! The table of stages, over one run or several, as the overlay and `generate` both show it.

use std::time::Duration;

use crate::worldgen::{Stage, StageLog};

/// The times of one stage, or of them all.
#[derive(Clone, Debug, PartialEq)]
pub struct StageRow {
    /// `None` for the total.
    pub stage: Option<Stage>,
    /// The median of the runs, and the least.
    pub ms: f64,
    pub least_ms: f64,
    bytes: u64,
}

/// A row for each stage, and last the total.
#[derive(Clone, Debug)]
pub struct StageTable {
    pub rows: Vec<StageRow>,
    runs: usize,
    cells: u64,
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

impl StageTable {
    pub fn new(first: &StageLog, again: &[StageLog]) -> Self {
        let row = |stage, bytes, time: &dyn Fn(&StageLog) -> Option<Duration>| {
            let mut times: Vec<_> =
                again.iter().chain([first]).filter_map(time).map(milliseconds).collect();
            times.sort_by(f64::total_cmp);
            let ms = times[(times.len() - 1) / 2].midpoint(times[times.len() / 2]);
            StageRow { stage, ms, least_ms: times[0], bytes }
        };
        let stages = first.finished.iter().enumerate().map(|(index, done)| {
            row(Some(done.stage), done.bytes, &|log| Some(log.finished.get(index)?.time))
        });
        let total =
            row(None, first.finished.iter().map(|done| done.bytes).sum(), &|log| Some(log.total));
        Self { rows: stages.chain([total]).collect(), runs: 1 + again.len(), cells: first.cells }
    }

    pub fn share(&self, row: &StageRow) -> f64 {
        row.ms / self.rows.last().map_or(0.0, |total| total.ms).max(0.001)
    }

    /// A heading, then a line for each row, all of one width.
    pub fn lines(&self, pinned: Option<&Self>) -> Vec<String> {
        let line = |[name, ms, least, share, rate, size, change]: [&str; 7]| {
            let least = if self.runs > 1 { format!("{least:>7}") } else { String::new() };
            let change = if pinned.is_some() { format!("{change:>7}") } else { String::new() };
            format!("{name:<9}{ms:>8}{least}{share:>6}{rate:>10}{size:>10}{change}")
        };
        let rows = self.rows.iter().map(|row| {
            let before =
                pinned.and_then(|pinned| pinned.rows.iter().find(|old| old.stage == row.stage));
            // Below a tenth of a millisecond a stage had nothing to do, and ratios mean nothing.
            let ratio = |ms: f64, text: String| if ms < 0.1 { "-".into() } else { text };
            let change = before
                .map(|old| ratio(old.ms, format!("{:+.0}%", 100.0 * (row.ms / old.ms - 1.0))));
            line([
                &row.stage.map_or("total".into(), Stage::name),
                &format!("{:.1}", row.ms),
                &format!("{:.1}", row.least_ms),
                &format!("{:.0}%", 100.0 * self.share(row)),
                &ratio(row.ms, format!("{:.1}", self.cells as f64 / row.ms / 1000.0)),
                &format!("{:.2}", row.bytes as f64 / f64::from(1 << 20)),
                &change.unwrap_or_default(),
            ])
        });
        let ms = if self.runs > 1 { "median" } else { "ms" };
        [line(["stage", ms, "least", "share", "Mcells/s", "MiB out", "to pin"])]
            .into_iter()
            .chain(rows)
            .collect()
    }
}

#[test]
fn several_runs_give_a_median_and_a_least_and_compare_with_a_pinned_one() {
    let run = |ms| {
        let (stage, time) = (Stage::Relief, Duration::from_millis(ms));
        let finished = vec![crate::worldgen::StageTime { stage, time, bytes: 1 << 22 }];
        StageLog { finished, running: None, total: 2 * time, cells: 1_000_000 }
    };
    let table = StageTable::new(&run(90), &[run(10), run(20), run(30)]);
    let lines = table.lines(Some(&StageTable::new(&run(50), &[])));
    let words: Vec<_> = lines[1].split_whitespace().collect();
    assert_eq!(words, ["relief", "25.0", "10.0", "50%", "40.0", "4.00", "-50%"]);
}
