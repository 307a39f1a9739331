//! The astronaut's animations. Each is a function that gives a pose, and they are laid one over
//! another: how they travel, then what they carry or aim, then a landing or a hit.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bevy::prelude::*;

use super::model::AstronautModel;
use crate::{
    raid::gait::{RUN_SPEED, SWIMMING_DEPTH},
    worldgen::ramp,
};

/// The hips turn at most this many radians from the chest, toward the way of travel.
const MOST_TWIST: f32 = 1.0;
/// A shot throws the arm up by this many radians, and that wears off over this many seconds.
const RECOIL: f32 = 0.22;
const RECOIL_SECONDS: f32 = 0.14;

/// The angles of an arm or a leg, in radians: x swings it forward, y bends it, and z spreads it out.
pub type Limb = Vec3;

/// Every joint of the astronaut. Limbs are left, then right; angles are in radians.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// How far the hips are lowered, in m.
    pub sink: f32,
    /// How far the whole body is tipped forward, and to its right.
    pub tilt: Vec2,
    /// The turn of the hips and of the chest, to the left.
    pub twist: Vec2,
    /// How far the chest leans forward, and the head looks up.
    pub lean: f32,
    pub nod: f32,
    pub legs: [Limb; 2],
    pub arms: [Limb; 2],
}

