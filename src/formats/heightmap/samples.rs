//! Gathers a file's samples as they are decoded. Only the crop is kept, and never more of it than a
//! grid holds, so memory does not grow with the file.

use glam::UVec2;

use super::{Fallible, Rect};
use crate::worldgen::Grid;

const MAX_FILE_SIDE: u32 = 16_384;
const MAX_GRID_SIDE: u32 = 4096;

/// The running mean of a file's samples in each cell of the grid.
pub struct HeightSamples {
    /// The file's size.
    pub whole: UVec2,
    pub crop: Rect,
    /// Samples along a cell's side.
    pub stride: u32,
    pub missing: usize,
    sums: Grid<f32>,
    counts: Grid<u8>,
}

impl HeightSamples {
    pub fn new(whole: UVec2, crop: Option<Rect>) -> Fallible<Self> {
        if whole.max_element() > MAX_FILE_SIDE || whole.min_element() == 0 {
            return Err(format!(
                "it has {} × {} samples; the limit is 1 to {MAX_FILE_SIDE} a side",
                whole.x, whole.y
            )
            .into());
        }
        let crop = Rect::within(crop, whole).map_err(|problem| format!("--crop {problem}"))?;
        let stride = crop.size.max_element().div_ceil(MAX_GRID_SIDE);
        let size = (crop.size + stride - 1) / stride;
        Ok(Self {
            whole,
            crop,
            stride,
            missing: 0,
            sums: Grid::filled(size, 0.0),
            counts: Grid::filled(size, 0),
        })
    }

    /// Whether any of a block of the file is in the crop.
    pub fn wants(&self, min: UVec2, size: UVec2) -> bool {
        min.cmplt(self.crop.min + self.crop.size).all() && (min + size).cmpgt(self.crop.min).all()
    }

    /// `None` has no data.
    #[inline]
    pub fn add(&mut self, at: UVec2, sample: Option<f32>) {
        if self.wants(at, UVec2::ONE) {
            let cell = ((at - self.crop.min) / self.stride).as_ivec2();
            self.missing += usize::from(sample.is_none());
            self.sums[cell] += sample.unwrap_or(0.0);
            self.counts[cell] += u8::from(sample.is_some());
        }
    }

    /// NaN where a cell has no data.
    pub fn into_grid(mut self) -> Grid<f32> {
        self.sums
            .cells
            .iter_mut()
            .zip(self.counts.cells)
            .for_each(|(sum, count)| *sum /= f32::from(count));
        self.sums
    }
}

/// The height in a pixel of grey or RGB, with or without alpha. A clear pixel has no data.
#[inline]
pub fn grey<T: PartialEq + Default + Copy>(pixel: &[T]) -> Fallible<Option<T>> {
    match pixel {
        [_, alpha] | [_, _, _, alpha] if *alpha == T::default() => Ok(None),
        [red, green, blue, ..] if red != green || red != blue => {
            Err("it is a colour picture, and heights must be grey".into())
        }
        _ => Ok(pixel.first().copied()),
    }
}
