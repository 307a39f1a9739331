//! Lays the course of a run along the best reach of river or, where there is none, a dry valley.
//!
//! Every stretch of the right length is rated on the grid, for width, bends and an even fall. The
//! best few are then checked against the voxels, and their gates raised over whatever is in the way.

use std::f32::consts::FRAC_PI_2;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{
    Job, Spot,
    spots::{is_within_reach, landing_ground, likely_places},
};
use crate::{
    flight::{
        Motion,
        craft::{REACH, STANCE, facing},
    },
    raid::roaming::WalkQuery,
    worldgen::{World, ramp, span},
};

/// A gate is a ring of this radius, whose centre is this high over the ground; in m.
pub const GATE_RADIUS: f32 = 17.0;
const GATE_HEIGHT: f32 = 13.0;
/// The distance between gates, in m.
const GATE_SPACING: f32 = 95.0;
/// The numbers of gates that are tried, in turn.
const GATE_COUNTS: [usize; 2] = [12, 7];
/// The flight starts this many spacings before the first gate, at this speed in m/s.
const LEAD_IN: usize = 2;
const STARTING_SPEED: f32 = 15.0;
/// Its centre is then this high over the line of the gates' feet, in m.
const STARTING_HEIGHT: f32 = 24.0;
/// The sharpest bend at a gate, in radians.
const SHARPEST_BEND: f32 = 0.95;
/// A course may fall or rise by this much between gates at no cost to its rating, in m.
const EASY_STEP: f32 = 8.0;
/// Gates are raised until none is more than this much below its neighbour, in m.
const STEEPEST_STEP: f32 = 15.0;
/// It keeps at least the first distance from the world's edge, and is best at the second; in m.
const EDGE_BERTH: [f32; 2] = [70.0, 420.0];
/// Only this far from the camp is searched, in m, which bounds the time in a large world.
const SEARCH_RADIUS: f32 = 3000.0;
/// How many stretches are checked against the voxels.
const SHORTLIST: usize = 6;
/// Things may stand this high over the line between two gates' feet, in m.
const CLUTTER: f32 = 11.0;
/// A valley is followed from points this far apart, in m. It must lie, on average, the second
/// figure below the land at the third distance to each side.
const VALLEY_SEEDS: f32 = 260.0;
const LEAST_DEPTH: f32 = 1.0;
const VALLEY_HALF_WIDTH: f32 = 45.0;
/// The landing is looked for within this distance of where the craft stops, in m.
const FINISH_RADIUS: f32 = 380.0;

/// One upright ring to fly through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    pub centre: Vec3,
    /// The level unit vector that leads through it.
    pub way: Vec3,
}

impl Gate {
    /// What its marker calls it.
    pub const NAME: &str = "gate";

    pub fn spot(&self) -> Spot {
        Spot { name: Self::NAME, position: self.centre }
    }

    /// How high the pads of a craft at `position` are over the gate's foot, in m.
    pub fn height_of(&self, position: Vec3) -> f32 {
        position.y - STANCE - (self.centre.y - GATE_HEIGHT)
    }

    /// Where a move from one point to another goes through the gate's plane, if it does so forward.
    pub fn crossing(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        let [before, after] = [from, to].map(|point| (point - self.centre).dot(self.way));
        (before < 0.0 && after >= 0.0).then(|| from.lerp(to, before / (before - after)))
    }
}

/// All of one run, from where the craft is handed over to where it lands.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub start: Motion,
    pub gates: Vec<Gate>,
    pub finish: Spot,
}

/// A point on the floor of a river or a valley.
#[derive(Clone, Copy)]
struct Station {
    floor: Vec3,
    /// The river's half width, or the valley's depth; in m.
    room: f32,
}

impl Course {
    pub(super) fn find(walking: WalkQuery<'_>) -> Option<Self> {
        [rivers, valleys].into_iter().find_map(|lines_of| {
            let lines = lines_of(walking.world);
            GATE_COUNTS.into_iter().find_map(|gates| Self::best_along(walking, &lines, gates))
        })
    }

    /// From the start to the last gate, in m.
    pub fn length(&self) -> f32 {
        let between = self.gates.windows(2).map(|pair| pair[0].centre.distance(pair[1].centre));
        self.start.position.distance(self.gates[0].centre) + between.sum::<f32>()
    }

