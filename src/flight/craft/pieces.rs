//! The pieces that a lander breaks into. The descent stage is what is left.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};

use crate::flight::craft::PADS;

/// The two ends of the first leg.
pub const HIP: Vec3 = Vec3::new(1.42, 0.56, 1.42);
pub const ANKLE: Vec3 = Vec3::new(PADS[0].x, PADS[0].y - 0.16, PADS[0].z);
/// The sleeve's share of a leg's length. The foot's piston has the rest.
pub const SLEEVE_SHARE: f32 = 0.6;

/// A piece that can come off. Those with a number stand that many quarter turns from the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Cabin,
    Hatch,
    Dish,
    Bell,
    Ladder,
    Tank(u8),
    Leg(u8),
    Foot(u8),
}

/// A box that holds a piece, in the lander's own axes.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub centre: Vec3,
    pub rotation: Quat,
    pub half_size: Vec3,
}

impl Piece {
    pub fn all() -> impl Iterator<Item = Self> {
        let body = [Self::Cabin, Self::Hatch, Self::Dish, Self::Bell, Self::Ladder];
        let legs = (0..4).flat_map(|leg| [Self::Leg(leg), Self::Foot(leg)]);
        body.into_iter().chain([1, 3].map(Self::Tank)).chain(legs)
    }

    pub fn bounds(self) -> Bounds {
        let block = |centre, half_size| Bounds { centre, rotation: Quat::IDENTITY, half_size };
        let rod = |from: Vec3, to: Vec3, half_width: f32| Bounds {
            centre: from.midpoint(to),
            rotation: Quat::from_rotation_arc(Vec3::Y, (from - to).normalize()),
            half_size: Vec3::splat(half_width).with_y(0.5 * from.distance(to)),
        };
        let knee = HIP.lerp(ANKLE, SLEEVE_SHARE);
        let (first, turns) = match self {
            Self::Cabin => (block(vec3(0.0, 2.05, 0.0), vec3(1.4, 1.2, 1.4)), 0),
            Self::Hatch => (block(vec3(0.0, 1.7, 1.6), vec3(0.42, 0.65, 0.12)), 0),
            Self::Dish => (block(vec3(1.25, 3.55, 0.4), Vec3::splat(0.4)), 0),
            Self::Bell => (block(vec3(0.0, -1.45, 0.0), vec3(0.7, 0.5, 0.7)), 0),
            Self::Ladder => (rod(vec3(0.0, 0.92, 2.2), vec3(0.0, -1.95, 2.72), 0.3), 0),
            Self::Tank(turns) => (block(vec3(0.0, 1.3, 1.74), Vec3::splat(0.48)), turns),
            Self::Leg(turns) => (rod(HIP, knee, 0.22), turns),
            Self::Foot(turns) => (rod(knee, ANKLE, 0.3), turns),
        };
        let turn = quarter(turns);
        Bounds { centre: turn * first.centre, rotation: turn * first.rotation, ..first }
    }
}

/// The turn that takes the first leg to another, in the order of [`PADS`].
pub fn quarter(turns: u8) -> Quat {
    Quat::from_rotation_y(-FRAC_PI_2 * f32::from(turns))
}
