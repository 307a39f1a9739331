//! The pixels of one image in a TIFF, as its tags lay them out (TIFF 6.0, and Adobe's technical note 3).
//!
//! The `tiff` crate reads the tags. Its own decoder takes no masks, and holds a whole strip in memory,
//! which may be the whole file.

use std::{
    io::{Read, Seek, SeekFrom},
    ops::Range,
};

use glam::UVec2;
use tiff::{decoder::IfdDecoder, tags::Tag};

use super::rows::{Compression, for_each_row};
use crate::formats::heightmap::{Fallible, readers::Source};

/// The most bytes in a row of a strip or a tile.
const LONGEST_ROW: u64 = 1 << 25;
/// Values of `SampleFormat` and `Predictor`.
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;
const DIFFERENCES: u16 = 2;
const FLOAT_DIFFERENCES: u16 = 3;

/// A sound TIFF of a kind that is not read.
#[derive(Debug, thiserror::Error)]
#[error("{0} cannot be read")]
pub struct Unsupported(String);

/// What the channels of a pixel are.
#[derive(PartialEq)]
pub enum Photometric {
    WhiteIsZero,
    BlackIsZero,
    Rgb,
}

/// One image. It is cut into *chunks*, which are strips or tiles.
pub struct Image {
    pub size: UVec2,
    pub photometric: Photometric,
    /// The band that the file calls alpha.
    pub alpha: Option<usize>,
    /// Whether each band has a plane of chunks to itself.
    pub is_planar: bool,
    /// How many bands a chunk holds.
    bands: usize,
    bits: usize,
    format: u16,
    predictor: u16,
    compression: Compression,
    chunk: UVec2,
    /// Where each chunk starts in the file, and its length.
    chunks: Vec<(u64, u64)>,
}

impl Image {
    pub fn new(tags: &mut IfdDecoder<'_>) -> Fallible<Self> {
        let mut list = |tag| tags.find_tag_unsigned_vec::<u64>(tag).map(Option::unwrap_or_default);
        let starts = [list(Tag::StripOffsets)?, list(Tag::TileOffsets)?].concat();
        let lengths = [list(Tag::StripByteCounts)?, list(Tag::TileByteCounts)?].concat();
        let extras = list(Tag::ExtraSamples)?;
        let mut number = |tag, usual: u32| -> Fallible<u32> {
            Ok(list(tag)?.first().map_or(Ok(usual), |&first| first.try_into())?)
        };
        let size = UVec2::new(number(Tag::ImageWidth, 0)?, number(Tag::ImageLength, 0)?);
        let strip = number(Tag::RowsPerStrip, size.y)?.min(size.y);
        let chunk = UVec2::new(number(Tag::TileWidth, size.x)?, number(Tag::TileLength, strip)?);
        let (bands, bits) =
            (number(Tag::SamplesPerPixel, 1)? as u16, number(Tag::BitsPerSample, 1)?);
        let is_planar = bands > 1 && number(Tag::PlanarConfiguration, 1)? == 2;
        let (format, code) = (number(Tag::SampleFormat, 1)? as u16, number(Tag::Compression, 1)?);
        let refuse = |what: String| Err(Unsupported(what).into());
        let photometric = match number(Tag::PhotometricInterpretation, 1)? {
            0 => Photometric::WhiteIsZero,
            1 | 4 => Photometric::BlackIsZero,
            2 if bands >= 3 && !is_planar => Photometric::Rgb,
            2 => return refuse("colours in planes of their own".into()),
            _ => return Err("it is a colour picture, and heights must be grey".into()),
        };
        let Some(compression) = Compression::of_code(code) else {
            return refuse(format!("its compression, number {code},"));
        };
        if !matches!((format, bits), (1, 1) | (1 | SIGNED, 8) | (1..=FLOAT, 16 | 32 | 64)) {
            return refuse(format!("its samples, of {bits} bits in format {format},"));
        }
        if number(Tag::Orientation, 1)? != 1 {
            return Err(
                "it is stored turned or mirrored; save it with its first row at the top".into()
            );
        }
        let row_bits = u128::from(chunk.x) * u128::from(bands) * u128::from(bits);
        if row_bits == 0 || chunk.y == 0 || row_bits > 8 * u128::from(LONGEST_ROW) {
            return Err(
                format!("its strips or tiles of {} × {} are not sound", chunk.x, chunk.y).into()
            );
        }
        let first_extra = usize::from(bands).saturating_sub(extras.len()).max(1);
        let alpha = extras.iter().position(|kind| [1, 2].contains(kind)).map(|at| first_extra + at);
        Ok(Self {
            size,
            photometric,
            alpha: alpha.filter(|&band| band < bands.into()),
            is_planar,
            bands: if is_planar { 1 } else { bands.into() },
            bits: bits as usize,
            format,
            predictor: number(Tag::Predictor, 1)? as u16,
            compression,
            chunk,
            chunks: starts.into_iter().zip(lengths).collect(),
        })
    }

