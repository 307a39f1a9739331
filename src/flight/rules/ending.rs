//! The ways that a job can end, and what the player is told of each.

use std::fmt;

use crate::flight::{Limits, Motion, touchdown::UPRIGHT};

/// How a job ended, in a word.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Landed,
    Crashed,
    Sank,
    Burned,
    Timeout,
    Escaped,
    Stranded,
    Died,
    Rescued,
    Delivered,
    Finished,
    /// The craft is sound, but the job can no longer be done.
    Failed,
}

impl Outcome {
    /// Whether the job was done.
    pub fn is_success(self) -> bool {
        matches!(
            self,
            Self::Landed | Self::Escaped | Self::Rescued | Self::Delivered | Self::Finished
        )
    }

    /// Whether there is no flying on from it. A landing, good or bad, can be followed by another.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Died | Self::Failed) || (self.is_success() && self != Self::Landed)
    }
}

/// Why a job ended. It displays as the reason that the player is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Landed,
    OverLimit(Breach),
    /// It broke up against this, at this speed in m/s.
    Struck(Obstacle, f32),
    TippedOver,
    /// It came to rest at this tilt, in degrees.
    Leaning(f32),
    /// It came to rest with its legs in the air.
    Perched,
    Sank,
    Burned,
    /// It was still flying after this many seconds.
    OutOfTime(f32),
    ShotDown,
    /// It landed with its job still to do, and too little fuel to leave again.
    Stranded,
    /// It reached the jump height with the relic aboard.
    Escaped,
    /// The astronaut died of this.
    Died(Injury),
    /// It landed at a camp with everyone aboard.
    Rescued,
    /// A crate stands on the pad.
    Delivered,
    CrateSmashed,
    CrateBurned,
    /// It landed at the end of a run.
    Finished,
    MissedGates,
}

/// What can harm an astronaut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Injury {
    Bolt,
    Blast,
    Lava,
    Fall,
}

/// One of the three readings that a touchdown is judged by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Down,
    Across,
    Tilt,
}

/// A reading that was over its limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breach {
    pub reading: Reading,
    pub value: f32,
    pub limit: f32,
}

/// What a craft flew into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Ground,
    Tree,
    Wall,
    Roof,
}

impl Reading {
    pub const ALL: [Self; 3] = [Self::Down, Self::Across, Self::Tilt];

    pub fn of(self, motion: &Motion) -> f32 {
        match self {
            Self::Down => -motion.velocity.y,
            Self::Across => motion.horizontal_speed(),
            Self::Tilt => motion.tilt(),
        }
    }

    pub fn limit(self, limits: Limits) -> f32 {
        match self {
            Self::Down => limits.vertical,
            Self::Across => limits.horizontal,
            Self::Tilt => limits.tilt,
        }
    }

    pub fn unit(self) -> &'static str {
        if self == Self::Tilt { "°" } else { " m/s" }
    }
}

impl Breach {
    /// The reading that is farthest over its limit, if any is.
    pub fn worst(motion: &Motion, limits: Limits) -> Option<Self> {
        let all = Reading::ALL.map(|reading| Self {
            reading,
            value: reading.of(motion),
            limit: reading.limit(limits),
        });
        let over = all.into_iter().filter(|breach| breach.value > breach.limit);
        over.max_by(|a, b| (a.value / a.limit).total_cmp(&(b.value / b.limit)))
    }
}

/// A reading as it is reported: to a tenth, and rounded up, so that one which is over its
/// limit never reads as equal to it.
pub fn shown(value: f32) -> f32 {
    ((value.abs() * 10.0 - 0.01).ceil() / 10.0).abs()
}

