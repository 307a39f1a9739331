//! PNG, a row at a time.

use std::{f64::consts::PI, path::Path};

use glam::{DVec2, UVec2};
use png::{BitDepth, Transformations};

use super::Source;
use crate::formats::heightmap::{
    Fallible, HeightSamples, Options,
    crs::{Crs, Projection},
    metadata::{Metadata, Placing},
    pixels::PixelReader,
};

/// The first column and row of each pass of an interlaced picture, and its steps between them.
const ADAM7: [[u32; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

pub fn read(file: Source, path: &Path, options: &Options) -> Fallible<HeightSamples> {
    let damaged = |error| format!("it is cut short or is no PNG ({error})");
    let mut decoder = png::Decoder::new(file);
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (size, (color, depth)) = (UVec2::from(reader.info().size()), reader.output_color_type());
    let (channels, is_wide) = (color.samples(), depth == BitDepth::Sixteen);
    let pixels = PixelReader {
        is_rgb: channels >= 3,
        alpha: (channels % 2 == 0).then(|| channels - 1),
        white: if is_wide { 65_535.0 } else { 255.0 },
        encoding: options.encoding,
    };
    let mut metadata = Metadata { is_picture: true, ..Metadata::default() };
    pixels.describe(&mut metadata)?;
    if let Some(placing) = options.encoding.and_then(|_| place_tile(path, size)) {
        (metadata.placing, metadata.crs) = (Some(placing), Some(Crs::metric(Projection::Mercator)));
    }
    let mut samples = HeightSamples::new(path, size, metadata, options)?;

    let is_interlaced = reader.info().interlaced;
    let (passes, end) = if is_interlaced {
        (&ADAM7[..], size.y)
    } else {
        (&[[0, 0, 1, 1]][..], samples.rows().end)
    };
    for &[left, top, across, down] in passes.iter().filter(|pass| pass[0] < size.x) {
        for y in (top..end).step_by(down as usize) {
            let row = reader.next_row().map_err(damaged)?.ok_or("it is cut short")?;
            let columns = (left..size.x).step_by(across as usize);
            for (x, pixel) in columns.zip(row.data().chunks(channels << usize::from(is_wide))) {
                let channel = |index: usize| match is_wide {
                    true => f64::from(u16::from_be_bytes(pixel.as_chunks().0[index])),
                    false => f64::from(pixel[index]),
                };
                if samples.wants(UVec2::new(x, y)) {
                    samples.add(UVec2::new(x, y), pixels.height(channel)?);
                }
            }
        }
    }
    Ok(samples)
}

/// A web map's tile is named by its zoom, column and row, as in `12/2138/1447.png` or `12-2138-1447.png`.
fn place_tile(path: &Path, size: UVec2) -> Option<Placing> {
    let name = std::path::absolute(path).ok()?.with_extension("");
    let name = name.to_string_lossy();
    let mut parts = name.split('@').next()?.rsplit(['/', '\\', '-', '_']);
    let mut number = || parts.next()?.parse::<u32>().ok();
    let (row, column, zoom) = (number()?, number()?, number()?);
    let tiles = 1_u32.checked_shl(zoom).filter(|&tiles| row.max(column) < tiles)?;
    let half = PI * Crs::new(Projection::Mercator).radius;
    let tile = DVec2::new(2.0, -2.0) * half / f64::from(tiles);
    let corner = DVec2::new(-half, half) + tile * UVec2::new(column, row).as_dvec2();
    Some(Placing { corner, step: tile / size.as_dvec2(), source: "the tile in its name" })
}
