//! The suit, which never mends, and the shield over it, which recharges in cover.

use crate::flight::{Difficulty, Upgrades};

/// The harm that a full shield and a sound suit can take.
pub const FULL_SHIELD: f32 = 60.0;
pub const SOUND_SUIT: f32 = 100.0;
/// The shield starts to recharge after this long in cover, and then takes this long; in s.
const RECHARGE_DELAY: f32 = 2.0;
const RECHARGE_SECONDS: f32 = 2.0;
/// For this long after a blow, in s, no other does any harm. So a volley counts as one.
const GRACE_SECONDS: f32 = 0.6;
/// The harm from each second in lava.
pub const LAVA_HARM: f32 = 40.0;
/// A landing is harmless up to this speed, in m/s, which covers a drop from the top of a
/// jetpack's climb. Each m/s more does this much harm.
const SAFE_FALL: f32 = 25.0;
const FALL_HARM: f32 = 9.0;

/// What stands between the astronaut and harm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Suit {
    pub shield: f32,
    /// At 0, the astronaut is dead.
    pub integrity: f32,
    /// All the harm that the two have taken.
    pub harm_taken: f32,
    seconds_in_cover: f32,
    grace_left: f32,
}

impl Default for Suit {
    fn default() -> Self {
        Self {
            shield: FULL_SHIELD,
            integrity: SOUND_SUIT,
            harm_taken: 0.0,
            seconds_in_cover: 0.0,
            grace_left: 0.0,
        }
    }
}

impl Suit {
    /// The shield takes what it can, and the suit the rest.
    pub fn take(&mut self, harm: f32) {
        let absorbed = harm.min(self.shield);
        self.shield -= absorbed;
        self.harm_taken += harm;
        self.integrity = (self.integrity - (harm - absorbed)).max(0.0);
        self.seconds_in_cover = 0.0;
    }

    /// The same for a bolt or a blast, unless it comes right after another.
    pub fn take_blow(&mut self, harm: f32) {
        if self.grace_left <= 0.0 {
            self.take(harm);
            self.grace_left = GRACE_SECONDS;
        }
    }

    /// Lets time pass. Cover is wherever no hunting drone can see.
    pub fn rest(&mut self, is_in_cover: bool, seconds: f32) {
        self.grace_left = (self.grace_left - seconds).max(0.0);
        self.seconds_in_cover = if is_in_cover { self.seconds_in_cover + seconds } else { 0.0 };
        if self.seconds_in_cover > RECHARGE_DELAY {
            self.shield = (self.shield + FULL_SHIELD * seconds / RECHARGE_SECONDS).min(FULL_SHIELD);
        }
    }
}

/// The harm from meeting the ground at `speed` m/s.
pub fn fall_harm(speed: f32) -> f32 {
    FALL_HARM * (speed - SAFE_FALL).max(0.0)
}

/// What the harm from bolts and blasts is multiplied by.
pub fn blow_factor(difficulty: Difficulty, upgrades: Upgrades) -> f32 {
    let usual = match difficulty {
        Difficulty::Easy => 0.4,
        Difficulty::Normal => 1.0,
        Difficulty::Hard => 1.25,
    };
    usual * upgrades.harm_factor()
}
