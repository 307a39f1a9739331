//! Writes frames as a GIF that loops with no jump: the last of them fade into the first.

use std::{borrow::Cow, path::Path};

use color_quant::NeuQuant;

use super::atomic_write::{WriteError, write_atomically};
use crate::worldgen::Grid;

/// Viewers slow a GIF down if it is any faster than this.
pub const MOST_FPS: f32 = 50.0;
/// The frames are held in memory, so they may have this many pixels in all.
pub const MOST_PIXELS: u64 = 300_000_000;
/// The palette is learned from about this many pixels.
const PALETTE_SAMPLES: usize = 400_000;
/// Ordered dithering stays still from frame to frame, where error diffusion would crawl.
const BAYER: [[i16; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// A frame's pixels, in sRGB.
pub type Frame = Grid<[u8; 3]>;

/// How many frames must be filmed for a loop of this length.
pub fn frames_to_film(loop_frames: usize) -> usize {
    loop_frames + loop_frames / 4
}

/// `filmed` holds [`frames_to_film`] frames of one size.
pub fn write(
    path: &Path,
    mut filmed: Vec<Frame>,
    length: usize,
    fps: f32,
) -> Result<(), WriteError> {
    close_loop(&mut filmed, length);
    let palette = learn_palette(&filmed);
    // The nearest entry for each colour of five bits a channel.
    let nearest: Vec<u8> = (0..1_u32 << 15)
        .map(|bits| [10, 5, 0].map(|shift| (bits >> shift << 3) as u8 | 4))
        .map(|[red, green, blue]| palette.index_of(&[red, green, blue, 255]) as u8)
        .collect();
    write_atomically(path, |sink| {
        let (width, height) = (filmed[0].width.try_into()?, filmed[0].height.try_into()?);
        let mut encoder = gif::Encoder::new(sink, width, height, &palette.color_map_rgb())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // Delays are whole hundredths of a second, so they take turns to be rounded up.
        let start = |index: usize| (100.0 * index as f32 / fps).round() as u32;
        for (index, frame) in filmed.iter().enumerate() {
            let delay = (start(index + 1) - start(index)) as u16;
            let buffer = Cow::Owned(dithered(frame, &nearest));
            encoder.write_frame(&gif::Frame {
                width,
                height,
                delay,
                buffer,
                ..Default::default()
            })?;
        }
        Ok(encoder.into_inner().map(drop)?)
    })
}

/// Lays the frames that come after the loop over its first, fading out.
fn close_loop(frames: &mut Vec<Frame>, length: usize) {
    let extra = frames.split_off(length);
    for (index, (frame, later)) in frames.iter_mut().zip(&extra).enumerate() {
        let share = (index + 1) as f32 / (extra.len() + 1) as f32;
        let pairs = frame.cells.as_flattened_mut().iter_mut().zip(later.cells.as_flattened());
        for (own, &later) in pairs {
            *own = (f32::from(*own) * share + f32::from(later) * (1.0 - share)).round() as u8;
        }
    }
}

/// One palette for all frames, so that still land does not flicker.
fn learn_palette(frames: &[Frame]) -> NeuQuant {
    let pixels = frames.len() * frames[0].cells.len();
    let all = frames.iter().flat_map(|frame| &frame.cells);
    let samples = all.step_by((pixels / PALETTE_SAMPLES) | 1).cycle().take(PALETTE_SAMPLES);
    let rgba: Vec<u8> = samples.flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
    NeuQuant::new(1, 256, &rgba)
}

fn dithered(frame: &Frame, nearest: &[u8]) -> Vec<u8> {
    let index = |(at, pixel): (usize, &[u8; 3])| {
        let nudge = BAYER[at / frame.width % 4][at % frame.width % 4] * 3 / 4 - 5;
        let [red, green, blue] =
            pixel.map(|channel| (i16::from(channel) + nudge).clamp(0, 255) as usize >> 3);
        nearest[red << 10 | green << 5 | blue]
    };
    frame.cells.iter().enumerate().map(index).collect()
}

#[test]
fn a_steady_brightening_loops_for_ever_in_the_right_time_and_with_no_great_step() {
    let grey = |step: usize| Grid::filled(glam::UVec2::splat(8), [5 * step as u8; 3]);
    let (folder, length) = (tempfile::tempdir().unwrap(), 36);
    let path = folder.path().join("loop.gif");
    write(&path, (0..frames_to_film(length)).map(grey).collect(), length, 30.0).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(std::fs::File::open(path).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum::<u16>()), (length, 120));
    let mean = |index: usize| {
        frames[index % length]
            .buffer
            .iter()
            .step_by(4)
            .map(|&red| f32::from(red) / 64.0)
            .sum::<f32>()
    };
    // With no fade, the step from the last frame to the first would be 175.
    assert!((0..length).all(|index| (mean(index + 1) - mean(index)).abs() < 20.0));
    assert!((mean(20) - 100.0).abs() < 3.0);
}
