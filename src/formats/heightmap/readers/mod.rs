//! A reader for each format. They all decode a little at a time, and skip what they can of the rest.

mod ascii;
mod exr;
mod png;
mod raw;
mod tiff;

use std::{fs::File, io::BufReader, path::Path};

pub use raw::ByteOrder;

use super::{Fallible, HeightSamples, Options};

/// What a heightmap's name can end in.
pub const ENDINGS: [&str; 8] = ["png", "tif", "tiff", "asc", "exr", "hgt", "r16", "raw"];

/// An open heightmap.
type Source = BufReader<File>;

pub fn read(path: &Path, options: &Options) -> Fallible<HeightSamples> {
    let file = BufReader::new(File::open(path)?);
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if options.encoding.is_some() && !["png", "tif", "tiff"].contains(&&*ending) {
        return Err("--encoding is for PNG and TIFF files".into());
    }
    let is_raw = ["r16", "raw"].contains(&&*ending);
    if (options.raw_size.is_some() || options.byte_order.is_some()) && !is_raw {
        return Err("--raw-size and --byte-order are for .r16 and .raw files".into());
    }
    match ending.as_str() {
        "tif" | "tiff" => tiff::read(file, path, options),
        "png" => png::read(file, path, options),
        "asc" => ascii::read(file, path, options),
        "exr" => exr::read(file, path, options),
        "hgt" => raw::read_hgt(file, path, options),
        _ if is_raw => raw::read_r16(file, path, options),
        "zip" | "gz" | "7z" => Err("it is an archive; unpack it first".into()),
        _ => {
            let [others @ .., last] = ENDINGS;
            let (others, advice) = (others.join(", ."), conversion(path));
            Err(format!("its name must end in .{others} or .{last}; {advice}").into())
        }
    }
}

/// The command that turns any raster into a TIFF which can be read.
fn conversion(path: &Path) -> String {
    let [from, to] = [path, &path.with_extension("plain.tif")].map(|path| {
        let text = path.to_string_lossy();
        shlex::try_quote(&text).unwrap_or_default().into_owned()
    });
    format!("GDAL converts it: gdal_translate -co INTERLEAVE=PIXEL {from} {to}")
}
