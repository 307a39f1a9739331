//! Turns a river's staircase of cells into a winding curve. Its two ends stay where they are.

use std::{
    f32::consts::TAU,
    ops::{Add, Mul},
};

use glam::Vec2;

use super::{DrainedLand, RiverPoint};
use crate::worldgen::{GridLayout, RandomStream, ramp};

/// Points on either side of a confluence among which the two curves may first touch.
const CONFLUENCE: usize = 40;
/// Points at a tributary's end that are bent to meet the other river.
const BENT: usize = 12;
/// The most points in a loop that is cut off.
const LONGEST_LOOP: usize = 40;

/// A moving average, applied twice, whose window closes toward the ends.
pub fn average<T>(mut values: Vec<T>, radius: impl Fn(usize) -> usize) -> Vec<T>
where
    T: Copy + Add<Output = T> + Mul<f32, Output = T>,
{
    for _ in 0..2 {
        let mean = |index: usize| {
            let radius = radius(index).min(index).min(values.len() - 1 - index);
            let (first, rest) =
                (values[index - radius], &values[index - radius + 1..][..2 * radius]);
            rest.iter().fold(first, |sum, &value| sum + value) * (1.0 / (2 * radius + 1) as f32)
        };
        values = (0..values.len()).map(mean).collect();
    }
    values
}

/// Wide rivers cannot turn tightly, so they are smoothed more.
pub fn smooth(points: &mut [RiverPoint], pitch: f32) {
    let widths = average(points.iter().map(|point| point.half_width).collect(), |_| 4);
    let radius = |index: usize| 1 + ((6.0 + 1.4 * widths[index]) / pitch) as usize;
    let places = average(points.iter().map(|point| point.at).collect(), radius);
    for (point, (at, &half_width)) in points.iter_mut().zip(places.into_iter().zip(&widths)) {
        (point.at, point.half_width) = (at, half_width);
    }
}

/// Swings the river from side to side, about once in ten widths, as far as its valley allows.
pub fn meander(points: &mut [RiverPoint], land: DrainedLand<'_>, stream: RandomStream) {
    let last = points.len() - 1;
    let (mut phase, mut travelled) = (0.0, 0.0);
    let swing = |index: usize| {
        let point = &points[index];
        let wavelength = (45.0 + 17.0 * point.half_width).max(8.0 * land.pitch());
        let step = point.at.distance(points[index.saturating_sub(1)].at);
        travelled += step / wavelength;
        let [pace, size] = [0.5, 7.5].map(|lane| stream.perlin(Vec2::new(travelled * 0.8, lane)));
        phase += TAU * step / wavelength * (1.0 + 0.7 * pace);
        let along = points[(index + 4).min(last)].at - points[index.saturating_sub(4)].at;
        let from_end = index.min(last - index) as f32 * land.pitch();
        let freedom =
            ramp(0.0, 0.5 * wavelength, from_end) * (0.3 + 0.7 * ramp(0.3, 0.03, point.slope));
        let reach = land.planet.rivers.meander * 0.17 * wavelength * (1.0 + 0.7 * size) * freedom;
        let swing = along.normalize_or_zero().perp() * reach * phase.sin();
        let filled = |at: Vec2| land.drainage.filled.bilinear(land.layout.on_grid(at));
        let climb = (filled(point.at + swing) - filled(point.at)).abs();
        swing / (1.0 + climb / (5.0 + point.half_width))
    };
    let swings = average((0..=last).map(swing).collect(), |_| 1);
    points.iter_mut().zip(swings).for_each(|(point, swing)| point.at += swing);
}

/// Straightens each bend that doubles back into its own channel, as a swing on the inside of a
/// turn can. The currents of its two sides would cancel, and leave a dead end.
pub fn cut_off_loops(points: &mut [RiverPoint]) {
    for start in 0..points.len() {
        let RiverPoint { at: from, half_width, .. } = points[start];
        let (mut along, mut neck) = (0.0, start);
        for end in start + 1..points.len().min(start + LONGEST_LOOP) {
            along += points[end].at.distance(points[end - 1].at);
            let across = points[end].at.distance(from);
            if across < 2.0 * half_width + 3.0 && along > 1.5 * across + 0.5 {
                neck = end;
            }
        }
        for index in start + 1..neck {
            let share = (index - start) as f32 / (neck - start) as f32;
            points[index].at = from.lerp(points[neck].at, share);
        }
    }
}

/// Ends a tributary on a point of `main`, where it first touches it, and no lower than that point. Both have
/// `parts` points for each cell.
pub fn join(points: &mut Vec<RiverPoint>, main: &[RiverPoint], confluence: usize, parts: usize) {
    let (last, bent, nearby) = (points.len() - 1, BENT.max(2 * parts), CONFLUENCE.max(3 * parts));
    // `main` may itself have been cut short by this function.
    let confluence = confluence.min(main.len() - 1);
    let shift = main[confluence].at - points[last].at;
    for (from_end, point) in points.iter_mut().rev().take(bent).enumerate() {
        point.at += shift * ramp(bent as f32, 0.0, from_end as f32);
    }
    let near = &main[confluence.saturating_sub(nearby)..main.len().min(confluence + nearby)];
    let touch = |index: usize| {
        let gap = |other: &RiverPoint| other.at.distance(points[index].at) - other.half_width;
        let closest = near.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        (gap(closest) < points[index].half_width).then_some((index + 1, closest))
    };
    let first_touch = (last.saturating_sub(nearby)..last).find_map(touch);
    let (end, meeting) = first_touch.unwrap_or((last, &main[confluence]));
    points.truncate(end + 1);
    points[end].at = meeting.at;
    points.iter_mut().for_each(|point| point.level = point.level.max(meeting.level));
    points[end].level = meeting.level;
}

pub fn run_off_edge(points: &mut Vec<RiverPoint>, layout: &GridLayout) {
    let mouth = points[points.len() - 1];
    let toward_edge = mouth.at / layout.size.as_vec2();
    let axis = if toward_edge.x.abs() > toward_edge.y.abs() { Vec2::X } else { Vec2::Y };
    let at = mouth.at + axis * toward_edge.signum() * (layout.cell + mouth.half_width);
    points.push(RiverPoint { at, ..mouth });
}

#[test]
fn a_hairpin_is_cut_off_and_an_open_bend_is_kept() {
    let farthest_north = |gap: f32| {
        let point = |step: u8| {
            let turn = f32::from(step) / 24.0 * TAU / 2.0;
            let at = Vec2::new(-0.5 * gap * turn.cos(), 30.0 * turn.sin());
            RiverPoint { at, half_width: 6.0, ..RiverPoint::default() }
        };
        let mut points: Vec<_> = (0..=24).map(point).collect();
        cut_off_loops(&mut points);
        points.iter().map(|point| point.at.y).fold(0.0, f32::max)
    };
    assert!(farthest_north(8.0) < 0.1 && farthest_north(60.0) > 29.9);
}
