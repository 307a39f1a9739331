//! Repeated timings of one thing, and whether two sets of them really differ.

/// With fewer runs than this on either side, a difference cannot be told from noise.
pub const FEWEST_RUNS: usize = 5;
/// Nor can a smaller change than this share, or this many ms: a machine drifts by as much.
const LEAST_CHANGE: f64 = 0.1;
const LEAST_MS: f64 = 0.3;

/// Times in ms, least first. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct Samples(Vec<f64>);

/// How a median has moved.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Change {
    pub ms: f64,
    /// The same as a share of what it was.
    pub share: f64,
    pub is_noise: bool,
    /// Whether the two sets' bounds overlap, which is one of the ways to be noise.
    #[serde(skip)]
    pub is_overlapping: bool,
}

impl Samples {
    pub fn new(times: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut times: Vec<_> = times.into_iter().collect();
        times.sort_by(f64::total_cmp);
        (!times.is_empty()).then_some(Self(times))
    }

    pub fn times(&self) -> &[f64] {
        &self.0
    }

    pub fn median(&self) -> f64 {
        self.0[(self.0.len() - 1) / 2].midpoint(self.0[self.0.len() / 2])
    }

    /// The two runs between which the true median lies, about 19 times in 20, whatever the
    /// distribution. Of up to seven runs, they are the fastest and the slowest.
    fn bounds(&self) -> [f64; 2] {
        let count = self.0.len() as f64;
        let outside = ((count - 1.96 * count.sqrt()) / 2.0) as usize;
        [self.0[outside], self.0[self.0.len() - 1 - outside]]
    }

    /// Half the distance between those bounds, in ms.
    pub fn spread(&self) -> f64 {
        (self.bounds()[1] - self.bounds()[0]) / 2.0
    }

    pub fn change_from(&self, before: &Self) -> Change {
        let ([low, high], [old_low, old_high]) = (self.bounds(), before.bounds());
        let ms = self.median() - before.median();
        let share = ms / before.median().max(0.001);
        let is_overlapping = low <= old_high && old_low <= high;
        let is_noise = self.0.len().min(before.0.len()) < FEWEST_RUNS
            || is_overlapping
            || share.abs() < LEAST_CHANGE
            || ms.abs() < LEAST_MS;
        Change { ms, share, is_noise, is_overlapping }
    }
}

#[test]
fn noisy_runs_of_one_thing_seldom_differ_and_a_halving_mostly_does() {
    use rand::RngExt;
    let mut rng = crate::worldgen::RandomStream::new(1, "samples").rng();
    // Mostly a little slow, and now and then by up to 60%.
    let mut runs = |count: usize, ms: f64| {
        Samples::new((0..count).map(|_| ms * (1.0 + 0.6 * rng.random::<f64>().powi(3)))).unwrap()
    };
    let mut found = |count: usize, ms: f64| {
        (0..500).filter(|_| !runs(count, ms).change_from(&runs(count, 10.0)).is_noise).count()
    };
    for count in [5, 9, 30] {
        assert!(found(count, 10.0) <= 5 && found(count, 5.0) == 500, "{count}");
    }
    assert_eq!(found(1, 5.0), 0);
}
