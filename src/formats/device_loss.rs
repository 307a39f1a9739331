//! The record that a lost graphics device leaves for the next start: a folder with the driver's words,
//! and a copy of each edited shader that was drawing, since one of them may never have been saved.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use super::atomic_write::{WriteError, write_atomically};
use crate::planet::{data_files::SHADER_FILES, read_text};

const FOLDER: &str = "lost-device";
const CAUSE_FILE: &str = "cause.txt";

/// What is known of the last time that the device was lost.
#[derive(Debug)]
pub struct DeviceLoss {
    pub cause: String,
    /// The file names of the edited shaders.
    pub shaders: Vec<String>,
    /// Where their copies are.
    pub copies: PathBuf,
    cause_file: PathBuf,
}

impl DeviceLoss {
    /// Writes the record under `saves`, in place of the last. `edited` has texts by file name.
    pub fn record(
        saves: &Path,
        cause: &str,
        edited: &BTreeMap<String, String>,
    ) -> Result<(), WriteError> {
        let folder = saves.join(FOLDER);
        let write = |path: PathBuf, text: &str| {
            write_atomically(&path, |sink| Ok(sink.write_all(text.as_bytes())?))
        };
        // The first line is the cause, and each other names a shader.
        let lines: Vec<_> =
            [cause.replace('\n', " ")].into_iter().chain(edited.keys().cloned()).collect();
        write(folder.join(CAUSE_FILE), &lines.join("\n"))?;
        let copies = folder.join(SHADER_FILES.folder);
        edited.iter().try_for_each(|(name, text)| write(copies.join(name), text))
    }

    /// The record under `saves`, unless it has been dismissed.
    pub fn read(saves: &Path) -> Option<Self> {
        let folder = saves.join(FOLDER);
        let (cause_file, copies) = (folder.join(CAUSE_FILE), folder.join(SHADER_FILES.folder));
        let text = read_text(&cause_file).ok()?;
        let mut lines = text.lines().map(String::from);
        Some(Self {
            cause: lines.next().unwrap_or_default(),
            shaders: lines.collect(),
            copies,
            cause_file,
        })
    }

    /// The copies stay. If the record cannot be removed, it is only shown again.
    pub fn dismiss(&self) {
        _ = fs::remove_file(&self.cause_file);
    }
}
