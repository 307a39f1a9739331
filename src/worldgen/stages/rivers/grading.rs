//! Grades the rivers: gathers each steep stretch into tall falls, and the rest into 1 m rapids.
//!
//! A river is only ever lowered, as if its falls had worn their way upstream, so it never leaves
//! the land that it drains. Lakes keep their levels. Each river is graded after the one that it
//! joins, and so comes down into that one's gorge by a fall of its own.

use glam::FloatExt;

use super::{
    DrainedLand, Gorges, Reaches, River, RiverPoint,
    knickpoints::{Knickpoint, KnickpointSearch, POOL_TAPER, STEEPEST_RAPIDS},
};
use crate::worldgen::{RandomStream, ramp, stages::lakes::Shore};

/// Cliffs are worn back to this slope before falls are chosen, so that a tall one makes several.
const STEEPEST_CLIFF: f32 = 0.9;
/// A river this near to a lake, in m, is not lowered under it at all.
const LAKESIDE: f32 = 3.0;
/// No gorge is dug under a lake this near, in m.
const GORGE_FROM_LAKE: f32 = 14.0;
/// The most that a river is lowered where it gets no gorge, in m.
const DEEPEST_SLOT: f32 = 16.0;

/// The rivers with their falls, and the gorges that they need.
pub fn grade(
    land: DrainedLand<'_>,
    natural: &[River],
    standing: &Shore,
    stream: RandomStream,
) -> (Vec<River>, Gorges) {
    let reaches = Reaches::new(natural, land.layout);
    let fall_height = land.planet.rivers.fall_height;
    let mut gorges = Gorges::new(land.layout);
    let mut graded: Vec<River> = Vec::new();
    for (index, river) in natural.iter().enumerate() {
        let mut points = river.points.clone();
        let mouth = points[points.len() - 1];
        let base_level = river.joins.map_or(mouth.level, |main| level_near(&graded[main], &mouth));
        let least_within = |margin| least_levels(land, &river.points, standing, margin, base_level);

        let least = least_within(LAKESIDE);
        sink_into_gorges(&mut points, &least, |point| gorges.level_at(point.at, land));
        if river.joins.is_some() {
            // The last reach lies in the other river.
            let ends = points.iter_mut().zip(&least).rev().take(2);
            ends.for_each(|(point, &least)| point.level = least);
        }
        wear_back(&mut points, &least, |_, run| STEEPEST_CLIFF * run);
        let search = KnickpointSearch {
            points: &points,
            least_tops: &least,
            least_bottoms: &least_within(GORGE_FROM_LAKE),
            river: index,
            reaches: &reaches,
            standing,
            layout: land.layout,
            fall_height,
            stream,
        };
        let falls = search.choose();
        falls.iter().for_each(|fall| level_off(&mut points, fall));
        wear_back(&mut points, &least, |index, run| {
            match falls.iter().find(|fall| (fall.approach..fall.end).contains(&index)) {
                Some(fall) if index + 1 == fall.foot => fall_height.floor(),
                Some(_) => 0.0,
                None => STEEPEST_RAPIDS * run,
            }
        });
        for (point, natural) in points.iter_mut().zip(&river.points) {
            point.incision = (natural.level - point.level) as f32;
        }
        let points = with_lips_and_rapids(&points, &falls);
        gorges.dig(&points, land, stream);
        graded.push(River { points, ..*river });
    }
    (graded, gorges)
}

/// The level of `river` at its nearest point to `mouth`, in m.
fn level_near(river: &River, mouth: &RiverPoint) -> i32 {
    let away = |point: &RiverPoint| point.at.distance_squared(mouth.at);
    let nearest = river.points.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
    nearest.map_or(mouth.level, |point| point.level.min(mouth.level))
}

/// How low each point may go: to `base_level`, or that of any lake within `margin` metres of the
/// river farther down. With no gorges it also stays near the land, and runs as steeply as that does.
fn least_levels(
    land: DrainedLand<'_>,
    points: &[RiverPoint],
    standing: &Shore,
    margin: f32,
    base_level: i32,
) -> Vec<i32> {
    let mut levels = vec![base_level; points.len()];
    let mut least = base_level;
    for (point, level) in points.iter().zip(&mut levels).rev() {
        let cell = land.layout.cell_at(point.at);
        if standing.distance[cell] < point.half_width + margin + 0.5 * land.layout.cell {
            least = least.max(standing.level[cell].min(point.level));
        }
        let slot = point.level - land.planet.rivers.fall_height.min(DEEPEST_SLOT) as i32;
        *level = if Gorges::fit(land.layout) { least } else { least.max(slot) };
    }
    levels
}

/// Brings a river down to the floor of any gorge that it enters, instead of crossing on a ridge.
fn sink_into_gorges(points: &mut [RiverPoint], least: &[i32], floor: impl Fn(&RiverPoint) -> i32) {
    let mut level = i32::MAX;
    for (point, &least) in points.iter_mut().zip(least) {
        level = level.min(point.level).min(floor(point)).max(least);
        point.level = level;
    }
}

/// Lowers the river from its mouth up, until it drops from each point by no more than `most_drop`
/// of that point's index and of the distance to the next.
fn wear_back(points: &mut [RiverPoint], least: &[i32], most_drop: impl Fn(usize, f32) -> f32) {
    // Unrounded, so that fractions of a metre add up.
    let mut level = points[points.len() - 1].level as f32;
    for index in (0..points.len() - 1).rev() {
        level += most_drop(index, points[index].at.distance(points[index + 1].at));
        level = level.min(points[index].level as f32 + 0.5).max(least[index] as f32);
        points[index].level = level.floor() as i32;
    }
}

/// Levels the river above a fall and below it, and widens it into the plunge pool.
fn level_off(points: &mut [RiverPoint], fall: &Knickpoint) {
    let (centre, widest) = (points[fall.foot].at, fall.radius - points[fall.foot].half_width);
    points[fall.approach..fall.foot].iter_mut().for_each(|point| point.level = fall.top);
    points[fall.end].level = points[fall.end].level.min(fall.bottom);
    for point in &mut points[fall.foot..fall.end] {
        point.level = fall.bottom;
        point.spread = widest * ramp(POOL_TAPER * widest, 0.0, point.at.distance(centre));
    }
}

/// Runs each fall's approach straight to its lip, and splits every other drop into steps of 1 m.
fn with_lips_and_rapids(points: &[RiverPoint], falls: &[Knickpoint]) -> Vec<RiverPoint> {
    let mut course = Vec::with_capacity(points.len());
    let mut start = 0;
    for fall in falls {
        push_rapids(&mut course, &points[start..=fall.approach]);
        let (approach, centre) = (points[fall.approach], points[fall.foot].at);
        // Far enough into the pool's disc for both banks to reach its rim.
        let short = (fall.radius.powi(2) - (approach.half_width + fall.spread).powi(2)).sqrt();
        let at = centre.move_towards(approach.at, short);
        course.push(RiverPoint { at, spread: fall.spread, ..approach });
        start = fall.foot;
    }
    push_rapids(&mut course, &points[start..]);
    course
}

fn push_rapids(course: &mut Vec<RiverPoint>, points: &[RiverPoint]) {
    for pair in points.windows(2) {
        let (from, to) = (pair[0], pair[1]);
        let steps = (from.level - to.level).max(1);
        course.extend((0..steps).map(|step| {
            let share = step as f32 / steps as f32;
            RiverPoint {
                at: from.at.lerp(to.at, share),
                level: from.level - step,
                incision: from.incision.lerp(to.incision, share),
                ..from
            }
        }));
    }
    course.extend(points.last());
}
