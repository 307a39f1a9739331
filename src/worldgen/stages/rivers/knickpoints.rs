//! Chooses where a river falls.
//!
//! A fall takes all the descent of the stretch below it, which then runs level in a gorge. A tall
//! fall is worth more than two of half its height, and digging costs, so falls come at the heads of
//! steep stretches. Dynamic programming from the mouth up finds the best set that do not overlap,
//! in time proportional to the river's points times those of the longest gorge.

use glam::{FloatExt, Vec2};

use super::{Gorges, Reaches, RiverPoint, WATERFALL};
use crate::worldgen::{GridLayout, RandomStream, ramp, stages::lakes::Shore};

/// The most that rapids descend in a metre.
pub const STEEPEST_RAPIDS: f32 = 0.45;
/// Metres downstream in which each side of a plunge pool closes in by one, on average.
pub const POOL_TAPER: f32 = 1.9;
/// The shortest level run before a lip, in m.
const APPROACH: f32 = 3.0;
/// Metres of that run in which each side of the river spreads by one.
const SPREADING_RUN: f32 = 3.0;
/// The most that each side spreads at a lip, in m.
const MOST_SPREAD: f32 = 6.0;
/// Rock kept between a plunge pool and any other liquid, in m.
const CLEARANCE: f32 = 5.0;
/// A fall of this share of `rivers.fall_height` is worth no more than gentle rapids.
const LEAST_SHARE: f32 = 0.2;
/// What a square metre of a gorge's long section costs on a river of half width 1 m.
const DIGGING_COST: f32 = 0.035;
/// The longest gorge, in half widths of its river.
const LONGEST_GORGE: f32 = 130.0;
/// Round a fall, a river may be this much longer than the straight line.
const MOST_WINDING: f32 = 1.2;
/// What it costs to leave a metre of descent to rapids as steep as 45°.
const RAPIDS_COST: f32 = 4.0;

/// The place of a fall on its river, as indices of points.
#[derive(Clone, Copy)]
pub struct Knickpoint {
    /// The river runs level at `top` from here to the lip.
    pub approach: usize,
    /// The centre of the plunge pool.
    pub foot: usize,
    /// The river runs level at `bottom` from the pool to here.
    pub end: usize,
    /// The level at the lip, in m.
    pub top: i32,
    /// The level of the pool, in m.
    pub bottom: i32,
    /// How far each side of the river spreads at the lip, in m.
    pub spread: f32,
    /// The plunge pool's radius, in m.
    pub radius: f32,
}

/// One river, and what its falls must keep clear of.
pub struct KnickpointSearch<'a> {
    pub points: &'a [RiverPoint],
    /// The lowest that a lip may be at each point, in m.
    pub least_tops: &'a [i32],
    /// The lowest that a plunge pool may be at each point, in m.
    pub least_bottoms: &'a [i32],
    /// The river's index among those of `reaches`.
    pub river: usize,
    pub reaches: &'a Reaches,
    pub standing: &'a Shore,
    pub layout: &'a GridLayout,
    /// The height of the tallest fall, in m.
    pub fall_height: f32,
    pub stream: RandomStream,
}

