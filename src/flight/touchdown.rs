//! What counts as a landing.

use super::{Limits, Motion};
use crate::planet::LiquidKind;

/// The most that a craft at rest may lean, and so the steepest ground to land on; in degrees.
pub const UPRIGHT: f32 = 22.0;
const TIPPED_OVER: f32 = 50.0;
/// How long the craft must stand still, in s.
const SETTLING: f32 = 1.0;
/// Time off the ground that is still a bounce, in s.
const BOUNCE: f32 = 0.7;

/// How a flight ended.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Landed,
    Crashed,
    Sank,
    Burned,
    Timeout,
}

/// What the craft is touching.
#[derive(Clone, Copy, Default)]
pub struct Touch {
    pub legs: bool,
    pub hull: bool,
    pub liquid: Option<LiquidKind>,
}

/// Watches one flight, tick by tick, and decides its outcome.
#[derive(Clone, Debug)]
pub struct TouchdownJudge {
    limits: Limits,
    /// The craft just before it first touched anything, bounces aside.
    pub contact: Option<Motion>,
    /// A craft that starts on the ground has not landed until it has flown.
    pub has_flown: bool,
    aloft_for: f32,
    still_for: f32,
}

impl TouchdownJudge {
    pub fn new(limits: Limits, starts_aloft: bool) -> Self {
        let aloft_for = if starts_aloft { BOUNCE } else { 0.0 };
        Self { limits, contact: None, has_flown: starts_aloft, aloft_for, still_for: 0.0 }
    }

    pub fn is_down(&self) -> bool {
        self.aloft_for < BOUNCE
    }

    /// Returns the outcome and its reason once there is one. `before` and `after` span the tick.
    pub fn watch(
        &mut self,
        before: &Motion,
        after: &Motion,
        touch: Touch,
        seconds: f32,
    ) -> Option<(Outcome, String)> {
        let touches = touch.legs || touch.hull;
        let broken =
            exceeded_limit(before, self.limits).filter(|_| touches && self.aloft_for > 0.0);
        if (touches || touch.liquid.is_some()) && !self.is_down() {
            self.contact = Some(*before);
        }
        self.aloft_for = if touches { 0.0 } else { self.aloft_for + seconds };
        self.has_flown |= !self.is_down();
        let is_still = after.velocity.length() < 0.15 && after.spin.length() < 0.05;
        self.still_for = if touches && is_still { self.still_for + seconds } else { 0.0 };
        let crashed = |reason: &str| Some((Outcome::Crashed, reason.to_owned()));
        match (touch.liquid, broken) {
            (Some(LiquidKind::Lava), _) => Some((Outcome::Burned, "came down in lava".into())),
            (Some(_), _) => Some((Outcome::Sank, "came down in water".into())),
            (_, Some(limit)) if self.has_flown => crashed(&limit),
            _ if touch.hull => crashed("the hull struck before the legs could hold it"),
            _ if touches && after.tilt() > TIPPED_OVER => crashed("tipped over"),
            _ if self.still_for < SETTLING || !self.has_flown => None,
            _ if after.tilt() > UPRIGHT => {
                crashed(&over_limit("lean at rest", after.tilt(), UPRIGHT, "°"))
            }
            _ => Some((Outcome::Landed, "at rest, within every limit".into())),
        }
    }
}

fn exceeded_limit(motion: &Motion, limits: Limits) -> Option<String> {
    let readings = [
        ("vertical speed", motion.velocity.y.abs(), limits.vertical, " m/s"),
        ("horizontal speed", motion.horizontal_speed(), limits.horizontal, " m/s"),
        ("tilt", motion.tilt(), limits.tilt, "°"),
    ];
    let (name, value, limit, unit) =
        readings.into_iter().find(|(_, value, limit, _)| value > limit)?;
    Some(over_limit(name, value, limit, unit))
}

/// The value is rounded up, so that it never reads as equal to the limit.
fn over_limit(name: &str, value: f32, limit: f32, unit: &str) -> String {
    format!("{name} {:.1}{unit} is over the limit of {limit}{unit}", (value * 10.0).ceil() / 10.0)
}
