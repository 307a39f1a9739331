//! The chain of work and waiting that decided how long a recording took.
//!
//! It is traced back from the end. Each piece of background work is taken to have waited for the
//! last one that ended before it began, which either freed its thread or made its input. Between the
//! two, the result lay waiting: the game collects results, and starts work, once a frame.

use super::Profile;

pub const WAITING: &str = "waiting for a frame";

/// A stretch of the path. Times are in ms.
#[derive(Clone, Debug, PartialEq)]
pub struct PathStep {
    /// An index into [`Profile::bars`]; `None` for waiting.
    pub bar: Option<usize>,
    pub start: f64,
    pub end: f64,
}

impl Profile {
    /// Its steps, first to last. They cover the whole length, with no gap and no overlap.
    pub fn critical_path(&self) -> Vec<PathStep> {
        let work = self.bars.iter().enumerate();
        let mut work: Vec<_> =
            work.filter(|(_, bar)| bar.depth == 0 && bar.span.frame.is_none()).collect();
        work.sort_by(|(_, a), (_, b)| b.end.total_cmp(&a.end).then(a.start.total_cmp(&b.start)));
        let (mut path, mut reached) = (Vec::new(), self.length);
        for (index, bar) in work {
            if bar.end <= reached {
                path.push(PathStep { bar: None, start: bar.end, end: reached });
                path.push(PathStep { bar: Some(index), start: bar.start, end: bar.end });
                reached = bar.start;
            }
        }
        path.push(PathStep { bar: None, start: 0.0, end: reached });
        path.into_iter().rev().filter(|step| step.start < step.end).collect()
    }

    pub fn label_of(&self, step: &PathStep) -> &str {
        step.bar.map_or(WAITING, |bar| &self.bars[bar].span.label)
    }

    /// The time that `path` spends under each label, longest first.
    pub fn account_for(&self, path: &[PathStep]) -> Vec<(&str, f64)> {
        let mut sums = std::collections::BTreeMap::new();
        for step in path {
            *sums.entry(self.label_of(step)).or_insert(0.0) += step.end - step.start;
        }
        let mut sums = Vec::from_iter(sums);
        sums.sort_by(|a, b| b.1.total_cmp(&a.1));
        sums
    }
}

#[test]
fn the_path_accounts_for_the_whole_wait_and_leaves_out_what_ran_beside_it() {
    let spans = [
        ("frame", 0, 0, 100),
        ("generate", 1, 0, 20),
        ("rows", 2, 5, 15),
        ("chunk", 1, 30, 50),
        ("mesh", 1, 35, 49),
        ("bake light", 2, 30, 60),
        ("bake light", 1, 65, 90),
    ];
    let profile = super::profile::test_profile(100, &spans);
    let path = profile.critical_path();
    assert!(path.windows(2).all(|pair| pair[0].end == pair[1].start));
    assert_eq!(
        profile.account_for(&path),
        [("bake light", 55.0), (WAITING, 25.0), ("generate", 20.0)]
    );
}
