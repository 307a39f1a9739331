//! Gathers a file's samples as they are decoded. Only the crop is kept, and never more of it than a
//! grid holds, so memory does not grow with the file.

use std::{ops::Range, path::Path, str::FromStr};

use glam::{BVec2, UVec2};

use super::{
    Fallible, Options, Rect,
    metadata::{Metadata, parse_number},
    sidecars,
};
use crate::worldgen::Grid;

const MAX_CROP_SIDE: u32 = 16_384;
const MAX_GRID_SIDE: u32 = 4096;
/// Many files mark missing samples with one of these, and do not say so.
const USUAL_MARKERS: [f64; 5] = [-9999.0, -32_767.0, -32_768.0, -99_999.0, -2_147_483_648.0];
/// So do the extremes of floats, which are beyond this.
const LARGEST_SAMPLE: f64 = 1e30;
/// Past this, `f32` is too coarse for heights, so they are kept as differences from the first.
const LARGEST_EXACT: f64 = 1e5;

/// The sample that the user says stands for no data, if any does.
#[derive(Clone, Copy)]
pub struct NoData(Option<f64>);

impl FromStr for NoData {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match parse_number(text) {
            None if !text.trim().eq_ignore_ascii_case("none") => Err("expected a number, or none"),
            marker => Ok(Self(marker)),
        }
    }
}

/// The running mean of a file's samples in each cell of the grid.
pub struct HeightSamples {
    pub metadata: Metadata,
    /// The file's size.
    pub whole: UVec2,
    /// The crop, by the file's own columns and rows.
    window: Rect,
    /// Whether those run to the west, and to the north.
    is_reversed: BVec2,
    /// Samples along a cell's side.
    pub stride: u32,
    /// The least and the greatest sample so far.
    pub range: (f64, f64),
    /// What has been taken off every sample.
    pub datum: f64,
    /// Whether [`USUAL_MARKERS`] stand for no data, and the last one met.
    guesses_markers: bool,
    guessed_marker: Option<f64>,
    /// A bit for each sample of the window, set if a mask hides it. It is empty until one does.
    hidden: Vec<u64>,
    sums: Grid<f32>,
    counts: Grid<u8>,
}

impl HeightSamples {
    /// `own` is what the file at `path` says itself.
    pub fn new(path: &Path, whole: UVec2, own: Metadata, options: &Options) -> Fallible<Self> {
        let crop =
            Rect::within(options.crop, whole).map_err(|problem| format!("--crop {problem}"))?;
        if crop.size.max_element() > MAX_CROP_SIDE || crop.size.min_element() == 0 {
            let UVec2 { x, y } = crop.size;
            return Err(format!(
                "it has {x} × {y} samples; the limit is 1 to {MAX_CROP_SIDE} a side, after --crop"
            )
            .into());
        }
        let mut metadata = sidecars::complete(own, path, whole)?;
        metadata.no_data = options.no_data.map_or(metadata.no_data, |given| given.0);
        let step = metadata.placing.map(|placing| placing.step).unwrap_or_default();
        let is_reversed = BVec2::new(step.x < 0.0, step.y > 0.0);
        let min = UVec2::select(is_reversed, whole - crop.size - crop.min, crop.min);
        let stride = crop.size.max_element().div_ceil(MAX_GRID_SIDE);
        let size = (crop.size + stride - 1) / stride;
        Ok(Self {
            metadata,
            whole,
            window: Rect { min, ..crop },
            is_reversed,
            stride,
            range: (f64::INFINITY, f64::NEG_INFINITY),
            datum: 0.0,
            guesses_markers: options.no_data.is_none(),
            guessed_marker: None,
            hidden: Vec::new(),
            sums: Grid::filled(size, 0.0),
            counts: Grid::filled(size, 0),
        })
    }

    /// The columns of the file that are wanted.
    pub fn columns(&self) -> Range<u32> {
        self.window.min.x..self.window.min.x + self.window.size.x
    }

