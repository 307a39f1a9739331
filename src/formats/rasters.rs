//! Writes TIFF and PNG files band by band, so that none has to fit in memory.

use std::{error::Error, io::Write, path::Path};

use glam::UVec2;
use tiff::encoder::{TiffEncoder, TiffKind, TiffValue, colortype::ColorType};

use super::atomic_write::{Sink, WriteError, write_atomically};
use crate::worldgen::Grid;

/// Rows in every band but the last.
pub const BAND_ROWS: u32 = 128;

pub fn write_tiff<C: ColorType>(
    path: &Path,
    size: UVec2,
    bands: impl Iterator<Item = impl AsRef<[C::Inner]>>,
) -> Result<(), WriteError>
where
    [C::Inner]: TiffValue,
{
    const CLASSIC_LIMIT: u64 = 4_000_000_000;
    let bytes = size.as_u64vec2().element_product() * size_of::<C::Inner>() as u64;
    write_atomically(path, |sink| match bytes < CLASSIC_LIMIT {
        true => encode_tiff::<C, _>(TiffEncoder::new(sink)?, size, bands),
        false => encode_tiff::<C, _>(TiffEncoder::new_big(sink)?, size, bands),
    })
}

fn encode_tiff<C: ColorType, K: TiffKind>(
    mut encoder: TiffEncoder<&mut Sink<'_>, K>,
    size: UVec2,
    mut bands: impl Iterator<Item = impl AsRef<[C::Inner]>>,
) -> Result<(), Box<dyn Error>>
where
    [C::Inner]: TiffValue,
{
    let mut image = encoder.new_image::<C>(size.x, size.y)?;
    image.rows_per_strip(BAND_ROWS)?;
    bands.try_for_each(|band| image.write_strip(band.as_ref()))?;
    Ok(image.finish()?)
}

/// Writes palette indices if a `palette` is given, and RGB otherwise.
pub fn write_png(
    path: &Path,
    size: UVec2,
    palette: Option<&[[u8; 3]]>,
    bands: impl Iterator<Item = impl AsRef<[u8]> + Send> + Send,
) -> Result<(), WriteError> {
    write_atomically(path, |sink| encode_png(sink, size, palette, bands))
}

pub fn encode_png(
    sink: impl Write + Send,
    size: UVec2,
    palette: Option<&[[u8; 3]]>,
    bands: impl Iterator<Item = impl AsRef<[u8]> + Send> + Send,
) -> Result<(), Box<dyn Error>> {
    let mut encoder = png::Encoder::new(sink, size.x, size.y);
    encoder.set_color(png::ColorType::Rgb);
    if let Some(palette) = palette {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette.as_flattened());
    }
    stream_png(encoder, palette.is_none(), bands)
}

/// The samples are big-endian.
pub fn write_grey16_png(
    path: &Path,
    size: UVec2,
    bands: impl Iterator<Item = Vec<u8>> + Send,
) -> Result<(), WriteError> {
    write_atomically(path, |sink| {
        let mut encoder = png::Encoder::new(sink, size.x, size.y);
        encoder.set_depth(png::BitDepth::Sixteen);
        stream_png(encoder, true, bands)
    })
}

fn stream_png(
    mut encoder: png::Encoder<'_, impl Write + Send>,
    is_smooth: bool,
    mut bands: impl Iterator<Item = impl AsRef<[u8]> + Send> + Send,
) -> Result<(), Box<dyn Error>> {
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    if !is_smooth {
        encoder.set_filter(png::Filter::NoFilter);
    }
    let mut writer = encoder.write_header()?;
    let mut encoding = writer.stream_writer()?;
    let mut next = bands.next();
    while let Some(band) = next {
        // Compression takes one thread, so the others make the next band meanwhile.
        let stream = &mut encoding;
        let (written, made) = rayon::join(move || stream.write_all(band.as_ref()), || bands.next());
        written?;
        next = made;
    }
    encoding.finish()?;
    Ok(writer.finish()?)
}

pub fn write_rgb_png(path: &Path, picture: &Grid<[u8; 3]>) -> Result<(), WriteError> {
    write_png(path, picture.size(), None, [picture.cells.as_flattened()].into_iter())
}
