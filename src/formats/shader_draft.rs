//! A shader that is being edited, both in the game and in its file.

use std::{
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use super::{
    atomic_write::{WriteError, create_atomically, write_atomically},
    draft::SaveError,
    unpack::{SHADERS_FOLDER, shader_files},
};
use crate::planet::read_text;

/// Drops a byte-order mark and carriage returns.
pub fn normalise(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

/// A shader file, with the edits that have not been saved to it.
pub struct ShaderDraft {
    pub path: PathBuf,
    pub text: String,
    /// What the edits were made to.
    saved: String,
    /// What the file holds, if it has changed under the edits.
    theirs: Option<String>,
}

impl ShaderDraft {
    /// `text` is that of the file, or of the built-in copy if there is no file.
    pub fn open(data: &Path, name: &str, text: &str) -> Self {
        let found = shader_files(data).into_iter().find(|(found, _)| found == name);
        let path = found.map_or_else(|| data.join(SHADERS_FOLDER).join(name), |(_, path)| path);
        Self { path, text: text.into(), saved: text.into(), theirs: None }
    }

    pub fn has_edits(&self) -> bool {
        self.text != self.saved
    }

    /// Whether the file has changed under the edits, so that one or the other must be given up.
    pub fn is_in_conflict(&self) -> bool {
        self.theirs.is_some()
    }

    /// Takes in what the file now holds, unless that would lose edits.
    pub fn follow(&mut self, on_disk: &str) {
        self.theirs = (on_disk != self.saved).then(|| on_disk.into());
        if !self.has_edits() || on_disk == self.text {
            self.revert();
        }
    }

    /// Gives up the edits.
    pub fn revert(&mut self) {
        self.saved = self.theirs.take().unwrap_or_else(|| self.saved.clone());
        self.text.clone_from(&self.saved);
    }

    /// Keeps the file's line ends. Unless `overwrites`, it refuses if the file has changed.
    pub fn save(&mut self, overwrites: bool) -> Result<(), SaveError> {
        let old = read_text(&self.path);
        let is_known = match &old {
            Ok(old) => normalise(old) == self.saved,
            Err(error) => error.kind() == ErrorKind::NotFound,
        };
        if !is_known && !overwrites {
            self.theirs = Some(normalise(&old.unwrap_or_default()));
            return Err(SaveError::ChangedOnDisk(self.path.clone()));
        }
        let line_end = if old.is_ok_and(|old| old.contains("\r\n")) { "\r\n" } else { "\n" };
        self.text = normalise(&self.text);
        let bytes = self.text.replace('\n', line_end).into_bytes();
        write_atomically(&self.path, |sink| Ok(sink.write_all(&bytes)?))?;
        (self.saved, self.theirs) = (self.text.clone(), None);
        Ok(())
    }
}

/// Writes `text` to a new shader file that is named after `stem`, and returns its name.
pub fn fork(data: &Path, stem: &str, text: &str) -> Result<String, WriteError> {
    let stem = stem.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_");
    let (taken, mut name, mut copies) = (shader_files(data), format!("{stem}.wgsl"), 1);
    let create = |name: &str| {
        let path = data.join(SHADERS_FOLDER).join(name);
        create_atomically(&path, |sink| Ok(sink.write_all(text.as_bytes())?))
    };
    while taken.iter().any(|(taken, _)| *taken == name) || !create(&name)? {
        copies += 1;
        name = format!("{stem}_{copies}.wgsl");
    }
    Ok(name)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_outside_edit_is_taken_in_unless_there_are_edits_and_then_neither_is_lost_unasked() {
        let data = tempfile::tempdir().unwrap();
        let path = data.path().join("shaders/Acid.WGSL");
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, "a\r\n").unwrap();
        let mut draft = ShaderDraft::open(data.path(), "acid.wgsl", "first\n");
        draft.follow("a\n");
        assert!(draft.text == "a\n" && !draft.has_edits());

        draft.text = "mine\n".into();
        fs::write(&path, "theirs\r\n").unwrap();
        assert!(draft.save(false).is_err() && draft.is_in_conflict());
        draft.follow("theirs\n");
        assert_eq!((&*draft.text, &*fs::read_to_string(&path).unwrap()), ("mine\n", "theirs\r\n"));
        draft.save(true).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "mine\r\n");

        draft.text = "more\n".into();
        draft.follow("again\n");
        draft.revert();
        assert!(draft.text == "again\n" && !draft.has_edits() && !draft.is_in_conflict());
    }

    #[test]
    fn a_fork_has_a_plain_name_and_never_replaces_a_file() {
        let data = tempfile::tempdir().unwrap();
        let names = ["one", "two"].map(|text| fork(data.path(), "../Acid swamp", text).unwrap());
        assert_eq!(names, ["___acid_swamp.wgsl", "___acid_swamp_2.wgsl"]);
        assert_eq!(fs::read_to_string(data.path().join("shaders").join(&names[0])).unwrap(), "one");
    }
}
