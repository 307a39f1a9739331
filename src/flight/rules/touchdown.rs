//! What counts as a landing.
//!
//! Coming down too fast is a crash at once. Touching too fast across, or too tilted, is a crash
//! only if the craft then stays down: if it flies clear, that was a scrape.

use crate::flight::{
    Limits, Motion,
    ending::{Breach, Ending},
};

/// The most that a craft at rest may lean, and so the steepest ground to land on; in degrees.
pub const UPRIGHT: f32 = 22.0;
const TIPPED_OVER: f32 = 60.0;
/// How long the craft must stand still, in s.
const SETTLING: f32 = 1.0;
/// Time off the ground that is still a bounce, in s.
const BOUNCE: f32 = 0.7;
/// Time off the ground after which a contact was only a scrape, in s.
const FLOWN_CLEAR: f32 = 3.0;
/// Time on the ground after which it was a touchdown, even if the craft still slides; in s.
const STAYED_DOWN: f32 = 2.0;

/// What is holding the craft up. A brush against a wall or a roof is none of these.
#[derive(Clone, Copy, Default)]
pub struct Touch {
    /// Whether a pad is on the ground.
    pub legs: bool,
    /// Whether anything else bears its weight.
    pub hull: bool,
    /// Whether the engine is running.
    pub engine: bool,
    /// Whether a pad is in lava, where there is no rest.
    pub lava: bool,
}

/// Watches one flight, tick by tick, and decides whether it has come down well.
#[derive(Clone, Debug)]
pub struct TouchdownJudge {
    limits: Limits,
    /// The craft just before it touched down, bounces aside.
    pub contact: Option<Motion>,
    /// The limit that it broke, until it has flown clear.
    pub breach: Option<Breach>,
    /// The seconds since it last touched; for which it has been down, bounces included; and for
    /// which it has stood still.
    aloft_for: f32,
    down_for: f32,
    still_for: f32,
}

impl TouchdownJudge {
    /// For a craft that is in the air.
    pub fn new(limits: Limits) -> Self {
        let (down_for, still_for) = (0.0, 0.0);
        Self { limits, contact: None, breach: None, aloft_for: FLOWN_CLEAR, down_for, still_for }
    }

    /// Whether it is on the ground, or bouncing on it.
    pub fn is_down(&self) -> bool {
        self.aloft_for < BOUNCE
    }

    /// Whether the ground carried it on the last tick.
    pub fn was_touching(&self) -> bool {
        self.aloft_for == 0.0
    }

    /// Returns the ending while there is one. `before` and `after` span the tick.
    pub fn watch(
        &mut self,
        before: &Motion,
        after: &Motion,
        touch: Touch,
        seconds: f32,
    ) -> Option<Ending> {
        let touches = touch.legs || touch.hull;
        let arrives = touch.legs && !self.was_touching();
        let is_too_hard = arrives && -before.velocity.y > self.limits.vertical;
        // A bounce or a tumble is judged by how it ends, but a powered skip is a new touchdown.
        let is_flown =
            !self.is_down() || (touch.engine && Breach::worst(before, self.limits).is_some());
        if is_too_hard || (arrives && is_flown && self.breach.is_none()) {
            (self.contact, self.breach) = (Some(*before), Breach::worst(before, self.limits));
        }
        self.aloft_for = if touches { 0.0 } else { self.aloft_for + seconds };
        self.down_for = if self.is_down() { self.down_for + seconds } else { 0.0 };
        if self.aloft_for >= FLOWN_CLEAR {
            (self.breach, self.contact) = (None, None);
        }
        let is_still = after.velocity.length() < 0.15 && after.spin.length() < 0.05;
        let rests = touches && is_still && !touch.lava;
        self.still_for = if rests { self.still_for + seconds } else { 0.0 };

        let is_at_rest = self.still_for >= SETTLING;
        let has_stayed = is_at_rest || (touches && self.down_for >= STAYED_DOWN);
        match self.breach {
            Some(breach) if is_too_hard || has_stayed => Some(Ending::OverLimit(breach)),
            _ if has_stayed && after.tilt() > TIPPED_OVER => Some(Ending::TippedOver),
            _ if !is_at_rest => None,
            _ if after.tilt() > UPRIGHT => Some(Ending::Leaning(after.tilt())),
            _ if !touch.legs => Some(Ending::Perched),
            _ => Some(Ending::Landed),
        }
    }
}

/// Whether a craft that has come to rest like this can never lift off again.
pub fn is_toppled(motion: &Motion) -> bool {
    motion.tilt() > TIPPED_OVER
}
