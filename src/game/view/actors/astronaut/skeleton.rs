//! The astronaut's bones, and where a pose puts each. The model's origin is between the hips, and
//! it faces -z. A limb's mesh hangs down from its joint.

use bevy::prelude::*;

use super::pose::{Limb, Pose};

/// The right hip on the pelvis, and the right shoulder and the neck on the chest; in m.
const HIP: Vec3 = Vec3::new(0.115, -0.04, 0.0);
const SHOULDER: Vec3 = Vec3::new(0.28, 0.45, 0.0);
const NECK: Vec3 = Vec3::new(0.0, 0.56, 0.0);
/// The lengths from the hip to the knee, and from the shoulder to the elbow; in m.
pub const THIGH: f32 = 0.41;
pub const UPPER_ARM: f32 = 0.28;

/// Which of a pair.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

/// A rigid part of the body.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Bone {
    Pelvis,
    Chest,
    Head,
    Thigh(Side),
    Shin(Side),
    UpperArm(Side),
    Forearm(Side),
}

impl Side {
    /// The sign of x on this side.
    pub fn sign(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }

    fn of(self, pair: [Limb; 2]) -> Limb {
        pair[usize::from(self == Self::Right)]
    }
}

impl Bone {
    pub fn all() -> impl Iterator<Item = Self> {
        let limbs = [Self::Thigh, Self::Shin, Self::UpperArm, Self::Forearm];
        let pairs = limbs.into_iter().flat_map(|bone| [Side::Left, Side::Right].map(bone));
        [Self::Pelvis, Self::Chest, Self::Head].into_iter().chain(pairs)
    }

    /// Its place in the model, from that of the bone that it hangs on.
    pub fn place(self, pose: &Pose) -> Transform {
        let joint = |at: Vec3, turn: Quat| Transform::from_translation(at).with_rotation(turn);
        let swung = |at: Vec3, side: Side, limb: Limb| {
            let spread = Quat::from_rotation_z(side.sign() * limb.z);
            joint(at.with_x(side.sign() * at.x), Quat::from_rotation_x(limb.x) * spread)
        };
        let hinged =
            |length: f32, angle: f32| joint(Vec3::NEG_Y * length, Quat::from_rotation_x(angle));
        let tipped = Quat::from_rotation_x(-pose.tilt.x) * Quat::from_rotation_z(-pose.tilt.y);
        let trunk = |turn: Quat| joint(Vec3::NEG_Y * pose.sink, tipped * turn);
        match self {
            Self::Pelvis => trunk(Quat::from_rotation_y(pose.twist.x)),
            Self::Chest => {
                trunk(Quat::from_rotation_y(pose.twist.y) * Quat::from_rotation_x(-pose.lean))
            }
            Self::Head => Self::Chest.place(pose) * joint(NECK, Quat::from_rotation_x(pose.nod)),
            Self::Thigh(side) => Self::Pelvis.place(pose) * swung(HIP, side, side.of(pose.legs)),
            Self::Shin(side) => {
                Self::Thigh(side).place(pose) * hinged(THIGH, -side.of(pose.legs).y)
            }
            Self::UpperArm(side) => {
                Self::Chest.place(pose) * swung(SHOULDER, side, side.of(pose.arms))
            }
            Self::Forearm(side) => {
                Self::UpperArm(side).place(pose) * hinged(UPPER_ARM, side.of(pose.arms).y)
            }
        }
    }
}
