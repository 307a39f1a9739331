//! What to tell a new pilot in Assisted next. Each prompt is safe to obey, and still leads to the
//! pad if it is obeyed [`LATENESS`] seconds late.

use glam::{Quat, Vec2, Vec3Swizzles};

use crate::flight::{Situation, assisted, forecast::Forecast, hazard::Hazard};
use crate::worldgen::Site;

/// How slow a pilot the prompts allow for, in s.
pub const LATENESS: f32 = 3.0;
/// To land, the craft must stop this far inside the pad's rim, in m, and be no faster than this
/// across, in m/s.
const RIM: f32 = 4.0;
const LANDING_DRIFT: f32 = 3.0;
/// Even on a wide pad, it is steered to within this many metres of the middle.
const WIDEST_AIM: f32 = 9.0;
/// Away from the pad, it is brought no lower than this over the land, in m.
const SAFE_HEIGHT: f32 = 50.0;
/// The same over water or lava, where a late pilot could not simply land.
const SAFE_HEIGHT_OVER_LIQUID: f32 = 85.0;
/// Farther than this, in m, the pilot should face the site and not fly there sideways or backward.
const LONG_WAY: f32 = 200.0;
/// The glide toward the site drops this much for each metre that it travels.
const GLIDE_SLOPE: f32 = 0.35;
/// With only enough fuel to come down and hover this many seconds, it must land where it can.
const RESERVE_SECONDS: f32 = 14.0;

/// One instruction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prompt {
    /// Hold the stick this way, and perhaps descend as well.
    Fly {
        way: Way,
        descends: bool,
    },
    /// Turn to the left or to the right, to face a site that is far off.
    Turn {
        is_left: bool,
    },
    /// Give the stick short taps this way.
    Nudge(Way),
    /// Let go of the stick, and come lower.
    Descend,
    /// Be ready to let go, since the stopping point is nearing the pad.
    EaseOff,
    LetGo,
    /// Descend until down, on the pad.
    Land,
    /// The same, away from the pad, for want of fuel.
    LandHere,
}

/// A direction of the stick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Forward,
    Backward,
    Left,
    Right,
}

impl Way {
    /// The nearest to a level `offset` in the world, for a stick that is relative to `facing`.
    fn toward(offset: Vec2, facing: Quat) -> Self {
        let local = facing.inverse() * offset.extend(0.0).xzy();
        match (local.z.abs() >= local.x.abs(), local.z < 0.0, local.x < 0.0) {
            (true, true, _) => Self::Forward,
            (true, false, _) => Self::Backward,
            (false, _, true) => Self::Left,
            (false, _, false) => Self::Right,
        }
    }
}

impl Prompt {
    /// `stop` is the forecast of letting go, and `hazard` is what lies under its end.
    pub fn new(
        site: &Site,
        now: &Situation,
        facing: Quat,
        stop: &Forecast,
        hazard: Option<Hazard>,
    ) -> Self {
        let offset = site.centre() - stop.spot().xz();
        let (miss, way) = (offset.length(), Way::toward(offset, facing));
        let is_slow = now.motion.horizontal_speed() < LANDING_DRIFT;
        let is_over_pad = miss < (site.kind.pad_radius() - RIM).min(WIDEST_AIM);
        let is_last_chance = now.hover_seconds() < RESERVE_SECONDS + now.clearance / 12.0;
        if hazard.is_none() && (is_over_pad || is_last_chance) {
            return match (is_slow, is_over_pad) {
                (false, _) => Self::LetGo,
                (true, true) => Self::Land,
                (true, false) => Self::LandHere,
            };
        }
        let is_over_liquid = matches!(hazard, Some(Hazard::Water | Hazard::Lava));
        let lowest = if is_over_liquid { SAFE_HEIGHT_OVER_LIQUID } else { SAFE_HEIGHT };
        let is_high = now.clearance.min(stop.end.feet() - stop.floor) > lowest;
        let descends = is_high && stop.end.feet() - site.y > GLIDE_SLOPE * miss;
        let ahead = facing.inverse() * offset.extend(0.0).xzy();
        if miss > LONG_WAY && way != Way::Forward {
            return Self::Turn { is_left: ahead.x < 0.0 };
        }
        // This is how much farther a late pilot would carry the stopping point.
        if miss > (LATENESS + 0.5) * assisted::pace(0.0, now) {
            Self::Fly { way, descends }
        } else if descends {
            Self::Descend
        } else if now.motion.horizontal_speed() > 2.0 * LANDING_DRIFT {
            let is_short = offset.dot(now.motion.velocity.xz()) > 0.0;
            if is_short { Self::EaseOff } else { Self::LetGo }
        } else {
            Self::Nudge(way)
        }
    }
}