impl KnickpointSearch<'_> {
    /// The best falls, from the source down.
    pub fn choose(&self) -> Vec<Knickpoint> {
        let count = self.points.len();
        let mut along = vec![0.0; count];
        for index in 1..count {
            along[index] = along[index - 1] + self.apart(index - 1, index);
        }
        // From each point down: the worth of the best falls, and the first of them.
        let mut best: Vec<(f32, Option<Knickpoint>)> = vec![(0.0, None); count];
        for approach in (1..count - 1).rev() {
            let step = (self.points[approach].level - self.points[approach + 1].level) as f32;
            let slope = step / (along[approach + 1] - along[approach]).max(1.0);
            let (below, next) = best[approach + 1];
            let as_rapids = below - RAPIDS_COST * step * slope * slope;
            let fall = self.best_from(approach, &along, &best);
            best[approach] = match fall {
                Some((worth, fall)) if worth > as_rapids && self.has_room(&fall) => {
                    (worth, Some(fall))
                }
                _ => (as_rapids, next),
            };
        }
        std::iter::successors(best[1].1, |fall| best[fall.end].1).collect()
    }

    fn apart(&self, a: usize, b: usize) -> f32 {
        self.points[a].at.distance(self.points[b].at)
    }

    /// The first point below `from` that is `distance` metres away from it.
    fn first_beyond(&self, from: usize, distance: f32) -> Option<usize> {
        (from + 1..self.points.len()).find(|&index| self.apart(from, index) >= distance)
    }

    /// Brooks fall less far than rivers, and no two stretches have quite the same limit.
    fn tallest_at(&self, point: &RiverPoint) -> f32 {
        let size = 0.65.lerp(1.0, ramp(1.5, 4.0, point.half_width));
        let rock = 1.0 - 0.35 * ramp(-0.3, 0.5, self.stream.perlin(point.at / 170.0));
        (self.fall_height * size * rock).max(WATERFALL as f32)
    }

    /// The best fall whose approach starts at a point, with its worth and that of those below it.
    fn best_from(
        &self,
        approach: usize,
        along: &[f32],
        best_below: &[(f32, Option<Knickpoint>)],
    ) -> Option<(f32, Knickpoint)> {
        let (points, half_width) = (self.points, self.points[approach].half_width);
        let tallest = self.tallest_at(&points[approach]);
        // A river fans out over the hard rock of a lip; a brook stays a ribbon.
        let spread = (0.9 * (half_width - 1.0)).min(MOST_SPREAD);
        let radius = 1.3 * (half_width + spread) + 2.5 + 0.15 * tallest;
        let foot = self.first_beyond(approach, radius + APPROACH + SPREADING_RUN * spread)?;
        let tail = self.first_beyond(foot, (radius - half_width) * POOL_TAPER)?;
        if along[tail] - along[approach] > MOST_WINDING * self.apart(approach, tail) {
            return None;
        }
        // The land's level just past the lip, so that the lip never stands proud of it.
        let past_lip = (approach..=foot).find(|&index| self.apart(index, foot) < radius)?;
        let top = points[past_lip].level.max(self.least_tops[approach]);
        if top > points[past_lip].level && !Gorges::fit(self.layout) {
            return None;
        }
        let least = LEAST_SHARE * self.fall_height;
        let worth_of = |drop: f32| drop * drop.sqrt();

        let (mut best, mut dug): (Option<(f32, Knickpoint)>, f32) = (None, 0.0);
        for end in foot + 1..points.len() {
            let (step, length) =
                (points[end - 1].level - points[end].level, along[end] - along[foot]);
            dug += step as f32 * length;
            let (worth_below, next) = best_below[end];
            // The pool must be low enough for rapids to lead from it to the next lip.
            let bottom = next.map_or(points[end].level, |next| {
                let rapids = STEEPEST_RAPIDS * (along[next.approach] - along[end]);
                points[end].level.min(next.top + rapids as i32)
            });
            let drop = (top - bottom) as f32;
            let is_too_far = end > tail && (drop > tallest || length > LONGEST_GORGE * half_width);
            if is_too_far || drop > self.fall_height || bottom < self.least_bottoms[foot] {
                break;
            }
            if end >= tail && drop >= WATERFALL as f32 {
                let cost = worth_of(least) + DIGGING_COST * dug / half_width;
                let worth = worth_of(drop) - cost + worth_below;
                if best.is_none_or(|(most, _)| worth > most) {
                    best = Some((
                        worth,
                        Knickpoint { approach, foot, end, top, bottom, spread, radius },
                    ));
                }
            }
        }
        best
    }

    /// Whether the fall is inside the world, and would tap no other river and no higher lake.
    fn has_room(&self, fall: &Knickpoint) -> bool {
        let (approach, centre) = (self.points[fall.approach], self.points[fall.foot].at);
        let is_alone = |at: Vec2, reach: f32| {
            let mut near = self.reaches.near(at - reach, at + reach);
            near.all(|other| other.river == self.river || other.distance_from_edge(at) > reach)
        };
        let reach = fall.radius + CLEARANCE;
        let lake = self.standing.distance.bilinear(self.layout.on_grid(centre));
        let lake_level = self.standing.level[self.layout.cell_at(centre)];
        let run = (approach.at.distance(centre) - fall.radius) / 2.0;
        let halfway = approach.at.move_towards(centre, run);
        self.layout.beyond_edge(centre) < -reach
            && (lake > reach || (lake > 0.0 && lake_level <= fall.bottom))
            && is_alone(centre, reach)
            && is_alone(halfway, run.max(approach.half_width + fall.spread + CLEARANCE))
    }
}