impl Ending {
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Landed => Outcome::Landed,
            Self::Sank => Outcome::Sank,
            Self::Burned => Outcome::Burned,
            Self::OutOfTime(_) => Outcome::Timeout,
            Self::Escaped => Outcome::Escaped,
            Self::Stranded => Outcome::Stranded,
            Self::Died(_) => Outcome::Died,
            Self::Rescued => Outcome::Rescued,
            Self::Delivered => Outcome::Delivered,
            Self::Finished => Outcome::Finished,
            Self::CrateSmashed | Self::CrateBurned | Self::MissedGates => Outcome::Failed,
            Self::OverLimit(_)
            | Self::Struck(..)
            | Self::TippedOver
            | Self::Leaning(_)
            | Self::ShotDown
            | Self::Perched => Outcome::Crashed,
        }
    }

    /// What to do differently after a failure.
    pub fn advice(self) -> Option<&'static str> {
        Some(match self {
            Self::Landed | Self::Escaped | Self::Rescued | Self::Delivered | Self::Finished => {
                return None;
            }
            Self::CrateSmashed => {
                "A fall or a swing can smash it: slow down early, and set it down gently."
            }
            Self::CrateBurned => "Carry the crate high over lava.",
            Self::MissedGates => {
                "Slow down for the bends, and turn before each gate, not after it."
            }
            Self::OverLimit(Breach { reading: Reading::Down, .. }) => {
                "Start braking higher up, and come down the last metres at a walk."
            }
            Self::OverLimit(Breach { reading: Reading::Across, .. }) => {
                "Stop above the spot first, and only then come down."
            }
            Self::OverLimit(Breach { reading: Reading::Tilt, .. }) => {
                "Do your steering higher up, and be level as the pads touch."
            }
            Self::Struck(Obstacle::Ground, _) => "Keep more height in hand when you fly fast.",
            Self::Struck(Obstacle::Tree, _) => {
                "Leaves give way but trunks do not: stay above them."
            }
            Self::Struck(Obstacle::Wall, _) => "Climb or brake sooner: stopping takes a long way.",
            Self::Struck(Obstacle::Roof, _) => "Under a roof, climb in short taps.",
            Self::TippedOver | Self::Leaning(_) => "Striped ground is too steep: find a flat spot.",
            Self::Perched => "Find a spot with nothing standing between the legs.",
            Self::Sank => "The craft cannot float: come down on dry land.",
            Self::Burned => "Heat builds up near lava: cross it high or fast.",
            Self::OutOfTime(_) => "Make straight for the site.",
            Self::Stranded => "Come down sooner, and keep some fuel for the rest of the job.",
            Self::ShotDown => "Land out of the sentries' range, or do not linger under fire.",
            Self::Died(Injury::Bolt) => {
                "Change direction as they fire, and recharge behind a wall."
            }
            Self::Died(Injury::Blast) => "Shoot crawlers early, or fly up as they start to flash.",
            Self::Died(Injury::Lava) => "Cross lava with a full jetpack, or go round it.",
            Self::Died(Injury::Fall) => "Keep some of the jetpack's fuel to brake a fall.",
        })
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, text: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut over = |name: &str, value: f32, limit: f32, unit: &str| {
            write!(text, "{name} {:.1}{unit} is over the limit of {limit}{unit}", shown(value))
        };
        match *self {
            Self::OverLimit(Breach { reading, value, limit }) => {
                let name = match reading {
                    Reading::Down => "vertical speed",
                    Reading::Across => "horizontal speed",
                    Reading::Tilt => "tilt",
                };
                over(name, value, limit, reading.unit())
            }
            Self::Leaning(tilt) => over("lean at rest", tilt, UPRIGHT, "°"),
            Self::Struck(obstacle, speed) => {
                let name = match obstacle {
                    Obstacle::Ground => "the ground",
                    Obstacle::Tree => "a tree",
                    Obstacle::Wall => "a wall",
                    Obstacle::Roof => "the roof",
                };
                write!(text, "hit {name} at {:.1} m/s", shown(speed))
            }
            Self::Landed => text.write_str("at rest, within every limit"),
            Self::TippedOver => text.write_str("tipped over"),
            Self::Perched => text.write_str("came to rest on its hull"),
            Self::Sank => text.write_str("came down in water"),
            Self::Burned => text.write_str("burned in the heat of the lava"),
            Self::ShotDown => text.write_str("shot down by sentries"),
            Self::Stranded => text.write_str("too little fuel is left to go on"),
            Self::Escaped => text.write_str("away with the relic"),
            Self::Rescued => text.write_str("all three are safe at the camp"),
            Self::Delivered => text.write_str("the crate is on the pad"),
            Self::CrateSmashed => text.write_str("the crate was smashed"),
            Self::CrateBurned => text.write_str("the crate burned in the lava"),
            Self::Finished => text.write_str("past the last gate, and down"),
            Self::MissedGates => text.write_str("missed more than half of the gates"),
            Self::Died(injury) => text.write_str(match injury {
                Injury::Bolt => "shot by a drone",
                Injury::Blast => "caught in a crawler's blast",
                Injury::Lava => "burned in the lava",
                Injury::Fall => "fell too far",
            }),
            Self::OutOfTime(seconds) => write!(text, "still not finished after {seconds} s"),
        }
    }
}
