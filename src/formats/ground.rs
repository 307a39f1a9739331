//! `ground.json`: what the samples of `ground.png` and `ground.r16` stand for.

use std::{error::Error, io::ErrorKind, path::Path};

use serde::{Deserialize, Serialize};

use super::atomic_write::{WriteError, write_atomically};
use crate::planet::read_text;

pub const NAME: &str = "ground.json";

/// The contents of `ground.json`.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct GroundInfo {
    /// The count of samples from west to east and from north to south.
    pub size: [u32; 2],
    /// The distance between samples, in m.
    pub cell_size: f32,
    /// The heights of the samples 0 and 65,535, in m.
    pub min: f32,
    pub max: f32,
}

impl GroundInfo {
    pub fn sample(&self, height: f32) -> u16 {
        ((height - self.min) / (self.max - self.min) * 65_535.0).round() as u16
    }

    pub fn write(&self, folder: &Path) -> Result<(), WriteError> {
        write_atomically(&folder.join(NAME), |sink| Ok(serde_json::to_writer_pretty(sink, self)?))
    }

    /// Fails if writing this would take its scale away from `older`, a file that is to stay.
    pub fn check_suits(&self, older: &Path) -> Result<(), WriteError> {
        if !older.exists() || Self::beside(older).ok().flatten().is_none_or(|old| old == *self) {
            return Ok(());
        }
        let name = older.file_name().unwrap_or_default().display();
        let cause = format!(
            "it describes the {name} of another export; \
             give --layers png16,r16 to replace both, or another --out"
        );
        Err(WriteError::new(&older.with_file_name(NAME), cause))
    }

    pub fn beside(file: &Path) -> Result<Option<Self>, Box<dyn Error>> {
        let parse = |text: String| {
            Ok(serde_json::from_str(&text.trim_start_matches('\u{feff}').to_lowercase())?)
        };
        match read_text(&file.with_file_name(NAME)).and_then(parse) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => {
                Ok(read.map_err(|error| format!("the {NAME} beside it is not sound: {error}"))?)
            }
        }
    }
}
