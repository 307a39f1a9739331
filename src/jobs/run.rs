//! The job `run`: passing gates, the autopilot's racing line, and what a run is worth.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::{Course, GATE_RADIUS, Gate, Track, clock};
use crate::{
    flight::{
        Controls, Limits, Motion, Situation,
        assisted::{self, yaw_toward},
        craft::facing,
        score::{ScoreCard, ScorePart, softness},
    },
    worldgen::ramp,
};

/// What a missed gate adds to the time, in s.
pub const PENALTY_SECONDS: f32 = 4.0;
/// The craft's centre may be this far outside the ring, in m, since part of it is then inside.
const GRACE: f32 = 2.0;
/// Going by a gate within this distance misses it, in m. Any farther off, it is still to be flown.
const MISS_RANGE: f32 = 110.0;
/// Flying through a gate this many further on misses those before it.
const MOST_SKIPPED: usize = 3;
/// Pads this low in a gate get all the points for height, and this high get none; in m.
const HEIGHTS: [f32; 2] = [8.0, 28.0];
/// The ceiling is this far over the centre of the higher of two gates, in m.
const CEILING: f32 = 3.0;
/// The autopilot's share of a full sprint on the straight, and in the sharpest bend.
const RACING_PACE: [f32; 2] = [0.74, 0.4];
/// It aims at the point on its line that is this many seconds ahead, and at least this many metres.
const LEAD_SECONDS: f32 = 1.5;
const LEAST_LEAD: f32 = 14.0;

/// How the craft went by a gate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    pub gate: usize,
    pub is_missed: bool,
    /// The time on the clock, penalties aside.
    pub seconds: f32,
}

/// How far a run has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Race {
    /// The gate to fly through next. Past the last, only the landing is left.
    pub next: usize,
    pub missed: usize,
    pub latest: Option<Passage>,
    /// The sum of the pads' heights in the gates that were flown through, in m.
    heights: f32,
}

impl Race {
    /// Follows a move of the craft that ends at `seconds`, and returns any gate that it went by.
    pub fn advance(
        &mut self,
        course: &Course,
        from: Vec3,
        to: Vec3,
        seconds: f32,
    ) -> Option<Passage> {
        let ahead = course.gates.iter().enumerate().skip(self.next).take(1 + MOST_SKIPPED);
        let mut crossed = ahead.filter_map(|(index, gate)| {
            let at = gate.crossing(from, to)?;
            let is_missed = at.distance(gate.centre) > GATE_RADIUS + GRACE;
            let counts =
                !is_missed || (index == self.next && at.distance(gate.centre) < MISS_RANGE);
            counts.then_some((Passage { gate: index, is_missed, seconds }, gate.height_of(at)))
        });
        let (passage, height) = crossed.next()?;
        self.missed += passage.gate - self.next + usize::from(passage.is_missed);
        self.heights += if passage.is_missed { 0.0 } else { height.clamp(HEIGHTS[0], HEIGHTS[1]) };
        (self.next, self.latest) = (passage.gate + 1, Some(passage));
        self.latest
    }

    /// The height that Assisted keeps the pads under. Left to itself it would climb early for the
    /// bank behind a bend, and so fly over the gate. Far off the course, there is none.
    pub fn ceiling(&self, course: &Course, position: Vec3) -> Option<f32> {
        let next = course.gates.get(self.next)?.centre;
        let last =
            self.next.checked_sub(1).map_or(course.start.position, |it| course.gates[it].centre);
        let is_on_course = position.distance(next) < last.distance(next) + MISS_RANGE;
        is_on_course.then_some(next.y.max(last.y) + CEILING)
    }

    pub fn is_past_last_gate(&self, course: &Course) -> bool {
        self.next == course.gates.len()
    }

    pub fn has_missed_too_many(&self, course: &Course) -> bool {
        2 * self.missed > course.gates.len()
    }