    fn best_along(walking: WalkQuery<'_>, lines: &[Vec<Station>], gates: usize) -> Option<Self> {
        let world = walking.world;
        let stretches = lines.iter().flat_map(|line| line.windows(LEAD_IN + gates));
        let mut rated: Vec<_> = stretches.filter_map(|it| Some((rate(world, it)?, it))).collect();
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Stretches of one line overlap, and would all fail for one reason.
        let mut shortlist: Vec<(f32, Vec<Vec3>)> = Vec::new();
        for (rating, stretch) in rated {
            let middle = stretch[stretch.len() / 2].floor.xz();
            let is_new = |(_, feet): &(f32, Vec<Vec3>)| {
                feet[feet.len() / 2].xz().distance(middle) > 3.0 * GATE_SPACING
            };
            if shortlist.len() < SHORTLIST && shortlist.iter().all(is_new) {
                let feet = raised_feet(walking, stretch);
                let lifts =
                    feet.iter().zip(stretch).map(|(foot, station)| foot.y - station.floor.y);
                shortlist.push((rating - lifts.sum::<f32>() / gates as f32, feet));
            }
        }
        shortlist.sort_by(|a, b| b.0.total_cmp(&a.0));
        shortlist.iter().find_map(|(_, feet)| Self::through(walking, feet))
    }

    /// The course with its start over the first of `feet`, if it can be flown and has a finish.
    fn through(walking: WalkQuery<'_>, feet: &[Vec3]) -> Option<Self> {
        let world = walking.world;
        let level_way = |from: Vec3, to: Vec3| (to - from).with_y(0.0).normalize_or(Vec3::X);
        let gate = |index: usize| {
            let before = feet[if index == LEAD_IN { 0 } else { index - 1 }];
            let onward = feet.get(index + 1).map_or(Vec3::ZERO, |&it| level_way(feet[index], it));
            let way = (level_way(before, feet[index]) + onward).normalize_or(Vec3::X);
            Gate { centre: feet[index] + Vec3::Y * GATE_HEIGHT, way }
        };
        let gates: Vec<_> = (LEAD_IN..feet.len()).map(gate).collect();
        let (heading, last) = (level_way(feet[0], feet[LEAD_IN]), gates.last()?);
        // With the controls let go, the craft drifts this far before it stops.
        let around = span(IVec2::splat(-3), IVec2::splat(3)).map(|step| 4.0 * step.as_vec2());
        let places = around
            .flat_map(|aside| [0.0, 25.0].map(|ahead| (feet[0] + heading * ahead).xz() + aside));
        let mut column_at = walking.ground.column_reader();
        let over_land = places
            .map(|at| column_at(at.floor().as_ivec2()).skyline() as f32 - CLUTTER)
            .fold(f32::MIN, f32::max);
        let start = Motion {
            position: feet[0].with_y(feet[0].y.max(over_land) + STARTING_HEIGHT),
            rotation: facing(heading.xz()),
            velocity: heading * STARTING_SPEED,
            spin: Vec3::ZERO,
        };
        let stop = last.centre + last.way * 1.3 * GATE_SPACING;
        let mut places = likely_places(world, stop.xz(), 0.0..FINISH_RADIUS).into_iter();
        let position = places.find_map(|at| landing_ground(walking, at))?;
        let finish = Spot { name: "finish", position };
        let stops = [finish.as_site(world)];
        is_within_reach(world, Job::Run, start, &stops, 0.0).then_some(Self {
            start,
            gates,
            finish,
        })
    }
}

/// Each river near the camp, on through those that it joins, at a station every spacing.
fn rivers(world: &World) -> Vec<Vec<Station>> {
    let camp = world.sites[0].centre();
    let line_from = |source: usize| {
        let (mut line, mut next, mut junction) = (Vec::<Station>::new(), Some(source), None);
        while let Some(river) = next.map(|index| &world.rivers[index]) {
            let gap =
                |index: &usize| junction.map_or(0.0, |at| river.points[*index].at.distance(at));
            let first = (0..river.points.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)));
            for point in &river.points[first.unwrap_or_default()..] {
                if line.last().is_none_or(|last| last.floor.xz().distance(point.at) >= GATE_SPACING)
                {
                    let floor = point.at.extend(point.level as f32).xzy();
                    line.push(Station { floor, room: point.half_width });
                }
            }
            (next, junction) = (river.joins, river.points.last().map(|point| point.at));
        }
        line
    };
    let is_near = |&index: &usize| world.rivers[index].points[0].at.distance(camp) < SEARCH_RADIUS;
    (0..world.rivers.len()).filter(is_near).map(line_from).collect()
}

