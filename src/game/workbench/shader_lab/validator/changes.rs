//! The difference between the last good shaders and those that would replace them.

use std::iter;

use super::fault::ShaderFault;
use crate::game::view::ShaderFiles;

/// Two complete sets of shader files: one that is known to work, and one to be validated.
#[derive(Clone, Copy)]
pub struct Changes<'a> {
    pub good: &'a ShaderFiles,
    pub edited: &'a ShaderFiles,
}

impl<'a> Changes<'a> {
    pub fn affect(self, file: &str) -> bool {
        self.good.get(file) != self.edited.get(file)
    }

    /// The names of the files that are new or different.
    pub fn files(self) -> impl Iterator<Item = &'a str> {
        self.edited.keys().map(String::as_str).filter(move |file| self.affect(file))
    }

    /// A fault for an error that has no location: it points at the first change to `file`.
    pub fn blame(self, file: &str, message: String) -> ShaderFault {
        let [old, new] =
            [self.good, self.edited].map(|files| files.get(file).map_or("", String::as_str));
        let same = iter::zip(old.bytes(), new.bytes()).take_while(|(old, new)| old == new).count();
        let mut fault = ShaderFault::new(file, new, same, message);
        fault.is_guess = true;
        fault
    }
}
