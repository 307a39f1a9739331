//! Writes TIFFs in the layouts that the `tiff` crate's encoder does not.

use std::{collections::BTreeMap, io::Write};

use super::*;

/// A little-endian TIFF of 32-bit floats.
#[derive(Clone)]
pub struct TiffFile {
    pub bands: Vec<Grid<f32>>,
    /// Each tag's type, count and bytes.
    tags: BTreeMap<u16, (u16, usize, Vec<u8>)>,
    tile: Option<u32>,
    compression: u32,
    pub is_planar: bool,
    pub predicts: bool,
    /// True where there is data.
    pub mask: Option<Grid<bool>>,
}

impl TiffFile {
    pub fn of(heights: &Grid<f32>) -> Self {
        let (bands, tags) = (vec![heights.clone()], BTreeMap::new());
        Self {
            bands,
            tags,
            tile: None,
            compression: 1,
            is_planar: false,
            predicts: false,
            mask: None,
        }
    }

    pub fn tiled(self, side: u32) -> Self {
        Self { tile: Some(side), ..self }
    }

    pub fn compressed(self, compression: u32) -> Self {
        Self { compression, ..self }
    }

    pub fn numbers(mut self, tag: u16, values: &[u32]) -> Self {
        self.tags.insert(
            tag,
            (4, values.len(), values.iter().flat_map(|it| it.to_le_bytes()).collect()),
        );
        self
    }

    pub fn shorts(mut self, tag: u16, values: &[u16]) -> Self {
        self.tags.insert(
            tag,
            (3, values.len(), values.iter().flat_map(|it| it.to_le_bytes()).collect()),
        );
        self
    }

    pub fn doubles(mut self, tag: u16, values: &[f64]) -> Self {
        self.tags.insert(
            tag,
            (12, values.len(), values.iter().flat_map(|it| it.to_le_bytes()).collect()),
        );
        self
    }

    pub fn text(mut self, tag: u16, text: &str) -> Self {
        self.tags.insert(tag, (2, text.len() + 1, format!("{text}\0").into_bytes()));
        self
    }

    /// With its top edge at `top`.
    pub fn placed(self, step: f64, top: f64) -> Self {
        self.doubles(33_550, &[step, step, 0.0]).doubles(33_922, &[0.0, 0.0, 0.0, 5.0, top, 0.0])
    }

    pub fn keys(self, codes: &[(u16, u16)]) -> Self {
        self.keys_and_numbers(codes, &[])
    }

    pub fn keys_and_numbers(self, codes: &[(u16, u16)], numbers: &[(u16, f64)]) -> Self {
        let mut keys = vec![[1, 1, 0, (codes.len() + numbers.len()) as u16]];
        keys.extend(codes.iter().map(|&(key, code)| [key, 0, 1, code]));
        keys.extend((0..).zip(numbers).map(|(index, &(key, _))| [key, 34_736, 1, index]));
        let numbers: Vec<_> = numbers.iter().map(|it| it.1).chain([0.0; 2]).collect();
        self.shorts(34_735, keys.as_flattened()).doubles(34_736, &numbers)
    }

