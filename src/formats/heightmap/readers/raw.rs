//! 16-bit samples with no header: SRTM's .hgt, and .r16 or .raw.
//!
//! Nothing in an .r16 gives its byte order or its shape. Land is smooth, so the reading that is smoothest
//! is the right one.

use std::{
    io::{Read, Seek, SeekFrom},
    path::Path,
};

use glam::{DVec2, UVec2};

use super::Source;
use crate::formats::{
    ground::GroundInfo,
    heightmap::{
        Fallible, HeightSamples, Options,
        crs::{Crs, Projection},
        metadata::{Metadata, Placing},
    },
};

/// How many samples from the middle of a file it is judged by, and how many places among them.
const EXCERPT: u64 = 1 << 22;
const PLACES: usize = 20_000;
/// Another reading must be this much smoother to be preferred to the usual one.
const CLEARLY: f64 = 0.7;

/// The order of the two bytes of a sample.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ByteOrder {
    /// The low byte first, as Windows has it
    Little,
    /// The high byte first, which tools call Mac
    Big,
}

impl ByteOrder {
    fn read(self, bytes: [u8; 2]) -> f64 {
        if self == Self::Big { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) }.into()
    }
}

pub fn read_r16(mut file: Source, path: &Path, options: &Options) -> Fallible<HeightSamples> {
    let bytes = file.get_ref().metadata()?.len();
    let mut metadata = Metadata { is_picture: true, is_sixteen_bit: true, ..Metadata::default() };
    let mut excerpt = vec![[0; 2]; (bytes / 2).min(EXCERPT) as usize];
    file.seek(SeekFrom::Start((bytes / 2 - excerpt.len() as u64) / 2 * 2))?;
    file.read_exact(excerpt.as_flattened_mut())?;
    let read_as = |order: ByteOrder| excerpt.iter().map(|&it| order.read(it)).collect::<Vec<_>>();

    let fits = |size: &UVec2| size.as_u64vec2().element_product().checked_mul(2) == Some(bytes);
    let exported = GroundInfo::beside(path)?.map(|info| UVec2::from(info.size)).filter(fits);
    let order = options.byte_order.or(exported.map(|_| ByteOrder::Little)).unwrap_or_else(|| {
        let [little, big] = [ByteOrder::Little, ByteOrder::Big].map(|it| jitter(&read_as(it)));
        if big < CLEARLY * little {
            metadata.notices.push(
                "it is far smoother with the high byte first, and is read so; \
                 --byte-order little changes that"
                    .into(),
            );
            return ByteOrder::Big;
        }
        ByteOrder::Little
    });
    let (size, source) = match (options.raw_size, exported) {
        (Some(size), _) if fits(&size) => (size, "--raw-size"),
        (Some(UVec2 { x, y }), _) => {
            return Err(format!("its {bytes} bytes are not {x} × {y} 16-bit samples").into());
        }
        (None, Some(size)) => (size, "the ground.json beside it"),
        (None, None) => (square(bytes, &read_as(order))?, "a square assumed; see --raw-size"),
    };
    metadata.size_source = Some(source.into());
    gather(file, HeightSamples::new(path, size, metadata, options)?, |bytes| order.read(bytes))
}

