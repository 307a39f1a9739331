//! The planet file: its keys, how it is read, and the catalogue of planets.

mod catalogue;
mod close_look;
pub mod data_files;
mod keys;
mod life;
mod liquid_defaults;
mod look;
mod night;
mod own_look;
mod read;
#[cfg(test)]
mod reference;
mod rewrite;
mod schema;
mod spelling;
#[cfg(test)]
mod tests;
mod typing_slips;
mod user_value;

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

pub use catalogue::{Catalogue, PLANETS, PLANETS_FOLDER, is_toml};
pub use close_look::*;
pub use keys::*;
pub use life::Life;
pub use look::*;
pub use own_look::{FlowPlacement, ShaderNames};
pub use rewrite::rewrite;
pub use schema::{Choice, FREE_RANGE, Key, MAX_LAYERS, Rgb, Section, Slot};
pub use spelling::did_you_mean;
pub use user_value::UserValue;

/// Planet and shader files are refused beyond this size.
pub const MAX_FILE_BYTES: u64 = 1 << 20;

/// What a user is told of a planet that [is blank](Planet::is_blank).
pub const BLANK_NOTICE: &str = "the file is empty or changes no key, so every key has its default";

/// A planet: everything that differs between one kind of world and another.
#[derive(Clone, Debug, PartialEq)]
pub struct Planet {
    name: String,
    pub(crate) config: PlanetConfig,
    /// The keys of `[look.liquid]` that do not follow the liquid's kind.
    given_liquid_keys: liquid_defaults::LiquidKeys,
}

/// Why a planet could not be read. The message says where, and what is allowed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlanetError {
    /// No planet has this name.
    #[error("there is no planet `{name}`; give a .toml file or one of {}", known.join(", "))]
    #[non_exhaustive]
    Unknown {
        /// The name that was asked for.
        name: String,
        /// The names that exist.
        known: Vec<String>,
    },
    /// The file could not be read as text.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
    /// A key or a value is wrong.
    #[error("{place}: {problem}")]
    #[non_exhaustive]
    Invalid {
        /// The file and line, or the setting.
        place: String,
        /// What is wrong and what is allowed.
        problem: String,
    },
}

impl Planet {
    /// One of the planets that ship with the game, by name in any letter case.
    pub fn built_in(name: &str) -> Result<Self, PlanetError> {
        Catalogue::built_in().load(name)
    }

    /// Reads a planet file. The planet is named after it.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, PlanetError> {
        let path = path.as_ref();
        let text = read_text(path)
            .map_err(|cause| PlanetError::Unreadable { path: path.to_owned(), cause })?;
        Self::parse(path, &text)
    }

    /// Changes one key, given as `KEY=VALUE` with a dotted key, such as `rivers.count=20`.
    /// On an error the planet is left as it was.
    pub fn set(&mut self, setting: &str) -> Result<(), PlanetError> {
        let mut changed = self.config.clone();
        let given = read::read_setting(&mut changed, setting).map_err(|fault| {
            PlanetError::Invalid { place: format!("setting `{setting}`"), problem: fault.problem }
        })?;
        self.given_liquid_keys = self.own_liquid_keys();
        self.config = changed;
        self.follow_liquid_kind(&given);
        Ok(())
    }

    /// The planet's name, in lower case.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is what an empty file gives, which is seldom what was meant.
    pub(crate) fn is_blank(&self) -> bool {
        Self::parse(Path::new(""), "").is_ok_and(|blank| blank.config == self.config)
    }

    /// Whether the two differ only in what the generator and the flight never read.
    pub(crate) fn makes_same_world(&self, other: &Self) -> bool {
        let bare = |planet: &Self| PlanetConfig {
            look: Look::default(),
            description: String::new(),
            ..planet.config.clone()
        };
        bare(self) == bare(other)
    }

    pub(crate) fn parse(path: &Path, text: &str) -> Result<Self, PlanetError> {
        let (config, given) = read::read_file(text).map_err(|fault| {
            let line = |start| text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1;
            let line = fault.span.map(|span| format!(":{}", line(span.start))).unwrap_or_default();
            let place = format!("{}{line}", path.display());
            PlanetError::Invalid { place, problem: fault.problem }
        })?;
        let mut planet = Self { name: name_of(path), config, given_liquid_keys: [].into() };
        planet.follow_liquid_kind(&given);
        Ok(planet)
    }
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Reads a UTF-8 file of at most [`MAX_FILE_BYTES`].
pub fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other("it is larger than the limit of 1 MiB"));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8 text; save it as UTF-8"))
}
