//! A ghost's file: one flight's poses, and the world and the job that they belong to.

use serde::{Deserialize, Serialize};

use super::saved::Saved;
use crate::{
    flight::Difficulty,
    jobs::{Job, Track, seed_text},
};

/// A flight that can be flown against, and sent to a friend.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ghost {
    pub planet: String,
    #[serde(with = "seed_text")]
    pub seed: u64,
    /// The world's side, in m.
    pub size: u32,
    /// The world's hash, as `generate --json` prints it.
    pub world: String,
    pub job: Job,
    /// As an index into the world's sites.
    pub site: usize,
    pub difficulty: Difficulty,
    pub score: u32,
    pub poses: Track,
}

impl Saved for Ghost {
    const FORMAT: i64 = 1;
}

impl Ghost {
    /// The same for all ghosts that race each other. A planet's name may hold anything, so only its
    /// letters and digits are used.
    pub fn file_name(&self) -> String {
        let Self { seed, site, world, difficulty, .. } = self;
        let planet: String =
            self.planet.chars().filter(|it| it.is_alphanumeric()).take(24).collect();
        let job = self.job.spec().name;
        format!("{planet}-{seed}-{job}-{site}-{difficulty:?}-{world:.8}.toml").to_lowercase()
    }
}

#[test]
fn the_longest_ghost_fits_in_a_file_and_a_bad_one_is_refused_and_left_where_it_is() {
    use super::saved::{read, update};
    let mut ghost = Ghost { planet: "../a \"b\"".into(), seed: u64::MAX, ..Ghost::default() };
    let far =
        crate::flight::Motion { position: glam::Vec3::splat(-32_000.0), ..Default::default() };
    ghost.poses.record(1e6, &far);
    let (folder, mut warnings) = (tempfile::tempdir().unwrap(), Vec::new());
    let path = folder.path().join(ghost.file_name());
    update(&path, &mut warnings, |stored: &mut Ghost| stored.clone_from(&ghost));
    assert_eq!((read(&path), path.parent()), (Ok(ghost), Some(folder.path())));
    for (text, cause) in [("format = 2", "newer"), ("format = 1\nplanet = 'dune'", "seed")] {
        std::fs::write(&path, text).unwrap();
        assert!(read::<Ghost>(&path).unwrap_err().contains(cause) && path.exists());
    }
}
