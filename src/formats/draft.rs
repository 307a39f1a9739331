//! A planet that is being edited, both in the game and in its file.

use std::{
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use super::{
    atomic_write::{WriteError, create_atomically, write_atomically},
    flow_draft::FlowDraft,
};
use crate::{
    Planet, PlanetError,
    planet::{read_text, rewrite},
};

const LONGEST_NAME: usize = 40;

/// Why a planet was not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} has changed on disk.", .0.display())]
    ChangedOnDisk(PathBuf),
    #[error("There is already a planet called {0}.")]
    Taken(String),
    #[error("A name is 1 to {LONGEST_NAME} letters, digits, spaces, - or _.")]
    BadName,
    #[error(transparent)]
    Planet(#[from] PlanetError),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// A planet file, with the edits that have not been saved to it.
pub struct PlanetDraft {
    pub path: PathBuf,
    /// The planet with the edits.
    pub planet: Planet,
    /// What `text` says.
    pub saved: Planet,
    /// The file when it was last sound, or else the built-in copy, or else empty.
    text: String,
    /// What was last found on disk.
    seen: FileContents,
    /// What is wrong with the file now.
    pub problem: Option<String>,
    pub flow: FlowDraft,
}

/// The text if there is a file, or why it cannot be read.
type FileContents = Result<Option<String>, String>;

fn find(path: &Path) -> FileContents {
    match read_text(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| format!("cannot read {}: {error}", path.display())),
    }
}

impl PlanetDraft {
    pub fn open(path: PathBuf, built_in: &str) -> Result<Self, PlanetError> {
        let saved = Planet::parse(&path, built_in)?;
        let mut draft = Self {
            flow: FlowDraft::beside(&path),
            path,
            planet: saved.clone(),
            saved,
            text: built_in.into(),
            seen: Ok(None),
            problem: None,
        };
        draft.follow_file();
        Ok(draft)
    }

    pub fn has_edits(&self) -> bool {
        self.planet.config.values() != self.saved.config.values() || self.flow.has_edits()
    }

    /// Drops every edit.
    pub fn reset(&mut self) {
        (self.planet, self.flow.paint) = (self.saved.clone(), self.flow.saved.clone());
    }

    /// Tells, on any thread, whether [`Self::follow_file`] has anything to take in.
    pub fn watcher(&self) -> impl Fn() -> bool + Send + use<> {
        let (path, seen, has_flow_changed) =
            (self.path.clone(), self.seen.clone(), self.flow.watcher());
        move || find(&path) != seen || has_flow_changed()
    }

    /// Takes in what has changed in the file, and keeps edits to other keys. Returns whether
    /// the planet file had changed.
    pub fn follow_file(&mut self) -> bool {
        self.flow.follow_file();
        let found = find(&self.path);
        if found == self.seen {
            return false;
        }
        self.problem = match &found {
            // An editor that writes in place empties the file first.
            Ok(Some(text)) if text.trim().is_empty() => {
                Some(format!("{} is empty", self.path.display()))
            }
            Ok(Some(text)) => self.take_in(text).err().map(|error| error.to_string()),
            Ok(None) => Some(format!("{} is gone", self.path.display())),
            Err(problem) => Some(problem.clone()),
        };
        self.seen = found;
        true
    }

    fn take_in(&mut self, text: &str) -> Result<(), PlanetError> {
        let theirs = Planet::parse(&self.path, text)?;
        let both = rewrite(&self.edited_text()?, &self.saved, &theirs)?;
        (self.planet, self.saved, self.text) =
            (Planet::parse(&self.path, &both)?, theirs, text.into());
        Ok(())
    }

    fn edited_text(&self) -> Result<String, PlanetError> {
        rewrite(&self.text, &self.saved, &self.planet)
    }

    /// Unless `overwrites`, it refuses if the file holds anything that has not been taken in.
    pub fn save(&mut self, overwrites: bool) -> Result<(), SaveError> {
        if !overwrites
            && !find(&self.path).is_ok_and(|found| found.is_none_or(|text| text == self.text))
        {
            return Err(SaveError::ChangedOnDisk(self.path.clone()));
        }
        if !overwrites && self.flow.is_in_conflict() {
            return Err(SaveError::ChangedOnDisk(self.flow.path.clone()));
        }
        let text = self.edited_text()?;
        let saved = Planet::parse(&self.path, &text)?;
        self.flow.save()?;
        write_atomically(&self.path, |sink| Ok(sink.write_all(text.as_bytes())?))?;
        (self.saved, self.seen, self.text, self.problem) =
            (saved, Ok(Some(text.clone())), text, None);
        Ok(())
    }

    /// Writes the edits to a new file in `folder`, and leaves this one as it is.
    pub fn save_as(&self, folder: &Path, name: &str, taken: &[&str]) -> Result<Self, SaveError> {
        let name = name.trim().to_lowercase();
        let is_plain =
            name.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter));
        if !is_plain || !(1..=LONGEST_NAME).contains(&name.chars().count()) {
            return Err(SaveError::BadName);
        }
        let (path, text) = (folder.join(format!("{name}.toml")), self.edited_text()?);
        let mut flow = FlowDraft::beside(&path);
        flow.paint.clone_from(&self.flow.paint);
        if taken.contains(&name.as_str())
            || flow.is_in_conflict()
            || !create_atomically(&path, |sink| Ok(sink.write_all(text.as_bytes())?))?
        {
            return Err(SaveError::Taken(name));
        }
        flow.save()?;
        Ok(Self::open(path, &text)?)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const TEXT: &str = "# Mine\n[rivers]\ncount = 5 # few\nwidth = 9\n";

    fn edited() -> (tempfile::TempDir, PlanetDraft) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("mine.toml"), TEXT).unwrap();
        let mut draft = PlanetDraft::open(folder.path().join("mine.toml"), "").unwrap();
        ["rivers.count=7", "rivers.width=11"]
            .iter()
            .for_each(|edit| draft.planet.set(edit).unwrap());
        (folder, draft)
    }

    #[test]
    fn a_change_on_disk_is_taken_in_beside_the_edits_and_never_lost_to_a_save() {
        let (_folder, mut draft) = edited();
        let theirs = TEXT.replace("width = 9", "width = 30 # wide");
        fs::write(&draft.path, &theirs).unwrap();
        assert!(matches!(draft.save(false), Err(SaveError::ChangedOnDisk(_))));
        assert!(draft.follow_file() && !draft.follow_file() && draft.has_edits());
        draft.save(false).unwrap();
        assert_eq!(fs::read_to_string(&draft.path).unwrap(), theirs.replace("= 5", "= 7"));
        assert!(!draft.has_edits() && !draft.follow_file());
    }

    #[test]
    fn a_bad_file_keeps_the_planet_and_is_overwritten_only_when_asked() {
        for (bad, cause) in [("[rivers]\ncount = -1", "mine.toml:2"), ("", "is empty")] {
            let (_folder, mut draft) = edited();
            let before = draft.planet.clone();
            fs::write(&draft.path, bad).unwrap();
            draft.follow_file();
            assert!(draft.problem.as_ref().unwrap().contains(cause) && draft.planet == before);
            assert!(draft.save(false).is_err() && fs::read_to_string(&draft.path).unwrap() == bad);
            draft.save(true).unwrap();
            assert_eq!((Planet::from_file(&draft.path).unwrap(), draft.problem), (before, None));
        }
    }

    #[test]
    fn painted_flow_is_saved_with_the_planet_and_a_picture_from_outside_never_loses_to_it_unasked()
    {
        use crate::formats::flow_paint::FlowPaint;
        let paint = |side| FlowPaint(image::RgbaImage::new(side, side).into());
        let (folder, mut draft) = edited();
        draft.flow.paint = Some(paint(1));
        draft.save(false).unwrap();
        let copy = draft.save_as(folder.path(), "copy", &[]).unwrap();
        assert!(!draft.has_edits() && copy.flow.paint == Some(paint(1)));

        paint(20).write(&folder.path().join("mine.flow.png")).unwrap();
        draft.follow_file();
        assert!(!draft.has_edits() && draft.flow.paint == Some(paint(20)));

        draft.flow.paint = Some(paint(3));
        paint(400).write(&draft.flow.path).unwrap();
        draft.follow_file();
        assert!(matches!(draft.save(false), Err(SaveError::ChangedOnDisk(_))));
        draft.save(true).unwrap();
        assert!(FlowPaint::read(&draft.flow.path).unwrap() == paint(3));

        fs::write(&draft.flow.path, "no picture").unwrap();
        draft.follow_file();
        assert!(
            draft.flow.problem.unwrap().contains("damaged") && draft.flow.paint == Some(paint(3))
        );
    }

    #[test]
    fn saving_as_a_new_planet_needs_a_plain_name_that_is_free() {
        let (folder, draft) = edited();
        for name in ["", "../up", "a.b", "Mine", "dune"] {
            assert!(draft.save_as(folder.path(), name, &["dune"]).is_err(), "{name}");
        }
        let copy = draft.save_as(folder.path(), " Été 2 ", &[]).unwrap();
        assert_eq!((copy.saved.name(), &copy.saved.config), ("été 2", &draft.planet.config));
        assert_eq!(fs::read_to_string(&draft.path).unwrap(), TEXT);
    }
}
