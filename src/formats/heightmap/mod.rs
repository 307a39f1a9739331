//! Reads a heightmap, and fits it to a world.
//!
//! A reader gathers the file's [`samples`] and its [`metadata`]. From those come the [`units`], and
//! then [`fitting`] makes the land.

mod crs;
mod fitting;
mod mending;
mod metadata;
mod pixels;
mod readers;
mod samples;
mod sidecars;
#[cfg(test)]
mod tests;
mod units;

use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::UVec2;

pub use pixels::Encoding;
pub use readers::ByteOrder;
#[cfg(feature = "game")]
pub use readers::ENDINGS;
pub use samples::NoData;

use super::Rect;
use crate::worldgen::Imported;
use samples::HeightSamples;

/// Land this rough both ways is noise, which scores about 1.4. Real land scores under 0.3.
const NOISE_ROUGHNESS: f64 = 0.9;

/// A result whose error becomes the cause of a [`HeightmapError`].
type Fallible<T> = Result<T, Box<dyn Error>>;

/// A heightmap that cannot be used, and why.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {} as a heightmap: {cause}", path.display())]
pub struct HeightmapError {
    path: PathBuf,
    cause: String,
}

/// What the user says, which overrides the file.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub crop: Option<Rect>,
    pub cell: Option<f32>,
    pub scale: Option<f32>,
    pub no_data: Option<NoData>,
    pub encoding: Option<Encoding>,
    pub raw_size: Option<UVec2>,
    pub byte_order: Option<ByteOrder>,
}

/// A heightmap that has been read.
#[derive(Debug)]
pub struct Reading {
    pub land: Imported,
    /// One line: its size, its cell and its heights, and where each came from.
    pub summary: String,
    /// What was assumed or changed.
    pub notices: Vec<String>,
}

pub fn read(path: &Path, options: &Options) -> Result<Reading, HeightmapError> {
    readers::read(path, options)
        .and_then(|samples| interpret(samples, options))
        .map_err(|cause| HeightmapError { path: path.to_owned(), cause: cause.to_string() })
}

fn interpret(mut samples: HeightSamples, options: &Options) -> Fallible<Reading> {
    let mut notices = std::mem::take(&mut samples.metadata.notices);
    let mut heights = samples.take_grid(&mut notices)?;
    let (cell, cell_source) = units::cell(&samples, options, &mut notices)?;
    let (unit, unit_source) = units::height(&samples, options, &mut notices)?;
    let (low, high) = samples.range;
    let ends = unit.map(|unit| [low, high].map(|sample| unit.metres(sample)));
    let (low, high) = ends.map_or((low, high), |[a, b]| (a.min(b), a.max(b)));

    mending::fill(&mut heights);
    // A plain is all noise too, but too low to matter.
    let is_plain = unit.is_some() && high - low < cell.min_element();
    if !is_plain && mending::roughness(&heights) > NOISE_ROUGHNESS {
        return Err("it is noise, not land: each sample is as unlike the next as any other".into());
    }
    if samples.metadata.is_eight_bit {
        mending::smooth_steps(&mut heights);
    }
    let (mut heights, square, shrink) =
        fitting::resample(heights, cell * f64::from(samples.stride), &mut notices)?;
    match unit {
        Some(unit) => {
            let unit = units::HeightUnit { offset: unit.metres(samples.datum), ..unit };
            fitting::to_metres(&mut heights, unit, shrink, &mut notices)?;
        }
        None => fitting::to_shares(&mut heights),
    }

    let apart = match format!("{:.1}", cell.x) == format!("{:.1}", cell.y) {
        true => brief(cell.x),
        false => format!("{} × {}", brief(cell.x), brief(cell.y)),
    };
    let range = format!("{} to {}{}", brief(low), brief(high), unit.map_or("", |_| " m"));
    let summary = format!(
        "{}, {apart} m apart ({cell_source}), heights {range} ({unit_source})",
        samples.describe()
    );
    let land = Imported {
        heights: Arc::new(heights),
        cell: square,
        is_relative: unit.is_none(),
        asked_for: Vec::new(),
    };
    Ok(Reading { land, summary, notices })
}

/// To two decimal places at most.
fn brief(number: f64) -> String {
    ((number * 100.0).round() / 100.0).to_string()
}
