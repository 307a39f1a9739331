//! Reads the PNG files that users paint: textures and flow maps.

use std::{
    fs::File,
    io::{BufRead, BufReader, Seek},
    path::Path,
    time::SystemTime,
};

use image::{DynamicImage, ImageDecoder, ImageError, RgbaImage, codecs::png::PngDecoder};

/// The most pixels along a side.
pub const LONGEST_SIDE: u32 = 4096;

/// Why a picture cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum PngError {
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    #[error("it is damaged, or is no PNG ({0})")]
    Damaged(#[from] ImageError),
    #[error("it has {0} × {1} pixels, and the limit is {LONGEST_SIDE} a side")]
    TooLarge(u32, u32),
}

/// When a file was last written, and its length; `None` if it is not there. A picture is read again
/// when this changes.
pub type Stamp = Option<(SystemTime, u64)>;

pub fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.modified().ok()?, file.len()))
}

pub fn read(path: &Path) -> Result<RgbaImage, PngError> {
    decode(BufReader::new(File::open(path)?))
}

/// A picture that is too large is refused by its header.
pub fn decode(source: impl BufRead + Seek) -> Result<RgbaImage, PngError> {
    let decoder = PngDecoder::new(source)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > LONGEST_SIDE {
        return Err(PngError::TooLarge(width, height));
    }
    Ok(DynamicImage::from_decoder(decoder)?.into_rgba8())
}