    /// A chunk that is all NaN is left out, as in a sparse file.
    pub fn bytes(&self) -> Vec<u8> {
        let (size, count) = (self.bands[0].size(), self.bands.len());
        let chunk = self.tile.map_or(size.with_y(7), UVec2::splat).as_ivec2();
        let (mut file, mut starts, mut lengths) = (b"II*\0....".to_vec(), Vec::new(), Vec::new());
        for bands in self.bands.chunks(if self.is_planar { 1 } else { count }) {
            for corner in crate::worldgen::span(IVec2::ZERO, (size.as_ivec2() - 1) / chunk) {
                let row = |y| -> Vec<f32> {
                    let places = (0..chunk.x).map(|x| corner * chunk + IVec2::new(x, y));
                    places.flat_map(|at| bands.iter().map(move |band| band.clamped(at))).collect()
                };
                let rows: Vec<_> = (0..chunk.y).map(row).collect();
                let plain: Vec<_> =
                    rows.iter().flat_map(|row| self.row_bytes(row, bands.len())).collect();
                let is_empty = rows.iter().flatten().all(|sample| sample.is_nan());
                let packed = if is_empty { Vec::new() } else { self.compress(&plain) };
                starts.push(file.len() as u32);
                lengths.push(packed.len() as u32);
                file.extend(packed);
            }
        }
        let mut next = 0;
        if let Some(mask) = &self.mask {
            let bits = mask
                .cells
                .chunks(8)
                .map(|it| it.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit)));
            let tags = [
                (254, 4),
                (256, size.x),
                (257, size.y),
                (262, 4),
                (273, file.len() as u32),
                (279, size.element_product() / 8),
            ];
            file.extend(bits);
            next = Self::of(&self.bands[0]).write_directory(&tags, &mut file, 0);
        }
        let lists = if self.tile.is_some() { [324, 325] } else { [273, 279] };
        let mut tags = vec![
            (256, size.x),
            (257, size.y),
            (258, 32),
            (259, self.compression),
            (262, 1),
            (277, count as u32),
        ];
        tags.extend([
            (284, 1 + u32::from(self.is_planar)),
            (317, if self.predicts { 3 } else { 1 }),
            (339, 3),
        ]);
        tags.extend(self.tile.map_or(vec![(278, 7)], |side| vec![(322, side), (323, side)]));
        let whole = self.clone().numbers(lists[0], &starts).numbers(lists[1], &lengths);
        let first = whole.write_directory(&tags, &mut file, next);
        file[4..8].copy_from_slice(&first.to_le_bytes());
        file
    }

    fn row_bytes(&self, row: &[f32], bands: usize) -> Vec<u8> {
        if !self.predicts {
            return row.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        }
        let bytes: Vec<_> =
            (0..4).flat_map(|byte| row.iter().map(move |it| it.to_be_bytes()[byte])).collect();
        let before = std::iter::repeat_n(&0, bands).chain(&bytes);
        bytes.iter().zip(before).map(|(byte, before)| byte.wrapping_sub(*before)).collect()
    }

    fn compress(&self, plain: &[u8]) -> Vec<u8> {
        match self.compression {
            5 => weezl::encode::Encoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8)
                .encode(plain)
                .unwrap(),
            8 => {
                let mut encoder =
                    flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
                encoder.write_all(plain).unwrap();
                encoder.finish().unwrap()
            }
            32_773 => (plain.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(128)))
                .flat_map(|run| [1_u8.wrapping_sub(run.len() as u8), run[0]])
                .collect(),
            50_000 => ruzstd::encoding::compress_to_vec(
                plain,
                ruzstd::encoding::CompressionLevel::Fastest,
            ),
            _ => plain.to_vec(),
        }
    }

    /// Returns where it starts.
    fn write_directory(self, more: &[(u16, u32)], file: &mut Vec<u8>, next: u32) -> u32 {
        let tags = more.iter().fold(self, |all, &(tag, value)| all.numbers(tag, &[value])).tags;
        let mut entries = (tags.len() as u16).to_le_bytes().to_vec();
        for (tag, (kind, count, mut bytes)) in tags {
            if bytes.len() > 4 {
                let start = file.len() as u32;
                file.append(&mut bytes);
                bytes.extend(start.to_le_bytes());
            }
            bytes.resize(4, 0);
            entries.extend(
                [
                    &tag.to_le_bytes()[..],
                    &kind.to_le_bytes(),
                    &(count as u32).to_le_bytes(),
                    &bytes,
                ]
                .concat(),
            );
        }
        let start = file.len() as u32;
        file.extend(entries.into_iter().chain(next.to_le_bytes()));
        start
    }
}
