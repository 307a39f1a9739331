//! Damage: what knocks, hard touchdowns and heat do to a craft, short of wrecking it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::flight::{Limits, Motion, craft::PADS};
use crate::worldgen::ramp;

/// A touchdown or a blow to the hull at this speed, in m/s, breaks the craft up.
const FATAL_SPEED: f32 = 12.0;
/// The hull and the legs shrug off blows up to these speeds, in m/s.
const HULL_TOUGHNESS: f32 = 0.6;
const LEG_TOUGHNESS: f32 = 1.5;
/// A blow to a leg of this much more, in m/s, snaps it.
const LEG_STRENGTH: f32 = 6.0;
/// The share of a blow to a leg that reaches the hull.
const PASSED_ON: f32 = 0.55;
/// The strain at which a leg bends. It snaps at 1.
const BENDING_STRAIN: f32 = 0.3;
/// How far a bent leg and the stump of a snapped one fall short of the ground, in m.
const BENT_LOSS: f32 = 0.4;
const SNAPPED_LOSS: f32 = 1.0;
/// What a knock must dent the hull by, to hole the tank or weaken a thruster.
const KNOCK_DENTS: f32 = 0.2;
/// How fast one knock is told from the next, in 1/s.
const KNOCK_FADE: f32 = 4.0;
/// What a drone's bolt dents the hull by.
const BOLT_DENTS: f32 = 0.03;
/// A holed tank loses this share of what a hover burns, while the engine runs.
const LEAK_SHARE: f32 = 0.4;
/// What is left of the attitude thrusters' torque, with each one that is weakened.
const WEAKENED_SHARE: f32 = 0.7;
/// Lava's heat reaches this high, in m.
const HEAT_REACH: f32 = 16.0;
/// The seconds to burn up just over lava and with a pad in it, and to cool right down.
const BAKING_SECONDS: f32 = 9.0;
const DIPPED_SECONDS: f32 = 1.5;
const COOLING_SECONDS: f32 = 20.0;
/// Between these speeds, in m/s, the craft comes to outrun this share of the heat.
const OUTRUNNING_SPEEDS: [f32; 2] = [5.0, 20.0];
const OUTRUN_SHARE: f32 = 0.65;

/// The harm that a craft has come to. By default it is sound. Only what lasts is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    /// From 0 to 1, at which the hull breaks up.
    pub dents: f32,
    /// For each leg, from 0 to 1, at which it snaps.
    pub strain: [f32; 4],
    pub is_holed: bool,
    /// For the cluster of attitude thrusters over each leg.
    pub is_weakened: [bool; 4],
    /// From 0 to 1, at which the craft burns.
    #[serde(skip)]
    pub heat: f32,
    #[serde(skip)]
    pub is_heating: bool,
    /// The dents of the last moments, since one knock can take several ticks.
    #[serde(skip)]
    knock: f32,
}

/// The part of the craft that takes a blow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Leg(usize),
    /// The descent stage, which holds the tank.
    Stage,
    Cabin,
}

/// What a leg's strain amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LegState {
    Sound,
    Bent,
    Snapped,
}

impl Damage {
    /// The pads meet the ground. Past the limits, the lowest takes the brunt.
    pub fn touch_down(&mut self, motion: &Motion, limits: Limits) {
        let sink = -motion.velocity.y;
        let height = |leg: &usize| (motion.rotation * PADS[*leg]).y;
        let lowest = (0..4).min_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or_default();
        if sink > limits.vertical {
            let excess = (sink - limits.vertical) / (FATAL_SPEED - limits.vertical);
            self.strain_leg(lowest, BENDING_STRAIN + 1.6 * excess);
            self.strain_leg((lowest + 1) % 4, 0.6 * excess);
            self.dents += excess * excess;
        }
        if motion.horizontal_speed() > limits.horizontal {
            let scrape = (motion.horizontal_speed() - limits.horizontal) / FATAL_SPEED;
            self.strain_leg(lowest, 0.1 * scrape);
            self.dents += 0.02 * scrape;
        }
    }