    /// The rows of the file that are wanted.
    pub fn rows(&self) -> Range<u32> {
        self.window.min.y..self.window.min.y + self.window.size.y
    }

    pub fn middle_row(&self) -> f64 {
        f64::from(self.window.min.y) + f64::from(self.window.size.y) / 2.0
    }

    #[inline]
    pub fn wants(&self, at: UVec2) -> bool {
        at.wrapping_sub(self.window.min).cmplt(self.window.size).all()
    }

    /// The word and the bit of `hidden` for a wanted sample.
    #[inline]
    fn bit_of(&self, at: UVec2) -> (usize, u64) {
        let index = (at - self.window.min).dot(UVec2::new(1, self.window.size.x));
        (index as usize / 64, 1 << (index % 64))
    }

    /// Leaves out a wanted sample that is yet to be added.
    pub fn hide(&mut self, at: UVec2) {
        self.hidden.resize(self.window.size.element_product().div_ceil(64) as usize, 0);
        let (word, bit) = self.bit_of(at);
        self.hidden[word] |= bit;
    }

    /// A sample that is NaN, or is never added, has no data.
    #[inline]
    pub fn add(&mut self, at: UVec2, sample: f64) {
        // Markers are often declared with fewer digits than their samples have.
        let is_marker = self.metadata.no_data.is_some_and(|marker| marker as f32 == sample as f32);
        if !self.wants(at) || is_marker || !(-LARGEST_SAMPLE..LARGEST_SAMPLE).contains(&sample) {
            return;
        }
        let (word, bit) = self.bit_of(at);
        if self.hidden.get(word).is_some_and(|word| word & bit != 0) {
            return;
        }
        if sample < 0.0 && self.guesses_markers && USUAL_MARKERS.contains(&sample) {
            self.guessed_marker = Some(sample);
            return;
        }
        if self.range.0 > self.range.1 && sample.abs() > LARGEST_EXACT {
            self.datum = sample.round();
        }
        self.range = (self.range.0.min(sample), self.range.1.max(sample));
        let within = at - self.window.min;
        let within = UVec2::select(self.is_reversed, self.window.size - 1 - within, within);
        let cell = (within / self.stride).as_ivec2();
        self.sums[cell] += (sample - self.datum) as f32;
        self.counts[cell] += 1;
    }

    /// The means, less the datum, with north at the top. A cell with no data is NaN.
    pub fn take_grid(&mut self, notices: &mut Vec<String>) -> Fallible<Grid<f32>> {
        let (mut means, counts) =
            (std::mem::take(&mut self.sums), std::mem::take(&mut self.counts));
        let found: u32 = counts.cells.iter().map(|&count| u32::from(count)).sum();
        let missing = self.window.size.element_product() - found;
        if found == 0 {
            return Err(format!("all {missing} samples have no data").into());
        }
        if missing > 0 {
            notices.push(format!(
                "{missing} samples have no data, and are filled from their surroundings"
            ));
        }
        notices.extend(self.guessed_marker.map(|marker| {
            format!("{marker} is taken to mean no data, though it does not say so; --no-data none keeps it")
        }));
        if let stride @ 2.. = self.stride {
            notices.push(format!(
                "it is too large for the grid, so {stride} × {stride} samples make one cell; \
                 --crop takes a part at full detail"
            ));
        }
        means.cells.iter_mut().zip(counts.cells).for_each(|(sum, count)| *sum /= f32::from(count));
        Ok(means)
    }

    /// How many samples are used, and where that came from.
    pub fn describe(&self) -> String {
        let (size, whole) = (self.window.size, self.whole);
        let source = self.metadata.size_source.as_deref().unwrap_or("its header");
        let crop = if size == whole {
            String::new()
        } else {
            format!("--crop of {} × {}, from ", whole.x, whole.y)
        };
        let turned = if self.is_reversed.any() { ", turned north up" } else { "" };
        format!("{} × {} samples ({crop}{source}{turned})", size.x, size.y)
    }
}
