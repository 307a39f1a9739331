//! TIFF and GeoTIFF: the first band of the first image, less what its mask or its alpha hides.

mod geo_keys;
mod image;
mod rows;

use std::{fs::File, io::BufReader, path::Path};

use tiff::{TiffError, tags::Tag};

use self::image::{Image, Photometric};
use super::{Source, conversion};
use crate::formats::heightmap::{Fallible, HeightSamples, Options, pixels::PixelReader, sidecars};

/// Reads the directories and their tags.
type Decoder = tiff::decoder::Decoder<Source>;

/// The `NewSubfileType` of a mask at the full size.
const MASK: u32 = 4;
/// A mask is looked for among so many directories, most of which are overviews.
const MOST_DIRECTORIES: usize = 64;

pub fn read(file: Source, path: &Path, options: &Options) -> Fallible<HeightSamples> {
    decode(file, path, options).map_err(|error| match error.downcast_ref() {
        Some(TiffError::UnsupportedError(_)) => format!("{error}; {}", conversion(path)).into(),
        Some(error) => format!("it is cut short or is no TIFF ({error})").into(),
        None if error.is::<image::Unsupported>() => format!("{error}; {}", conversion(path)).into(),
        None => error,
    })
}

fn decode(file: Source, path: &Path, options: &Options) -> Fallible<HeightSamples> {
    let mut decoder = Decoder::new(file)?;
    let image = Image::new(&mut decoder.image_ifd())?;
    let pixels = PixelReader {
        is_rgb: image.photometric == Photometric::Rgb,
        alpha: image.alpha.filter(|_| !image.is_planar),
        white: image.white(),
        encoding: options.encoding,
    };
    let mut metadata = geo_keys::read(&mut decoder)?;
    pixels.describe(&mut metadata)?;
    let mut samples = HeightSamples::new(path, image.size, metadata, options)?;

    if let Some(mask) = find_mask(&mut decoder)? {
        hide(&mask, 0, decoder.inner(), &mut samples)?;
    } else if let Some(beside) =
        path.extension().and_then(|own| sidecars::find(path, &format!("{}.msk", own.display())))
    {
        let mut decoder = Decoder::new(BufReader::new(File::open(beside)?))?;
        hide(&Image::new(&mut decoder.image_ifd())?, 0, decoder.inner(), &mut samples)?;
    }
    if let Some(plane) = image.alpha.filter(|_| image.is_planar) {
        hide(&image, plane, decoder.inner(), &mut samples)?;
    }
    let wanted = [samples.columns(), samples.rows()];
    image.read_plane(0, decoder.inner(), wanted, |at, pixel| {
        samples.add(at, pixels.height(|channel| image.value(pixel[channel]))?);
        Ok(())
    })?;
    Ok(samples)
}

fn find_mask(decoder: &mut Decoder) -> Fallible<Option<Image>> {
    let mut next = decoder.image_ifd().directory().next();
    for _ in 0..MOST_DIRECTORIES {
        let Some(pointer) = next else { break };
        let directory = decoder.read_directory(pointer)?;
        let mut tags = decoder.read_directory_tags(&directory);
        if tags.find_tag_unsigned(Tag::NewSubfileType)? == Some(MASK) {
            return Image::new(&mut tags).map(Some);
        }
        next = directory.next();
    }
    Ok(None)
}

/// Hides every sample at which a plane of `mask` is 0.
fn hide(
    mask: &Image,
    plane: usize,
    file: &mut Source,
    samples: &mut HeightSamples,
) -> Fallible<()> {
    if mask.size != samples.whole {
        return Err("its mask is of another size".into());
    }
    mask.read_plane(plane, file, [samples.columns(), samples.rows()], |at, pixel| {
        if pixel[0] == 0 {
            samples.hide(at);
        }
        Ok(())
    })
}
