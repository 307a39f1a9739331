//! TIFF heightmaps, read a strip or a tile at a time, with their GeoTIFF scale if they have one.

use std::{fs::File, io::BufReader, path::Path};

use glam::{UVec2, Vec2};
use tiff::{
    ColorType, TiffError,
    decoder::{DecodingResult, Limits},
    tags::Tag,
};

use super::{Fallible, HeightSamples, Rect, SampleScale, metres_of, samples::grey};

/// A decoder that reads from a file.
type TiffDecoder = tiff::decoder::Decoder<BufReader<File>>;

/// GeoTIFF keys.
const MODEL_TYPE: u16 = 1024;
const LINEAR_UNITS: u16 = 3076;
const VERTICAL_UNITS: u16 = 4099;
const GEOGRAPHIC: u16 = 2;

fn explain(error: TiffError) -> String {
    match error {
        TiffError::UnsupportedError(error) => format!("this kind of TIFF cannot be read ({error})"),
        error => format!("it is cut short or is no TIFF ({error})"),
    }
}

pub fn read(path: &Path, crop: Option<Rect>) -> Fallible<(HeightSamples, SampleScale)> {
    let mut decoder = TiffDecoder::new(BufReader::new(File::open(path)?)).map_err(explain)?;
    let mut samples = HeightSamples::new(decoder.dimensions()?.into(), crop)?;
    // One strip may hold the whole file. No codec here gains more than LZW's 2,600 to one.
    let mut limits = Limits::default();
    limits.intermediate_buffer_size = path.metadata()?.len().try_into()?;
    limits.decoding_buffer_size = limits.intermediate_buffer_size.saturating_mul(4096).min(1 << 31);
    decoder = decoder.with_limits(limits);
    let is_planar = decoder.find_tag_unsigned(Tag::PlanarConfiguration)? == Some(2_u16);
    let (channels, bits) =
        match decoder.colortype().map_err(explain)? {
            ColorType::Gray(bits @ 8..) => (1, bits),
            ColorType::GrayA(bits @ 8..)
            | ColorType::Multiband { bit_depth: bits @ 8.., num_samples: 2 }
                if !is_planar =>
            {
                (2, bits)
            }
            ColorType::RGB(bits @ 8..) if !is_planar => (3, bits),
            ColorType::RGBA(bits @ 8..) if !is_planar => (4, bits),
            other => return Err(format!(
                "it is a colour picture or has several bands ({other:?}), and heights must be grey"
            )
            .into()),
        };
    if !bits.is_power_of_two()
        || decoder.find_tag_unsigned(Tag::Orientation)?.is_some_and(|turn: u16| turn != 1)
    {
        return Err(
            "its samples must have 8, 16, 32 or 64 bits, and its first row be at the top".into()
        );
    }
    let no_data = decoder
        .get_tag_ascii_string(Tag::GdalNodata)
        .ok()
        .and_then(|text| text.trim().parse::<f32>().ok());
    // Many files leave their marker undeclared: the least of its type.
    let has_data =
        |sample: &f32| sample.abs() < 1e30 && *sample != -32_768.0 && Some(*sample) != no_data;
    let chunk = UVec2::from(decoder.chunk_dimensions()).clamp(UVec2::ONE, samples.whole);
    let counts = (samples.whole + chunk - 1) / chunk;
    for index in 0..counts.element_product() {
        let min = UVec2::new(index % counts.x, index / counts.x) * chunk;
        if samples.wants(min, chunk) {
            let (block, width) =
                (decoder.read_chunk(index).map_err(explain)?, chunk.x.min(samples.whole.x - min.x));
            let mut count = 0;
            each_pixel(&block, channels, |sample| {
                samples
                    .add(min + UVec2::new(count % width, count / width), sample.filter(has_data));
                count += 1;
            })?;
        }
    }
    let sample_scale = sample_scale(&mut decoder, &samples)?;
    Ok((samples, SampleScale { is_eight_bit: bits == 8, ..sample_scale }))
}

fn each_pixel(
    block: &DecodingResult,
    channels: usize,
    mut take: impl FnMut(Option<f32>),
) -> Fallible<()> {
    macro_rules! each {
        ($samples:expr, $convert:expr) => {
            $samples
                .chunks(channels)
                .try_for_each(|pixel| grey(pixel).map(|sample| take(sample.map($convert))))
        };
    }
    match block {
        DecodingResult::U8(samples) => each!(samples, f32::from),
        DecodingResult::U16(samples) => each!(samples, f32::from),
        DecodingResult::U32(samples) => each!(samples, |sample| sample as f32),
        DecodingResult::U64(samples) => each!(samples, |sample| sample as f32),
        DecodingResult::I8(samples) => each!(samples, f32::from),
        DecodingResult::I16(samples) => each!(samples, f32::from),
        DecodingResult::I32(samples) => each!(samples, |sample| sample as f32),
        DecodingResult::I64(samples) => each!(samples, |sample| sample as f32),
        DecodingResult::F16(samples) => each!(samples, f32::from),
        DecodingResult::F32(samples) => each!(samples, f32::from),
        DecodingResult::F64(samples) => each!(samples, |sample| sample as f32),
    }
}

fn sample_scale(decoder: &mut TiffDecoder, samples: &HeightSamples) -> Fallible<SampleScale> {
    let keys = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let key = |wanted| {
        keys.as_chunks()
            .0
            .iter()
            .skip(1)
            .find_map(|&[key, place, _, value]| (key == wanted && place == 0).then_some(value))
    };
    let metres = |unit| match key(unit) {
        Some(9002) => Ok(0.3048),
        Some(9003) => Ok(1200.0 / 3937.0),
        None | Some(9001) => Ok(1.0),
        Some(other) => {
            Err(format!("its unit of length, number {other}, is neither metres nor feet"))
        }
    };
    let [scale, tie, matrix] =
        [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag]
            .map(|tag| decoder.get_tag_f64_vec(tag).unwrap_or_default());
    // A sample's step to the east and to the south, and where the top row lies.
    let placing = match (&scale[..], &tie[..], &matrix[..]) {
        (&[east, south, ..], &[_, row, _, _, y, ..], _) => Some((east, south, y + row * south)),
        (&[east, south, ..], ..) => Some((east, south, f64::NAN)),
        (.., &[east, 0.0, _, _, 0.0, north, _, y, ..]) => Some((east, -north, y)),
        (.., &[_, ..]) => return Err("it is turned against north; warp it to be north up".into()),
        _ => None,
    };
    let cell = match placing {
        Some((east, south, _)) if east < 0.0 || south < 0.0 => {
            return Err("it is mirrored; warp it to be north up".into());
        }
        Some((east, south, top)) if key(MODEL_TYPE) == Some(GEOGRAPHIC) => {
            let middle = f64::from(samples.crop.min.y + samples.crop.size.y / 2);
            Some(metres_of(Vec2::new(east as f32, south as f32), (top - middle * south) as f32))
        }
        Some((east, south, _)) => {
            Some(Vec2::new(east as f32, south as f32) * metres(LINEAR_UNITS)? as f32)
        }
        None => None,
    };
    Ok(SampleScale { cell, metres: Some((metres(VERTICAL_UNITS)?, 0.0)), is_eight_bit: false })
}
