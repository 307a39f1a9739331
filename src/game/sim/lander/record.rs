//! The record of a flight, which the debrief plots and a rewind goes back through.

use bevy::prelude::*;

use super::components::{Instruments, LanderControls, Pilot, Wreck};
use crate::{
    flight::{
        Difficulty, Limits, Mode, Motion, Situation, Upgrades,
        forecast::must_burn,
        outlook::{HOT, USELESS_TILT},
        touchdown::TouchdownJudge,
    },
    game::sim::tick::TickSystems,
    jobs::{Job, Track},
    raid::suit::blow_factor,
};

/// The time between the samples of a descent.
const SAMPLE_SECONDS: f32 = 0.25;
/// A rewind goes back at least this far before the failure.
pub const REWIND_SECONDS: f32 = 10.0;
/// It goes on back until there is fuel to come down at this many m/s, and then to hover so long.
const SPARE_SINK: f32 = 8.0;
const SPARE_SECONDS: f32 = 25.0;
/// Nor does it stop at a moment that is less than this many seconds from the ground.
const TIME_TO_REACT: f32 = 4.0;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, keep_records.in_set(TickSystems::Record));
}

/// The record of one flight, and the limits that it is held to.
#[derive(Component, Clone, Deref)]
pub struct FlightRecord {
    #[deref]
    pub(super) judge: TouchdownJudge,
    /// Whether its ending has been reported, and it has not moved since.
    pub(super) is_at_rest: bool,
    /// Whether it is at rest after a safe landing, and how it touched down for the latest.
    pub has_landed: bool,
    pub last_landing: Option<Motion>,
    pub job: Job,
    pub difficulty: Difficulty,
    pub departure: Situation,
    pub seconds: f32,
    pub descent: Vec<Sample>,
    /// What a ghost of it would fly.
    pub track: Track,
    pub had_autopilot: bool,
    pub was_rewound: bool,
    /// The time at which it flew on after a verdict, if it has.
    pub hopped_at: Option<f32>,
}

/// A lander at one moment of its flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub seconds: f32,
    pub situation: Situation,
    /// The mode that it was flown in, or the default under the autopilot.
    pub mode: Mode,
}

impl FlightRecord {
    pub(in crate::game::sim) fn new(
        job: Job,
        difficulty: Difficulty,
        departure: Situation,
    ) -> Self {
        Self {
            judge: TouchdownJudge::new(departure.tank.upgrades.limits(difficulty.limits())),
            is_at_rest: false,
            has_landed: false,
            last_landing: None,
            job,
            difficulty,
            departure,
            seconds: 0.0,
            descent: Vec::new(),
            track: Track::default(),
            had_autopilot: false,
            was_rewound: false,
            hopped_at: None,
        }
    }

    pub fn upgrades(&self) -> Upgrades {
        self.departure.tank.upgrades
    }

    /// What its landings are held to.
    pub fn limits(&self) -> Limits {
        self.upgrades().limits(self.difficulty.limits())
    }

    /// What the harm from bolts and blasts is multiplied by.
    pub fn blow_factor(&self) -> f32 {
        blow_factor(self.difficulty, self.upgrades())
    }

    /// Flies on after a verdict. A landing starts afresh from `now`, and any other job goes on.
    pub(in crate::game::sim) fn hop(&mut self, now: Situation) {
        if self.job == Job::Land {
            *self = Self::new(self.job, self.difficulty, now);
        }
        (self.judge, self.hopped_at) = (TouchdownJudge::new(self.limits()), Some(self.seconds));
    }

    /// The record as it stood a while before a failure at `seconds`, and the lander then. That is
    /// the latest moment from which the craft could well be saved.
    pub(in crate::game::sim) fn rewound(&self, seconds: f32) -> Option<(Self, Sample)> {
        let will_do = |sample: &Sample| {
            let now = &sample.situation;
            sample.seconds <= seconds - REWIND_SECONDS
                && now.hover_seconds() > SPARE_SECONDS + now.clearance / SPARE_SINK
                && now.clearance > -TIME_TO_REACT * now.motion.velocity.y
                && !must_burn(now, self.limits())
                && now.motion.tilt() < USELESS_TILT
                && now.damage.heat < HOT
        };
        let index = self.descent.iter().rposition(will_do).unwrap_or(0);
        let sample = *self.descent.get(index)?;
        Some((self.resumed(index, sample.seconds), sample))
    }

    /// The record for flying on from `seconds`, with this many of its samples.
    pub(in crate::game::sim) fn resumed(&self, samples: usize, seconds: f32) -> Self {
        Self {
            seconds,
            descent: self.descent[..samples].to_vec(),
            was_rewound: true,
            had_autopilot: self.had_autopilot,
            hopped_at: self.hopped_at.map(|at| at.min(seconds)),
            ..Self::new(self.job, self.difficulty, self.departure)
        }
    }
}

fn keep_records(
    mut landers: Query<(&mut FlightRecord, &Instruments, &LanderControls, &Pilot), Without<Wreck>>,
    time: Res<Time>,
) {
    for (mut record, &Instruments(situation), controls, pilot) in &mut landers {
        let mode = if *pilot == Pilot::External { controls.mode } else { Mode::default() };
        let seconds = record.seconds;
        let is_due =
            record.descent.last().is_none_or(|last| seconds >= last.seconds + SAMPLE_SECONDS);
        if is_due && !situation.is_down {
            record.descent.push(Sample { seconds, situation, mode });
        }
        record.track.record(seconds, &situation.motion);
        record.seconds += time.delta_secs();
    }
}