/// Lines that keep to the lowest ground ahead, from points all round the camp.
fn valleys(world: &World) -> Vec<Vec<Station>> {
    let line_from = |mut at: Vec2, mut way: Vec2| {
        let station = |_| {
            let toil = |way: &Vec2| -> f32 {
                let along = [0.25, 0.5, 0.75, 1.0].map(|share| at + *way * share * GATE_SPACING);
                along.into_iter().map(|at| world.rough_height(at)).sum()
            };
            let turns =
                (-3..=3_i8).map(|turn| way.rotate(Vec2::from_angle(0.17 * f32::from(turn))));
            way = turns.min_by(|a, b| toil(a).total_cmp(&toil(b))).unwrap_or(way);
            at += way * GATE_SPACING;
            let side = |sign: f32| world.rough_height(at + sign * VALLEY_HALF_WIDTH * way.perp());
            let floor = at.extend(world.rough_height(at)).xzy();
            Station { floor, room: side(-1.0).midpoint(side(1.0)) - floor.y }
        };
        (0..LEAD_IN + GATE_COUNTS[0] + 2).map(station).collect()
    };
    let reach = IVec2::splat((0.5 * SEARCH_RADIUS / VALLEY_SEEDS) as i32);
    let seeds = span(-reach, reach).map(|at| world.sites[0].centre() + at.as_vec2() * VALLEY_SEEDS);
    let ways = [0.0, 1.0, 2.0, 3.0].map(|turn| Vec2::from_angle(turn * FRAC_PI_2));
    seeds.flat_map(|at| ways.map(|way| line_from(at, way))).collect()
}

/// How good a course this would make, in about metres of room; `None` if it would make none.
fn rate(world: &World, stretch: &[Station]) -> Option<f32> {
    let inside =
        stretch.iter().map(|it| -world.layout.beyond_edge(it.floor.xz())).reduce(f32::min)?;
    let (stations, count) = (&stretch[LEAD_IN..], (stretch.len() - LEAD_IN) as f32);
    let room = stations.iter().map(|station| station.room.min(16.0)).sum::<f32>() / count;
    let mut rating = room - 12.0 * ramp(EDGE_BERTH[1], EDGE_BERTH[0], inside);
    for [before, here, after] in
        stretch[LEAD_IN - 1..].array_windows().map(|it| it.map(|it| it.floor))
    {
        let bend = (here - before).xz().angle_to((after - here).xz()).abs();
        let between = (1..4_u8).map(|step| here.lerp(after, f32::from(step) / 4.0));
        let hump = between.map(|at| world.rough_height(at.xz()) - at.y).fold(0.0, f32::max);
        let step = ((after.y - here.y).abs() - EASY_STEP).max(0.0);
        if bend > SHARPEST_BEND {
            return None;
        }
        // Gentle bends are the fun of it, and sharp ones stop the craft.
        rating += (22.0 * bend.min(0.9 - bend) - 0.6 * hump - 1.2 * step) / count;
    }
    (inside > EDGE_BERTH[0] && room > LEAST_DEPTH).then_some(rating)
}

/// The foot of each gate, raised until the craft fits along the straight way between them.
fn raised_feet(walking: WalkQuery<'_>, stretch: &[Station]) -> Vec<Vec3> {
    let mut column_at = walking.ground.column_reader();
    let mut feet: Vec<_> = stretch.iter().map(|station| station.floor).collect();
    // The lead-in is flown straight.
    feet[1] = feet[0].midpoint(feet[LEAD_IN]);
    for index in 0..feet.len() - 1 {
        let (from, to) = (feet[index], feet[index + 1]);
        let aside = (to - from).xz().normalize_or_zero().perp() * REACH;
        let mut excess = 0.0_f32;
        for along in (0..=24_u8).map(|step| from.lerp(to, f32::from(step) / 24.0)) {
            for at in [-aside, Vec2::ZERO, aside].map(|aside| along.xz() + aside) {
                let top = column_at(at.floor().as_ivec2()).skyline() as f32;
                excess = excess.max(top - along.y - CLUTTER);
            }
        }
        feet[index].y += excess;
        feet[index + 1].y += excess;
    }
    let onward = (1..feet.len()).map(|index| (index, index - 1));
    for (index, neighbour) in onward.clone().chain(onward.rev().map(|(a, b)| (b, a))) {
        feet[index].y = feet[index].y.max(feet[neighbour].y - STEEPEST_STEP);
    }
    feet
}