    /// A contact has changed the craft's motion by `speed` m/s in one tick, along `push` in the
    /// craft's own axes.
    pub fn take_blow(&mut self, part: Part, speed: f32, push: Vec3) {
        let on_hull = match part {
            Part::Leg(leg) => {
                self.strain_leg(leg, (speed - LEG_TOUGHNESS).max(0.0) / LEG_STRENGTH);
                PASSED_ON * (speed - LEG_TOUGHNESS)
            }
            Part::Stage | Part::Cabin => speed - HULL_TOUGHNESS,
        };
        let dents = on_hull.max(0.0) / (FATAL_SPEED - HULL_TOUGHNESS);
        self.dents += dents;
        self.knock += dents;
        if self.knock >= KNOCK_DENTS {
            self.knock = 0.0;
            if part == Part::Cabin || self.is_holed {
                let facing = |leg: &usize| -PADS[*leg].dot(push);
                let struck = (0..4).max_by(|a, b| facing(a).total_cmp(&facing(b)));
                self.is_weakened[struck.unwrap_or_default()] = true;
            } else {
                self.is_holed = true;
            }
        }
    }

    /// A drone's bolt has hit the hull, with this share of its usual force.
    pub fn take_bolt(&mut self, force: f32) {
        self.dents += force * BOLT_DENTS;
    }

    /// Lets time pass, with the pads this many metres over lava: below 0 in it, or ∞ over none.
    pub fn endure(&mut self, over_lava: f32, speed: f32, seconds: f32) {
        let outrun = OUTRUN_SHARE * ramp(OUTRUNNING_SPEEDS[0], OUTRUNNING_SPEEDS[1], speed);
        let exposure = ramp(HEAT_REACH, 0.0, over_lava) * (1.0 - outrun);
        let warming = match over_lava < 0.0 {
            true => 1.0 / DIPPED_SECONDS,
            false => exposure / BAKING_SECONDS - (1.0 - exposure) / COOLING_SECONDS,
        };
        self.is_heating = warming > 0.0;
        self.heat = (self.heat + warming * seconds).clamp(0.0, 1.0);
        self.knock *= (-KNOCK_FADE * seconds).exp();
    }

    /// What is left of it once the craft has cooled.
    pub fn lasting(self) -> Self {
        Self { heat: 0.0, is_heating: false, knock: 0.0, ..self }
    }

    fn strain_leg(&mut self, leg: usize, strain: f32) {
        self.strain[leg] = (self.strain[leg] + strain).min(1.0);
    }

    pub fn legs(&self) -> [LegState; 4] {
        self.strain.map(|strain| match strain {
            ..BENDING_STRAIN => LegState::Sound,
            ..1.0 => LegState::Bent,
            _ => LegState::Snapped,
        })
    }

    /// How far each leg now falls short, in m.
    pub fn leg_losses(&self) -> [f32; 4] {
        self.legs().map(|leg| match leg {
            LegState::Sound => 0.0,
            LegState::Bent => BENT_LOSS,
            LegState::Snapped => SNAPPED_LOSS,
        })
    }

    /// The fuel that leaks each second while the engine runs, in m/s.
    pub fn leak(&self, gravity: f32) -> f32 {
        f32::from(self.is_holed) * LEAK_SHARE * gravity
    }

    /// The share of their torque that the attitude thrusters can still give.
    pub fn torque_share(&self) -> f32 {
        let weakened = self.is_weakened.iter().filter(|&&is_weak| is_weak).count();
        WEAKENED_SHARE.powi(weakened as i32)
    }

    /// All lasting harm as one figure, from 0 (sound) to 1 (broken up).
    pub fn total(&self) -> f32 {
        let legs = self.strain.iter().sum::<f32>() / 4.0;
        1.0 - (1.0 - self.dents.min(1.0)) * (1.0 - 0.5 * legs)
    }

    /// Each thing that is broken, in words for the player.
    pub fn faults(&self) -> Vec<&'static str> {
        let has_leg = |state| self.legs().contains(&state);
        let faults = [
            (has_leg(LegState::Snapped), "leg snapped"),
            (has_leg(LegState::Bent), "leg bent"),
            (self.is_holed, "tank holed"),
            (self.is_weakened.contains(&true), "thruster weak"),
        ];
        faults.into_iter().filter_map(|(is_so, fault)| is_so.then_some(fault)).collect()
    }
}

#[test]
fn a_minute_low_over_lava_burns_a_hovering_craft_but_not_a_racing_one() {
    let heat_at = |speed| {
        let mut damage = Damage::default();
        (0..60).for_each(|_| damage.endure(4.0, speed, 1.0));
        damage.heat
    };
    assert_eq!([0.0, 25.0].map(heat_at), [1.0, 0.0]);
}
