//! Reads a heightmap, and fits it to a world.

mod geotiff;
mod mending;
mod picture;
mod raw;
mod samples;
#[cfg(test)]
mod tests;

use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::{UVec2, Vec2};

use super::{Rect, ground::GroundInfo};
use crate::worldgen::{Grid, Imported, SIZES};
use samples::HeightSamples;

/// The distance between samples where nothing else gives one, in m.
const USUAL_CELL: f32 = 4.0;
/// Samples that are closer than this many metres are resampled.
const LEAST_CELL: f32 = 1.0;
/// Heights must be within this many metres of zero.
const MAX_HEIGHT: f32 = 20_000.0;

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
}

/// What a file says of its samples.
#[derive(Default)]
struct SampleScale {
    /// The distance between samples to the east and to the south, in m.
    cell: Option<Vec2>,
    /// Metres to a unit and at zero, or `None` for a format that has no unit.
    metres: Option<(f64, f64)>,
    is_eight_bit: bool,
}

/// Returns the land, and what the user should know of how it was read.
pub fn read(path: &Path, options: Options) -> Result<(Imported, Vec<String>), HeightmapError> {
    decode(path, options)
        .map_err(|cause| HeightmapError { path: path.to_owned(), cause: cause.to_string() })
}

fn decode(path: &Path, options: Options) -> Fallible<(Imported, Vec<String>)> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (samples, mut file_scale) = match ending.as_str() {
        "tif" | "tiff" => geotiff::read(path, options.crop)?,
        "png" => picture::read(path, options.crop)?,
        "hgt" => raw::read_hgt(path, options.crop)?,
        "r16" | "raw" => raw::read_r16(path, options.crop)?,
        _ => return Err("its name must end in .png, .tif, .tiff, .hgt, .r16 or .raw".into()),
    };
    let mut notices = Vec::new();
    if file_scale.metres.is_none()
        && !file_scale.is_eight_bit
        && let Some(info) = GroundInfo::beside(path)?
    {
        if UVec2::from(info.size) == samples.whole {
            file_scale.metres =
                Some(((f64::from(info.max) - f64::from(info.min)) / 65_535.0, info.min.into()));
            file_scale.cell = Some(Vec2::splat(info.cell_size));
            notices.push("its scale is taken from the ground.json beside it".into());
        } else {
            notices.push(
                "the ground.json beside it is for a map of another size, and is ignored".into(),
            );
        }
    }
    let cell = options.cell.map(Vec2::splat).or(file_scale.cell).unwrap_or(Vec2::splat(USUAL_CELL));
    if !(cell.is_finite() && cell.min_element() > 0.0) {
        return Err("its cell size is no length; give --cell-size".into());
    }
    let (stride, missing) = (samples.stride, samples.missing);
    let mut heights = samples.into_grid();
    if !heights.cells.iter().any(|height| height.is_finite()) {
        return Err(format!("all {missing} samples have no data").into());
    }
    if missing > 0 {
        mending::fill(&mut heights);
        notices.push(format!(
            "{missing} samples have no data, and are filled from their surroundings"
        ));
    }
    if stride > 1 {
        notices.push(format!(
            "it is too large for the grid, so {stride} × {stride} samples make one cell; \
             --crop takes a part at full detail"
        ));
    }
    if file_scale.is_eight_bit {
        mending::smooth_steps(&mut heights);
    }
    let (mut heights, cell) = fit(heights, cell * stride as f32, &mut notices)?;
    let metres = options.scale.map(|scale| (scale.into(), 0.0)).or(file_scale.metres);
    let (low, high) = heights.range();
    let spread = 1.0 / f64::from(high - low).max(1.0);
    let (scale, offset) = metres.unwrap_or((spread, -f64::from(low) * spread));
    heights
        .cells
        .iter_mut()
        .for_each(|height| *height = (f64::from(*height) * scale + offset) as f32);
    if let Some(height) =
        heights.cells.iter().find(|height| !(-MAX_HEIGHT..=MAX_HEIGHT).contains(*height))
    {
        return Err(format!(
            "a height of {height} m is beyond ±{MAX_HEIGHT} m; see --height-scale"
        )
        .into());
    }
    Ok((
        Imported {
            heights: Arc::new(heights),
            cell,
            is_relative: metres.is_none(),
            asked_for: Vec::new(),
        },
        notices,
    ))
}

/// Makes the cells square and no finer than a voxel, and the whole no larger than a world.
fn fit(heights: Grid<f32>, cell: Vec2, notices: &mut Vec<String>) -> Fallible<(Grid<f32>, f32)> {
    let (span, least) = (heights.size().as_vec2() * cell, *SIZES.start() as f32);
    let shrink = (*SIZES.end() as f32 / span.max_element()).min(1.0);
    if (span * shrink).min_element().round() < least || !span.is_finite() {
        let Vec2 { x, y } = span;
        return Err(format!(
            "it covers {x:.0} × {y:.0} m, and a world needs {least} m a side; \
             see --cell-size and --crop"
        )
        .into());
    }
    if shrink < 1.0 {
        let across = span.max_element() / 1000.0;
        notices.push(format!(
            "it is {across:.0} km across, and is shrunk to {:.0}% to fit a world; \
             --crop takes a part at its true size",
            100.0 * shrink
        ));
    }
    let square = (cell.max_element() * shrink).max(LEAST_CELL);
    let strides = square / (cell * shrink);
    if strides.max_element() < 1.001 {
        return Ok((heights, square));
    }
    notices
        .push(format!("its cells of {:.1} × {:.1} m are resampled to be square", cell.x, cell.y));
    let size = (span * shrink / square).round().as_uvec2().max(UVec2::ONE);
    Ok((
        Grid::par_from_fn(size, |at| heights.bilinear((at.as_vec2() + 0.5) * strides - 0.5)),
        square,
    ))
}

/// The ground that a step of so many degrees covers at a latitude, on the WGS 84 ellipsoid.
fn metres_of(degrees: Vec2, latitude: f32) -> Vec2 {
    let (sin, cos) = latitude.to_radians().sin_cos();
    let flattening = 1.0 - 0.006_694_4 * sin * sin;
    degrees * 111_319.5 * Vec2::new(cos, 0.993_305_6 / flattening) / flattening.sqrt()
}