impl Pose {
    pub fn of(model: &AstronautModel) -> Self {
        if model.is_dead {
            return Self::fallen();
        }
        let mut pose = match (model.is_grounded, model.is_jetting) {
            (true, _) => Self::running(model).wading(model.depth).stepping(model.step_lag),
            _ if model.depth >= SWIMMING_DEPTH => Self::swimming(model),
            (false, true) => Self::flying(model.local_velocity),
            (false, false) => {
                Self::jumping().lerp(Self::falling(), ramp(2.0, -10.0, model.velocity.y))
            }
        };
        pose.nod = 0.5 * model.aim.y.asin() + pose.lean;
        if model.is_laden {
            pose = pose.carrying();
        }
        if model.is_aiming {
            pose = pose.aiming(model.aim.y.asin(), model.seconds_since_shot);
        }
        pose.lean -= 0.35 * model.hit.powi(3);
        pose.lerp(Self { arms: pose.arms, ..Self::landing() }, model.crouch)
    }

    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            sink: self.sink.lerp(other.sink, share),
            tilt: self.tilt.lerp(other.tilt, share),
            twist: self.twist.lerp(other.twist, share),
            lean: self.lean.lerp(other.lean, share),
            nod: self.nod.lerp(other.nod, share),
            legs: [0, 1].map(|side| self.legs[side].lerp(other.legs[side], share)),
            arms: [0, 1].map(|side| self.arms[side].lerp(other.arms[side], share)),
        }
    }

    /// Both arms overhead, to be seen from the air.
    pub fn waving(seconds: f32) -> Self {
        let arm = Limb::new(0.2, 0.3, 2.45 + 0.5 * (7.0 * seconds).sin());
        Self { nod: 0.45, arms: [arm; 2], ..Self::standing() }
    }

    /// Bent over a bad leg.
    pub fn limping(self) -> Self {
        let dragged = self.legs[0] * Limb::new(0.35, 0.3, 1.0);
        Self {
            lean: self.lean + 0.3,
            tilt: self.tilt + Vec2::Y * 0.12,
            legs: [dragged, self.legs[1]],
            ..self
        }
    }

    fn standing() -> Self {
        Self {
            sink: 0.015,
            legs: [Limb::new(0.18, 0.22, 0.07), Limb::new(0.02, 0.2, 0.07)],
            arms: [Limb::new(0.0, 0.3, 0.18), Limb::new(0.1, 0.8, 0.16)],
            ..default()
        }
    }

    /// Going sideways the hips turn, and going backward the stride runs in reverse.
    fn running(model: &AstronautModel) -> Self {
        let travel = model.local_velocity.xz();
        let direction = if travel.y > 0.5 { -1.0 } else { 1.0 };
        let bearing = f32::atan2(-travel.x * direction, -travel.y * direction);
        let phase = TAU * model.stride * direction;
        let leg = |phase: f32| {
            Limb::new(0.25 + 0.85 * phase.cos(), 0.3 + 1.4 * (-phase.sin()).max(0.0), 0.03)
        };
        let arm = |phase: f32| Limb::new(-0.15 - 0.8 * phase.cos(), 1.25, 0.18);
        let run = Self {
            sink: 0.07 + 0.05 * (2.0 * phase).sin(),
            twist: Vec2::new(bearing.clamp(-MOST_TWIST, MOST_TWIST), 0.15 * phase.cos()),
            lean: 0.24 * -travel.y / RUN_SPEED,
            legs: [leg(phase), leg(phase + PI)],
            arms: [arm(phase), arm(phase + PI)],
            ..default()
        };
        Self::standing().lerp(run, ramp(0.0, 0.8 * RUN_SPEED, travel.length()).sqrt())
    }

    /// Elbows up, and leaning into the water.
    fn wading(self, depth: f32) -> Self {
        let raised = Self { arms: [Limb::new(0.5, 1.3, 0.9); 2], lean: 0.3, ..self };
        self.lerp(raised, ramp(0.3, 0.9, depth))
    }

    /// The knees come up to a step that the body has yet to rise onto.
    fn stepping(mut self, step_lag: f32) -> Self {
        let lift = ramp(0.0, -0.8, step_lag);
        self.legs = self.legs.map(|leg| leg + Limb::new(0.8, 1.1, 0.0) * lift);
        self.lean += 0.25 * lift;
        self
    }

    fn jumping() -> Self {
        Self {
            legs: [Limb::new(1.0, 1.4, 0.08), Limb::new(-0.25, 0.6, 0.08)],
            arms: [Limb::new(-0.6, 0.7, 0.45), Limb::new(0.7, 1.0, 0.35)],
            lean: 0.12,
            ..default()
        }
    }

    fn falling() -> Self {
        Self {
            legs: [Limb::new(0.6, 0.9, 0.3), Limb::new(0.15, 0.5, 0.25)],
            arms: [Limb::new(0.3, 0.7, 1.7); 2],
            lean: -0.1,
            ..default()
        }
    }

    /// Hanging from the jetpack, which leans the way that it goes.
    fn flying(local_velocity: Vec3) -> Self {
        Self {
            tilt: 0.5 * Vec2::new(-local_velocity.z, local_velocity.x) / RUN_SPEED,
            legs: [Limb::new(0.2, 0.75, 0.1), Limb::new(-0.1, 0.35, 0.1)],
            arms: [Limb::new(-0.2, 0.9, 0.5); 2],
            ..default()
        }
    }

    fn swimming(model: &AstronautModel) -> Self {
        let stroke = (2.0 * model.feet.element_sum()).sin();
        Self {
            legs: [stroke, -stroke].map(|kick| Limb::new(0.4 * kick, 0.5, 0.1)),
            arms: [Limb::new(0.9, 0.5, 1.0 + 0.5 * stroke); 2],
            ..Self::flying(2.0 * model.local_velocity)
        }
    }

    fn landing() -> Self {
        let legs = [Limb::new(1.35, 2.1, 0.25), Limb::new(0.9, 2.0, 0.2)];
        Self { sink: 0.42, lean: 0.6, nod: 0.4, legs, ..default() }
    }

    /// Flat on the back, propped on the pack.
    fn fallen() -> Self {
        Self {
            sink: 0.68,
            tilt: Vec2::new(-1.35, 0.2),
            legs: [Limb::new(0.5, 1.1, 0.25), Limb::new(0.0, 0.2, 0.15)],
            arms: [Limb::new(-0.5, 0.4, 1.3), Limb::new(-0.5, 0.2, 0.7)],
            ..default()
        }
    }

    /// Leaning against the weight of the relic, which the left hand holds out.
    fn carrying(self) -> Self {
        let arm = Limb::new(0.3 + 0.15 * self.arms[0].x, 0.7, 0.6);
        Self { tilt: self.tilt + Vec2::new(0.08, 0.1), arms: [arm, self.arms[1]], ..self }
    }

    /// The tool is on the right forearm, which points `pitch` radians up.
    fn aiming(self, pitch: f32, seconds_since_shot: f32) -> Self {
        let recoil = RECOIL * ramp(RECOIL_SECONDS, 0.0, seconds_since_shot);
        let lean = 0.4 * self.lean - 0.3 * pitch;
        let arm = Limb::new(FRAC_PI_2 + pitch + lean + self.tilt.x - 0.25, 0.25 + recoil, 0.0);
        Self { lean, twist: self.twist.with_y(0.0), arms: [self.arms[0], arm], ..self }
    }
}
