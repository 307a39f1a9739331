//! What the next seconds hold, and so what to warn the pilot of. A danger is something that will
//! harm the craft if nothing changes; a reading that the controls will yet bring down is none.

use glam::Vec3;

use crate::flight::{
    Controls, Limits, Mode, Motion, Situation,
    damage::Damage,
    ending::Reading,
    forecast::{Forecast, must_burn, stopping_height},
    hazard::Hazard,
    touchdown::UPRIGHT,
};
use crate::{voxel::VoxelQuery, worldgen::World};

/// How far ahead the path is shown, in s.
const PATH_SECONDS: f32 = 14.0;
/// An impact that is sooner than this, in s, is a danger.
const SOON: f32 = 4.0;
/// What lies at the landing point is marked from this height down, and warned of from this; in m.
const MARKING_HEIGHT: f32 = 150.0;
const WARNING_HEIGHT: f32 = 45.0;
/// Fuel is low with less than this many seconds of hover.
pub const LOW_FUEL_SECONDS: f32 = 20.0;
/// The heat that is worth a warning, and the heat that is a danger.
const WARM: f32 = 0.15;
pub const HOT: f32 = 0.5;
/// With more tilt than this, in degrees, the engine cannot stop a fall.
const USELESS_TILT: f32 = 60.0;

/// Who is flying, as far as dangers go.
#[derive(Clone, Copy)]
pub enum Flown<'a> {
    ByHand(&'a Controls),
    ByAutopilot(&'a Controls),
}

/// Something that the pilot must be told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Warning {
    OutOfFuel,
    /// It is falling, and too tilted to brake.
    LevelOut,
    BurnNow,
    /// It will soon meet the ground, over a limit.
    Impact,
    Heat {
        is_danger: bool,
    },
    Hazard {
        hazard: Hazard,
        is_danger: bool,
    },
}

impl Warning {
    pub fn is_danger(self) -> bool {
        match self {
            Self::Heat { is_danger } | Self::Hazard { is_danger, .. } => is_danger,
            Self::OutOfFuel | Self::LevelOut | Self::BurnNow | Self::Impact => true,
        }
    }
}

/// The forecasts for one moment, and what follows from them.
#[derive(Debug, Default)]
pub struct Outlook {
    /// Where the present controls lead.
    pub ahead: Forecast,
    /// In Assisted: where letting go does.
    pub stop: Option<Forecast>,
    /// The place that it would come down at, and what would spoil that.
    pub landing_point: Vec3,
    pub hazard: Option<Hazard>,
    /// The most pressing one.
    pub warning: Option<Warning>,
    /// Which of [`Reading::ALL`] are over their limits now, and will be when it matters.
    pub is_over: [bool; 3],
}

impl Outlook {
    pub fn new(
        (world, ground): (&World, &VoxelQuery),
        flown: Flown<'_>,
        now: &Situation,
        damage: &Damage,
        limits: Limits,
    ) -> Self {
        let (Flown::ByHand(controls) | Flown::ByAutopilot(controls)) = flown;
        let is_by_hand = matches!(flown, Flown::ByHand(_));
        let is_assisted = is_by_hand && controls.mode == Mode::Assisted;
        let ahead = Forecast::new(world, ground, controls, now, PATH_SECONDS);
        let stop = is_assisted.then(|| Forecast::of_letting_go(world, ground, now));
        let last = match &stop {
            Some(stop) => Some(stop),
            None => ahead.impact_in.is_some().then_some(&ahead),
        };
        let above = last.map_or(now.motion.position, |forecast| forecast.end.position);
        let landing_point =
            last.map_or(above.with_y(now.motion.feet() - now.clearance), Forecast::spot);
        let height = now.motion.feet() - landing_point.y;
        let hazard = (is_by_hand && !now.is_down && height < MARKING_HEIGHT)
            .then(|| Hazard::below(world, ground, above))
            .flatten();

        // Assisted and the autopilot brake by themselves, for as long as the engine can.
        let is_beyond_help = now.tank.left <= 0.0 || stopping_height(now) > now.clearance + 1.0;
        let has_throttle = is_by_hand && !is_assisted;
        let comes_down = |forecast: &Forecast| forecast.impact_in.is_some_and(|when| when < SOON);
        let impact = match &stop {
            _ if now.is_down => None,
            Some(stop) => comes_down(stop).then_some(stop.end),
            None => (comes_down(&ahead) && (has_throttle || is_beyond_help)).then_some(ahead.end),
        };
        let is_over = Reading::ALL.map(|reading| {
            let breaks = |motion: &Motion| reading.of(motion) > limit_for(reading, now, limits);
            breaks(&now.motion)
                && impact.as_ref().map_or(now.is_down && reading == Reading::Tilt, breaks)
        });

        let is_settling =
            height < WARNING_HEIGHT && now.motion.velocity.y < -0.5 && controls.sprint == 0.0;
        let is_hot = damage.heat > HOT;
        let warning = if now.tank.left <= 0.0 {
            Some(Warning::OutOfFuel)
        } else if has_throttle && must_burn(now, limits) {
            Some(if now.motion.tilt() > USELESS_TILT {
                Warning::LevelOut
            } else {
                Warning::BurnNow
            })
        } else if !now.is_down && is_over.contains(&true) {
            Some(Warning::Impact)
        } else if let Some(hazard) = hazard.filter(|_| is_settling && !is_hot) {
            Some(Warning::Hazard { hazard, is_danger: comes_down(&ahead) })
        } else if damage.heat > WARM {
            Some(Warning::Heat { is_danger: is_hot })
        } else {
            let hazard = Hazard::around(world, ground, now).filter(|_| !now.is_down);
            hazard.map(|hazard| Warning::Hazard { hazard, is_danger: false })
        };
        Self { ahead, stop, landing_point, hazard, warning, is_over }
    }
}

/// The limit that a reading is held to now. On its legs, the craft may lean more than it may land with.
pub fn limit_for(reading: Reading, now: &Situation, limits: Limits) -> f32 {
    if now.is_down && reading == Reading::Tilt { UPRIGHT } else { reading.limit(limits) }
}