    /// The time to show, `seconds` into the flight: it stops at the last gate, and has penalties.
    pub fn seconds(&self, course: &Course, seconds: f32) -> f32 {
        let last = self.latest.filter(|_| self.is_past_last_gate(course));
        last.map_or(seconds, |passage| passage.seconds) + PENALTY_SECONDS * self.missed as f32
    }

    /// How far it was ahead of another flight at the latest gate, in s, with the penalties of both.
    pub fn lead_over(&self, course: &Course, other: &Track) -> Option<f32> {
        let latest = self.latest?;
        let was_missed = |gate: &&Gate| {
            let nearest = other.seconds_nearest(gate.centre).and_then(|at| other.pose_at(at));
            nearest.is_none_or(|(at, _)| at.distance(gate.centre) > GATE_RADIUS + GRACE)
        };
        let misses = course.gates[..self.next].iter().filter(was_missed).count() as f32;
        let lead = other.seconds_nearest(course.gates[latest.gate].centre)? - latest.seconds;
        Some(lead + PENALTY_SECONDS * (misses - self.missed as f32))
    }

    /// The points for a run that has ended with this `contact`.
    pub fn card(
        &self,
        course: &Course,
        now: &Situation,
        contact: &Motion,
        limits: Limits,
    ) -> ScoreCard {
        let (seconds, flown) = (self.seconds(course, 0.0), (self.next - self.missed) as f32);
        let (height, fastest) = (self.heights / flown, course.length() / assisted::pace(1.0, now));
        let misses = match self.missed {
            0 => "no gate missed".into(),
            missed => format!("{missed} missed, at {PENALTY_SECONDS} s each"),
        };
        ScoreCard::new([
            ScorePart {
                name: "TIME",
                best: 650,
                share: 1.1 * fastest / seconds,
                detail: format!("{}, {misses}", clock(seconds)),
                advice: "Sprint on the straights, and turn before a gate to line up the next.",
            },
            ScorePart {
                name: "HEIGHT",
                best: 250,
                share: (HEIGHTS[1] - height) / (HEIGHTS[1] - HEIGHTS[0]) * flown / self.next as f32,
                detail: format!("{height:.0} m up in the gates"),
                advice: "Keep to the middle of the channel, and come down between the gates.",
            },
            softness(100, contact, limits),
        ])
    }

    /// Assisted's controls for the racing line, until the last gate is passed.
    pub fn steer(&self, course: &Course, now: &Situation) -> Option<Controls> {
        let (gate, here) = (course.gates.get(self.next)?, now.motion.position);
        let before = self.next.checked_sub(1).map(|index| course.gates[index].centre);
        let inward =
            (gate.centre - before.unwrap_or(course.start.position)).xz().normalize_or_zero();
        let after = course.gates.get(self.next + 1).map(|after| after.centre - gate.centre);
        let outward = after.map_or(inward, |after| after.xz().normalize_or_zero());

        let (to_go, lead) = (
            (gate.centre - here).xz().dot(inward),
            (LEAD_SECONDS * now.motion.horizontal_speed()).max(LEAST_LEAD),
        );
        let beyond = lead - to_go.max(0.0);
        let aim = gate.centre.xz() + beyond * if beyond > 0.0 { outward } else { inward };
        let is_bend_near = ramp(2.5 * lead, lead, to_go);
        let bend = ramp(0.15, 0.9, inward.angle_to(outward).abs()) * is_bend_near;
        // A craft that is too high or too low for the gate slows down, to have time.
        let steepness = ((here.y - gate.centre.y).abs() - 0.5 * GATE_RADIUS) / to_go.max(1.0);
        let caution = bend.max(ramp(0.1, 0.45, steepness));
        let climb = 0.15 * (gate.centre.y - 4.0 - here.y);
        Some(Controls {
            stick: Vec2::Y * RACING_PACE[0].lerp(RACING_PACE[1], caution),
            facing: facing(aim - here.xz()),
            yaw: yaw_toward(&now.motion, aim.extend(here.y).xzy()),
            climb: climb.clamp(-1.0, 1.0),
            sprint: 1.0,
            ..Controls::default()
        })
    }
}