    /// The value of a channel at its brightest.
    pub fn white(&self) -> f64 {
        if self.format == FLOAT { 1.0 } else { (u64::MAX >> (64 - self.bits)) as f64 }
    }

    /// The number that the low bits of `word` stand for.
    #[inline]
    pub fn value(&self, word: u64) -> f64 {
        let unused = 64 - self.bits;
        let value = match (self.format, self.bits) {
            (FLOAT, 16) => half::f16::from_bits(word as u16).into(),
            (FLOAT, 32) => f32::from_bits(word as u32).into(),
            (FLOAT, _) => f64::from_bits(word),
            (SIGNED, _) => ((word << unused) as i64 >> unused) as f64,
            _ => word as f64,
        };
        if self.photometric == Photometric::WhiteIsZero { self.white() - value } else { value }
    }

    /// Hands each pixel in the wanted columns and rows to `take`, as a word for each band of the plane.
    /// A sparse file leaves out the chunks that have no data, and so does this.
    pub fn read_plane(
        &self,
        plane: usize,
        file: &mut Source,
        [columns, rows]: [Range<u32>; 2],
        mut take: impl FnMut(UVec2, &[u64]) -> Fallible<()>,
    ) -> Fallible<()> {
        let mut signature = [0];
        file.rewind().and_then(|()| file.read_exact(&mut signature))?;
        let counts = ((self.size - 1) / self.chunk + 1).as_usizevec2();
        let row_bytes = (self.chunk.x as usize * self.bands * self.bits).div_ceil(8);
        let mut words = Vec::new();
        for down in rows.start / self.chunk.y..=(rows.end - 1) / self.chunk.y {
            for across in columns.start / self.chunk.x..=(columns.end - 1) / self.chunk.x {
                let index = (plane * counts.y + down as usize).saturating_mul(counts.x);
                let chunk = self.chunks.get(index.saturating_add(across as usize));
                let &(start, length) = chunk.ok_or("it lists too few strips or tiles")?;
                if length == 0 {
                    continue;
                }
                let min = UVec2::new(across, down) * self.chunk;
                let (mut y, end) = (min.y, rows.end.min(min.y.saturating_add(self.chunk.y)));
                // Rows that are stored as they are can be skipped.
                let mut skipped = 0;
                if self.compression == Compression::None && rows.start > y {
                    (skipped, y) = (u64::from(rows.start - y) * row_bytes as u64, rows.start);
                }
                file.seek(SeekFrom::Start(start.saturating_add(skipped)))?;
                let bytes = file.take(length.saturating_sub(skipped));
                for_each_row(bytes, self.compression, row_bytes, end - y, |row| {
                    if y >= rows.start {
                        self.unpack(row, signature == *b"M", &mut words);
                        let pixels = (min.x..columns.end).zip(words.chunks(self.bands));
                        for (x, pixel) in
                            pixels.take(self.chunk.x as usize).filter(|it| it.0 >= columns.start)
                        {
                            take(UVec2::new(x, y), pixel)?;
                        }
                    }
                    y += 1;
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    /// Turns the bytes of a row into a word for each sample, and undoes the predictor.
    fn unpack(&self, row: &mut [u8], is_big_endian: bool, words: &mut Vec<u64>) {
        let (width, append) = (self.bits / 8, |word: u64, &byte: &u8| word << 8 | u64::from(byte));
        words.clear();
        if self.bits == 1 {
            words.extend(
                row.iter()
                    .flat_map(|&byte| (0..8).rev().map(move |bit| u64::from(byte >> bit & 1))),
            );
        } else if self.predictor == FLOAT_DIFFERENCES {
            // Differences of bytes, with the high bytes of all the samples first.
            (self.bands..row.len())
                .for_each(|at| row[at] = row[at].wrapping_add(row[at - self.bands]));
            let count = row.len() / width;
            words.extend((0..count).map(|at| row[at..].iter().step_by(count).fold(0, append)));
        } else if is_big_endian {
            words.extend(row.chunks(width).map(|bytes| bytes.iter().fold(0, append)));
        } else {
            words.extend(row.chunks(width).map(|bytes| bytes.iter().rev().fold(0, append)));
        }
        if self.predictor == DIFFERENCES {
            for at in self.bands..words.len() {
                words[at] =
                    words[at].wrapping_add(words[at - self.bands]) & u64::MAX >> (64 - self.bits);
            }
        }
    }
}
