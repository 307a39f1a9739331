//! PNG heightmaps, of 8 or 16 bits.

use std::{fs::File, io::BufReader, path::Path};

use glam::UVec2;
use image::{ImageDecoder, codecs::png::PngDecoder};

use super::{Fallible, HeightSamples, Rect, SampleScale, samples::grey};

pub fn read(path: &Path, crop: Option<Rect>) -> Fallible<(HeightSamples, SampleScale)> {
    let damaged = |error| format!("it is cut short or is no PNG ({error})");
    let decoder = PngDecoder::new(BufReader::new(File::open(path)?)).map_err(damaged)?;
    let (size, color) = (UVec2::from(decoder.dimensions()), decoder.color_type());
    let mut samples = HeightSamples::new(size, crop)?;
    // Deflate gains at most 1,032 to one, and 1-bit samples grow eightfold, a palette's 32-fold.
    if decoder.total_bytes() / (32 * 1032) > path.metadata()?.len() {
        return Err("it is cut short".into());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(decoder.total_bytes().try_into()?)?;
    bytes.resize(decoder.total_bytes() as usize, 0);
    decoder.read_image(&mut bytes).map_err(damaged)?;
    let (channels, is_eight_bit) =
        (usize::from(color.channel_count()), color.bytes_per_pixel() == color.channel_count());
    for (index, pixel) in (0..).zip(bytes.chunks(color.bytes_per_pixel().into())) {
        let sample = match is_eight_bit {
            true => grey(pixel)?.map(u16::from),
            false => grey(&pixel.as_chunks::<2>().0[..channels])?.map(u16::from_ne_bytes),
        };
        samples.add(UVec2::new(index % size.x, index / size.x), sample.map(f32::from));
    }
    Ok((samples, SampleScale { is_eight_bit, ..SampleScale::default() }))
}
