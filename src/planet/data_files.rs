//! Where a data folder keeps its shaders and planets, and which files there are strays.
//!
//! `build.rs` includes this file too, so that embedding and loading follow one rule.

use std::{
    fs,
    path::{Path, PathBuf},
};

/// The environment variable in which `scripts/play` gives the path of its checkout.
pub const CHECKOUT_VARIABLE: &str = "PLANETFALL_CHECKOUT";

pub const SHADER_FILES: DataFiles = DataFiles { folder: "shaders", extension: "wgsl" };
pub const PLANET_FILES: DataFiles = DataFiles { folder: "assets/planets", extension: "toml" };

/// One kind of file that users edit: its place in a data folder, and how its names end.
pub struct DataFiles {
    pub folder: &'static str,
    pub extension: &'static str,
}

impl DataFiles {
    /// The lower-cased name and the path of each such file under `data`, in order of path.
    /// Folders and dangling links are left out, whatever they are called.
    pub fn list(&self, data: &Path) -> Vec<(String, PathBuf)> {
        let entries = fs::read_dir(data.join(self.folder)).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.is_file());
        paths.sort();
        let named = |path: PathBuf| Some((real_name(&path, self.extension)?, path));
        paths.into_iter().filter_map(named).collect()
    }
}

/// The file's name in lower case, or `None` for a stray. What editors and file managers leave beside
/// a file either starts with a dot (`.#sky.wgsl`) or has another ending (`sky.wgsl~`).
pub fn real_name(path: &Path, extension: &str) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    (!name.starts_with('.') && path.extension()?.eq_ignore_ascii_case(extension)).then_some(name)
}
