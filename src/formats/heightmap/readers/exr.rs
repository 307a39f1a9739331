//! OpenEXR, a block at a time: the first layer, at its full size.

use std::path::Path;

use exr::{
    block::{UncompressedBlock, reader::ChunksReader},
    meta::attribute::{ChannelList, SampleType},
    prelude::{Error, f16},
};
use glam::UVec2;

use super::Source;
use crate::formats::heightmap::{
    Fallible, HeightSamples, Options, metadata::Metadata, pixels::PixelReader,
};

pub fn read(file: Source, path: &Path, options: &Options) -> Fallible<HeightSamples> {
    let damaged = |error: Error| format!("it is cut short or is no OpenEXR file ({error})");
    let reader = exr::block::read(file, false).map_err(damaged)?;
    let header = reader.headers().first().ok_or("it has no layer")?.clone();
    let find =
        |name: &str| header.channels.list.iter().position(|it| it.name.eq_case_insensitive(name));
    let colors: Option<Vec<_>> = ["R", "G", "B"].into_iter().map(find).collect();
    let only = (header.channels.list.len() == 1).then_some(0);
    let grey = ["Y", "R", "Z"].into_iter().find_map(find).or(only).map(|index| vec![index]);
    let mut used = colors.or(grey).ok_or("it has several channels, and none is Y, R or Z")?;
    let alpha = find("A").map(|_| used.len());
    let pixels = PixelReader { is_rgb: used.len() == 3, alpha, white: 1.0, encoding: None };
    used.extend(find("A"));
    let size = UVec2::new(header.layer_size.0.try_into()?, header.layer_size.1.try_into()?);
    let mut samples = HeightSamples::new(path, size, Metadata::default(), options)?;

    let rows = samples.rows();
    let blocks = reader.filter_chunks(false, |_, tile, block| {
        let top = block.pixel_position.1 as u32;
        let is_wanted = top < rows.end && top + block.pixel_size.1 as u32 > rows.start;
        block.layer == 0 && tile.is_largest_resolution_level() && is_wanted
    });
    for block in blocks.map_err(damaged)?.sequential_decompressor(false) {
        let block = block.map_err(damaged)?;
        let planes = planes(&block, &header.channels).map_err(damaged)?;
        let (min, size) = (block.index.pixel_position, block.index.pixel_size);
        for index in 0..size.area() {
            let at = UVec2::new((min.0 + index % size.0) as u32, (min.1 + index / size.0) as u32);
            let channel =
                |channel: usize| planes[used[channel]].get(index).copied().unwrap_or(f64::NAN);
            if samples.wants(at) {
                samples.add(at, pixels.height(channel)?);
            }
        }
    }
    Ok(samples)
}

/// Each channel's samples in the block, row by row.
fn planes(block: &UncompressedBlock, channels: &ChannelList) -> Result<Vec<Vec<f64>>, Error> {
    let mut planes = vec![Vec::new(); channels.list.len()];
    for line in block.lines(channels) {
        let samples: Result<Vec<f64>, _> = match channels.list[line.location.channel].sample_type {
            SampleType::F16 => line.read_samples::<f16>().map(|it| it.map(f64::from)).collect(),
            SampleType::F32 => line.read_samples::<f32>().map(|it| it.map(f64::from)).collect(),
            SampleType::U32 => line.read_samples::<u32>().map(|it| it.map(f64::from)).collect(),
        };
        planes[line.location.channel].extend(samples?);
    }
    Ok(planes)
}
