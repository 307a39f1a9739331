//! What the next seconds hold, and so what to warn the pilot of. A danger is something that will
//! harm the craft if nothing changes; a reading that the controls will yet bring down is none.

use glam::Vec3;

use crate::flight::{
    Controls, Limits, Mode, Motion, Situation,
    ending::Reading,
    forecast::{Forecast, must_burn, stopping_height},
    hazard::Hazard,
    lookout::headroom,
    touchdown::UPRIGHT,
};
use crate::{voxel::VoxelQuery, worldgen::World};

/// How far ahead the path is shown, in s.
const PATH_SECONDS: f32 = 14.0;
/// An impact that is sooner than this, in s, is a danger.
const SOON: f32 = 4.0;
/// What lies at the landing point is marked from this height down, and warned of from this; in m.
pub const MARKING_HEIGHT: f32 = 150.0;
const WARNING_HEIGHT: f32 = 45.0;
/// Fuel is low with less than this many seconds of hover.
pub const LOW_FUEL_SECONDS: f32 = 20.0;
/// The heat that is worth a warning, and the heat that is a danger.
const WARM: f32 = 0.15;
pub const HOT: f32 = 0.5;
/// With more tilt than this, in degrees, the engine cannot stop a fall.
pub const USELESS_TILT: f32 = 60.0;

/// Sinking faster than this, in m/s, the craft is on its way down.
const SETTLING_SINK: f32 = 0.5;
/// A roof is a danger if the craft would reach it in this many seconds.
const ROOF_SECONDS: f32 = 1.5;

/// A craft in flight, as all that an outlook is drawn from.
#[derive(Clone, Copy)]
pub struct Flying<'a> {
    pub world: &'a World,
    pub ground: &'a VoxelQuery,
    pub now: &'a Situation,
    pub controls: &'a Controls,
    pub is_by_hand: bool,
    pub limits: Limits,
}

impl Flying<'_> {
    fn is_assisted(self) -> bool {
        self.is_by_hand && self.controls.mode == Mode::Assisted
    }

    /// Assisted and the autopilot brake by themselves. In the other modes that is up to the pilot.
    fn has_throttle(self) -> bool {
        self.is_by_hand && !self.is_assisted()
    }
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
    pub fn new(flying: Flying<'_>) -> Self {
        let Flying { world, ground, now, controls, .. } = flying;
        let ahead = Forecast::new(world, ground, controls, now, PATH_SECONDS);
        let stop = flying.is_assisted().then(|| Forecast::of_letting_go(world, ground, now));
        let (above, floor) = match stop.as_ref().or(ahead.impact_in.map(|_| &ahead)) {
            Some(forecast) => (forecast.end.position, forecast.floor),
            None => (now.motion.position, now.motion.feet() - now.clearance),
        };
        let hazard = Hazard::below(world, ground, above).filter(|_| flying.is_by_hand);
        let landing_point = above.with_y(floor);
        let mut outlook = Self { ahead, stop, landing_point, hazard, ..Self::default() };
        outlook.is_over = Reading::ALL.map(|reading| outlook.will_breach(flying, reading));
        outlook.warning = outlook.most_pressing(flying);
        outlook
    }

    /// The craft as it will soon meet the ground, if nothing on board is going to brake it first.
    fn impact(&self, flying: Flying<'_>) -> Option<Motion> {
        let now = flying.now;
        let is_beyond_help = now.tank.left <= 0.0 || stopping_height(now) > now.clearance + 1.0;
        let forecast = match &self.stop {
            Some(stop) => stop,
            None if flying.has_throttle() || is_beyond_help => &self.ahead,
            None => return None,
        };
        comes_down_soon(forecast).then_some(forecast.end)
    }

    fn will_breach(&self, flying: Flying<'_>, reading: Reading) -> bool {
        let Flying { now, limits, .. } = flying;
        let is_over = |motion: Motion| reading.of(&motion) > limit_for(reading, now, limits);
        let matters = if now.is_down {
            reading == Reading::Tilt
        } else {
            self.impact(flying).is_some_and(is_over)
        };
        matters && is_over(now.motion)
    }

    fn most_pressing(&self, flying: Flying<'_>) -> Option<Warning> {
        let Flying { now, limits, .. } = flying;
        let heat = (now.damage.is_heating && now.damage.heat > WARM)
            .then_some(Warning::Heat { is_danger: now.damage.heat > HOT });
        if now.is_down {
            // Letting go is no advice for a craft that is tipping over.
            let is_danger = now.motion.tilt() > UPRIGHT;
            let is_steep = is_danger || self.hazard == Some(Hazard::Slope);
            return heat
                .or(is_steep.then_some(Warning::Hazard { hazard: Hazard::Slope, is_danger }));
        }
        let burn =
            if now.motion.tilt() > USELESS_TILT { Warning::LevelOut } else { Warning::BurnNow };
        let in_order = [
            (now.tank.left <= 0.0).then_some(Warning::OutOfFuel),
            (flying.has_throttle() && must_burn(now, limits)).then_some(burn),
            self.is_over.contains(&true).then_some(Warning::Impact),
            self.warning_below(flying),
            heat,
            warning_around(flying),
        ];
        let mut warnings = in_order.into_iter().flatten();
        warnings.clone().find(|warning| warning.is_danger()).or(warnings.next())
    }

    /// A sprint passes over many hazards without meaning to land on any.
    fn warning_below(&self, Flying { now, controls, .. }: Flying<'_>) -> Option<Warning> {
        let is_danger = comes_down_soon(&self.ahead);
        let is_settling = now.motion.feet() - self.landing_point.y < WARNING_HEIGHT
            && now.motion.velocity.y < -SETTLING_SINK;
        let hazard =
            self.hazard.filter(|_| (is_danger || is_settling) && controls.sprint == 0.0)?;
        Some(Warning::Hazard { hazard, is_danger })
    }
}

fn comes_down_soon(forecast: &Forecast) -> bool {
    forecast.impact_in.is_some_and(|seconds| seconds < SOON)
}

fn warning_around(flying: Flying<'_>) -> Option<Warning> {
    let Flying { world, ground, now, .. } = flying;
    let will_strike = |room: f32| room < ROOF_SECONDS * now.motion.velocity.y;
    if flying.has_throttle() && headroom(world, ground, now).is_some_and(will_strike) {
        return Some(Warning::Hazard { hazard: Hazard::Roof, is_danger: true });
    }
    Hazard::around(world, ground, now).map(|hazard| Warning::Hazard { hazard, is_danger: false })
}

/// The limit that a reading is held to now. On its legs, the craft may lean more than it may land with.
pub fn limit_for(reading: Reading, now: &Situation, limits: Limits) -> f32 {
    if now.is_down && reading == Reading::Tilt { UPRIGHT } else { reading.limit(limits) }
}
