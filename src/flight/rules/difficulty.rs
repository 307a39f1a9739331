//! How gently the craft must land, and on how much fuel.

use serde::{Deserialize, Serialize};

use crate::flight::Tank;

/// A choice of landing limits and of fuel.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// The most that a landing may have at the moment of contact: speeds in m/s, and tilt in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub vertical: f32,
    pub horizontal: f32,
    pub tilt: f32,
}

impl Difficulty {
    pub fn limits(self) -> Limits {
        match self {
            Self::Easy => Limits { vertical: 6.0, horizontal: 3.5, tilt: 20.0 },
            Self::Normal => Limits { vertical: 4.5, horizontal: 2.5, tilt: 15.0 },
            Self::Hard => Limits { vertical: 3.0, horizontal: 1.2, tilt: 12.0 },
        }
    }

    pub fn tank(self, gravity: f32) -> Tank {
        let hover_seconds = match self {
            Self::Easy => 240.0,
            Self::Normal => 170.0,
            Self::Hard => 125.0,
        };
        Tank::to_hover(hover_seconds, gravity)
    }
}
