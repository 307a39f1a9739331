//! The legs: a spring and a damper each, with friction at the pad. Past their travel, colliders
//! take over.

use glam::Vec3;

use super::{
    Motion,
    craft::{INERTIA, PAD_RADIUS, PADS},
};

/// How far a leg shortens, in m.
pub const TRAVEL: f32 = 0.5;
/// A leg's spring and damper, for each kg of the craft: in 1/s² and 1/s.
const STIFFNESS: f32 = 16.0;
const DAMPING: f32 = 1.5;
/// A leg pushes less as it lengthens faster, between these speeds in m/s. So sand that rises over a
/// pad lifts the craft without tossing it.
const FADE: [f32; 2] = [1.1, 1.5];
const FRICTION: f32 = 0.7;
/// How fast a pad that grips kills its slip, in 1/s; much more would ring at 64 Hz.
const GRIP: f32 = 3.0;

/// What the ground does to the craft through its legs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Support {
    /// How far each leg is shortened, in m.
    pub squeeze: [f32; 4],
    /// The highest ground under a pad, in m.
    pub floor: f32,
    /// The craft's acceleration, in m/s².
    pub push: Vec3,
    /// Its angular acceleration, in rad/s².
    pub spin_up: Vec3,
}

impl Support {
    /// `lost` is how far damage has raised each pad, in m. `floor_under` gives the height of the
    /// first solid thing at or below a point.
    pub fn new(motion: &Motion, lost: [f32; 4], floor_under: impl Fn(Vec3) -> f32) -> Self {
        let mut support = Self { floor: f32::NEG_INFINITY, ..Self::default() };
        for ((pad, lost), squeeze) in PADS.iter().zip(lost).zip(&mut support.squeeze) {
            let arm = motion.rotation * (*pad + Vec3::Y * (lost - PAD_RADIUS));
            let sole = motion.position + arm;
            let floor = floor_under(sole + Vec3::Y * TRAVEL);
            support.floor = support.floor.max(floor);
            *squeeze = (floor - sole.y).clamp(0.0, TRAVEL);
            if *squeeze > 0.0 {
                let velocity = motion.velocity + motion.spin.cross(arm);
                let fade = ((FADE[1] - velocity.y) / (FADE[1] - FADE[0])).clamp(0.0, 1.0);
                let load = fade * (STIFFNESS * *squeeze - DAMPING * velocity.y).max(0.0);
                let friction = (-GRIP * velocity.with_y(0.0)).clamp_length_max(FRICTION * load);
                support.push += friction.with_y(load);
                support.spin_up += arm.cross(friction.with_y(load)) / INERTIA;
            }
        }
        support
    }

    pub fn touches(&self) -> bool {
        self.squeeze != [0.0; 4]
    }
}
