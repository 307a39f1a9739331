//! A rectangle of samples, as typed on the command line.

use std::{fmt, str::FromStr};

use glam::UVec2;

/// A part of a raster, in samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// Its first sample, counted from the raster's north-west corner.
    pub min: UVec2,
    pub size: UVec2,
}

impl Rect {
    /// The part that was asked for, or else the whole; an error if the part does not fit.
    pub fn within(part: Option<Self>, whole: UVec2) -> Result<Self, String> {
        match part {
            None => Ok(Self { min: UVec2::ZERO, size: whole }),
            Some(part) if part.min.saturating_add(part.size).cmple(whole).all() => Ok(part),
            Some(part) => Err(format!("{part} does not fit in {} × {}", whole.x, whole.y)),
        }
    }
}

impl FromStr for Rect {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<u32>, _> =
            text.split(',').map(|part| part.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[x, y, width, height]) if width > 0 && height > 0 => {
                Ok(Self { min: UVec2::new(x, y), size: UVec2::new(width, height) })
            }
            _ => Err("expected X,Y,W,H: four whole numbers, with W and H at least 1"),
        }
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{},{},{}", self.min.x, self.min.y, self.size.x, self.size.y)
    }
}
