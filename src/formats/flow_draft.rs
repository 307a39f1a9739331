//! A planet's painted flow map, which is being edited both in the game and in its file.

use std::path::{Path, PathBuf};

use super::{
    WriteError,
    flow_paint::FlowPaint,
    png_file::{Stamp, stamp},
};

/// The file `NAME.flow.png` beside a planet's, with the strokes that have not been saved to it.
#[derive(Default)]
pub struct FlowDraft {
    pub path: PathBuf,
    pub paint: Option<FlowPaint>,
    pub saved: Option<FlowPaint>,
    /// The file that `saved` was read from or written to, and the one that was last found.
    saved_stamp: Stamp,
    seen: Stamp,
    /// What is wrong with the file now.
    pub problem: Option<String>,
}

impl FlowDraft {
    pub fn beside(planet_file: &Path) -> Self {
        Self { path: planet_file.with_extension("flow.png"), ..Self::default() }
    }

    pub fn has_edits(&self) -> bool {
        self.paint != self.saved
    }

    /// Tells, on any thread, whether the file has changed since it was last followed.
    pub fn watcher(&self) -> impl Fn() -> bool + Send + use<> {
        let (path, seen) = (self.path.clone(), self.seen);
        move || stamp(&path) != seen
    }

    /// Takes in a changed file, unless that would lose strokes.
    pub fn follow_file(&mut self) {
        let found = stamp(&self.path);
        if found == std::mem::replace(&mut self.seen, found) {
            return;
        }
        self.problem = None;
        match FlowPaint::read(&self.path) {
            Ok(paint) if self.has_edits() => self.saved = Some(paint),
            Ok(paint) => {
                (self.paint, self.saved, self.saved_stamp) =
                    (Some(paint.clone()), Some(paint), found);
            }
            Err(cause) => {
                self.problem = Some(format!("cannot read {}: {cause}", self.path.display()))
            }
        }
    }

    /// Whether saving would replace a file that someone else has written.
    pub fn is_in_conflict(&self) -> bool {
        let is_theirs = stamp(&self.path).is_some_and(|found| Some(found) != self.saved_stamp);
        self.has_edits() && self.paint.is_some() && is_theirs
    }

    /// The file of a map that was cleared is left where it is.
    pub fn save(&mut self) -> Result<(), WriteError> {
        if let Some(paint) = self.paint.as_ref().filter(|_| self.has_edits()) {
            paint.write(&self.path)?;
            self.seen = stamp(&self.path);
            (self.saved_stamp, self.problem) = (self.seen, None);
        }
        self.saved.clone_from(&self.paint);
        Ok(())
    }
}