/// A tile spans one degree, and its name, such as N34W119, gives its south-west corner.
pub fn read_hgt(file: Source, path: &Path, options: &Options) -> Fallible<HeightSamples> {
    let bytes = file.get_ref().metadata()?.len();
    let side = side_of_square(bytes).ok_or_else(|| no_square(bytes))?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let south = name.as_bytes().array_windows().find_map(|&[side, tens, units, along]| {
        let is_corner = b"ns".contains(&side) && b"ew".contains(&along);
        let degrees: u8 =
            str::from_utf8(&[tens, units]).ok()?.parse().ok().filter(|_| is_corner)?;
        Some(f64::from(degrees) * if side == b's' { -1.0 } else { 1.0 })
    });
    if south.is_none() && options.cell.is_none() {
        return Err("its name gives no latitude, as N34W119.hgt does; give --cell-size".into());
    }
    let step = 1.0 / (f64::from(side) - 1.0);
    let place = |south: f64| Placing {
        corner: DVec2::new(0.0, south + 1.0 + step / 2.0),
        step: DVec2::new(step, -step),
        source: "its name",
    };
    let metadata = Metadata {
        placing: south.map(place),
        crs: Some(Crs::new(Projection::Geographic)),
        no_data: Some(i16::MIN.into()),
        unit_source: Some("metres, as in every .hgt"),
        size_source: Some("its length".into()),
        ..Metadata::default()
    };
    let samples = HeightSamples::new(path, UVec2::splat(side), metadata, options)?;
    gather(file, samples, |bytes| i16::from_be_bytes(bytes).into())
}

fn gather(
    mut file: Source,
    mut samples: HeightSamples,
    sample: impl Fn([u8; 2]) -> f64,
) -> Fallible<HeightSamples> {
    let mut row = vec![[0; 2]; samples.columns().len()];
    for y in samples.rows() {
        let first = u64::from(y) * u64::from(samples.whole.x) + u64::from(samples.columns().start);
        file.seek(SeekFrom::Start(2 * first))?;
        file.read_exact(row.as_flattened_mut())?;
        samples.columns().zip(&row).for_each(|(x, &it)| samples.add(UVec2::new(x, y), sample(it)));
    }
    Ok(samples)
}

fn side_of_square(bytes: u64) -> Option<u32> {
    let side = (bytes / 2).isqrt();
    side.try_into().ok().filter(|_| 2 * side * side == bytes)
}

fn no_square(bytes: u64) -> String {
    format!("its {bytes} bytes are no square of 16-bit samples; it may be cut short")
}

/// The file's size, if it is a square and its rows line up as one.
fn square(bytes: u64, excerpt: &[f64]) -> Fallible<UVec2> {
    let (count, side) = (bytes / 2, side_of_square(bytes));
    // Up to 16 times as long as it is wide.
    let widths = (count.isqrt() / 4).max(1)..=(4 * count.isqrt()).min(excerpt.len() as u64 / 3);
    let widths = widths.filter(|width| bytes.is_multiple_of(2 * width));
    let best =
        widths.map(|it| (bending(excerpt, it as usize), it)).min_by(|a, b| a.0.total_cmp(&b.0));
    let flag = |width: u64| format!("--raw-size {width},{}", count / width);
    match (side, best) {
        (Some(side), Some((least, width))) if least < CLEARLY * bending(excerpt, side as usize) => {
            Err(format!(
                "it is as long as a square, but its rows line up at a width of {width}; give {}, or {}",
                flag(width),
                flag(side.into())
            )
            .into())
        }
        (Some(side), _) => Ok(UVec2::splat(side)),
        (None, Some((_, width))) => {
            Err(format!("{}, or else give its size: {} fits best", no_square(bytes), flag(width)).into())
        }
        (None, None) => Err(no_square(bytes).into()),
    }
}

/// The mean second difference between samples that are `gap` apart.
fn bending(samples: &[f64], gap: usize) -> f64 {
    let starts = 0..samples.len().saturating_sub(2 * gap);
    let starts = starts.clone().step_by((starts.len() / PLACES) | 1);
    let bend = |at: usize| (samples[at] - 2.0 * samples[at + gap] + samples[at + 2 * gap]).abs();
    starts.clone().map(bend).sum::<f64>() / starts.len() as f64
}

/// The mean step from each sample to the next, as a share of their range.
fn jitter(samples: &[f64]) -> f64 {
    let widen = |(low, high): (f64, f64), &sample: &f64| (low.min(sample), high.max(sample));
    let (low, high) = samples.iter().fold((f64::MAX, f64::MIN), widen);
    let steps: f64 = samples.array_windows().map(|[a, b]| (a - b).abs()).sum();
    steps / samples.len() as f64 / (high - low)
}
