//! Squares of 16-bit samples with no header: SRTM's .hgt, and .r16 or .raw.

use std::{
    fs::File,
    io::{BufReader, Read},
    path::Path,
};

use glam::{UVec2, Vec2};

use super::{Fallible, HeightSamples, Rect, SampleScale, metres_of};

pub fn read_r16(path: &Path, crop: Option<Rect>) -> Fallible<(HeightSamples, SampleScale)> {
    Ok((
        read_square(path, crop, |bytes| Some(u16::from_le_bytes(bytes).into()))?,
        SampleScale::default(),
    ))
}

/// A tile spans one degree, and its name, such as N34W119, gives its south-west corner.
pub fn read_hgt(path: &Path, crop: Option<Rect>) -> Fallible<(HeightSamples, SampleScale)> {
    let sample =
        |bytes| Some(i16::from_be_bytes(bytes)).filter(|&height| height != i16::MIN).map(f32::from);
    let samples = read_square(path, crop, sample)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let south = name.as_bytes().array_windows().find_map(|&[side, tens, units, along]| {
        let is_corner = b"ns".contains(&side) && b"ew".contains(&along);
        let degrees: u8 =
            str::from_utf8(&[tens, units]).ok()?.parse().ok().filter(|_| is_corner)?;
        Some(f32::from(degrees) * if side == b's' { -1.0 } else { 1.0 })
    });
    let step = Vec2::splat(1.0 / (samples.whole.x - 1) as f32);
    // With no latitude the cell is unknown, and must be given.
    let cell = south.map_or(Vec2::NAN, |south| metres_of(step, south + 0.5));
    Ok((samples, SampleScale { cell: Some(cell), metres: Some((1.0, 0.0)), is_eight_bit: false }))
}

fn read_square(
    path: &Path,
    crop: Option<Rect>,
    sample: impl Fn([u8; 2]) -> Option<f32>,
) -> Fallible<HeightSamples> {
    let file = File::open(path)?;
    let bytes = file.metadata()?.len();
    let side = (bytes / 2).isqrt();
    if 2 * side * side != bytes {
        return Err(format!(
            "its {bytes} bytes are no square of 16-bit samples; it may be cut short"
        )
        .into());
    }
    let mut samples = HeightSamples::new(UVec2::splat(side.try_into()?), crop)?;
    let (mut file, mut row) = (BufReader::new(file), vec![[0; 2]; side as usize]);
    file.seek_relative(2 * side as i64 * i64::from(samples.crop.min.y))?;
    for y in samples.crop.min.y..samples.crop.min.y + samples.crop.size.y {
        file.read_exact(row.as_flattened_mut())?;
        (0..).zip(&row).for_each(|(x, &bytes)| samples.add(UVec2::new(x, y), sample(bytes)));
    }
    Ok(samples)
}
