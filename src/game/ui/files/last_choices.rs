//! What was last chosen in the menu, kept from one run of the game to the next.

use std::path::PathBuf;

use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use super::folders::UserFile;
use crate::{flight::Difficulty, formats::saved::Saved, jobs::Job};

/// The contents of `menu.toml`. A name that the menu does not offer is passed over.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LastChoices {
    pub planet: Option<String>,
    /// As text, since TOML's whole numbers end at 2⁶³.
    pub seed: Option<String>,
    pub expedition: bool,
    pub job: Job,
    pub difficulty: Difficulty,
    pub site: Option<String>,
}

impl Saved for LastChoices {
    const FORMAT: i64 = 1;
}

impl UserFile for LastChoices {
    fn path(folders: &ProjectDirs) -> PathBuf {
        folders.data_dir().join("menu.toml")
    }
}
