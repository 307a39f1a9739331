//! The legs: a spring and a damper each, with friction at the pad. Past their travel, colliders
//! take over.

use glam::Vec3;

use crate::flight::{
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
/// The most that a pad resists sideways, as a share of its load.
pub const FRICTION: f32 = 0.7;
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
    pads: [PadContact; 4],
}

/// One pad on the ground. All zero for a pad that is in the air.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct PadContact {
    /// From the craft's centre to the sole, in m.
    arm: Vec3,
    /// The leg's upward push on the craft, in m/s².
    load: f32,
    /// The sole's velocity along the ground, in m/s.
    slip: Vec3,
}

impl Support {
    /// `lost` is how far damage has raised each pad, in m. `floor_under` gives the height of the
    /// first solid thing at or below a point.
    pub fn new(motion: &Motion, lost: [f32; 4], floor_under: impl Fn(Vec3) -> f32) -> Self {
        let mut support = Self { floor: f32::NEG_INFINITY, ..Self::default() };
        for (leg, pad) in PADS.into_iter().enumerate() {
            let arm = motion.rotation * (pad + Vec3::Y * (lost[leg] - PAD_RADIUS));
            let sole = motion.position + arm;
            let floor = floor_under(sole + Vec3::Y * TRAVEL);
            let squeeze = (floor - sole.y).clamp(0.0, TRAVEL);
            support.floor = support.floor.max(floor);
            support.squeeze[leg] = squeeze;
            if squeeze > 0.0 {
                let velocity = motion.velocity + motion.spin.cross(arm);
                let fade = ((FADE[1] - velocity.y) / (FADE[1] - FADE[0])).clamp(0.0, 1.0);
                let load = fade * (STIFFNESS * squeeze - DAMPING * velocity.y).max(0.0);
                support.pads[leg] = PadContact { arm, load, slip: velocity.with_y(0.0) };
            }
        }
        support.against(Vec3::ZERO)
    }

    /// Adds static friction against the air's `drag`, in m/s². Friction that only answers slip
    /// would let the craft creep downwind for ever.
    pub fn against(mut self, drag: Vec3) -> Self {
        let whole_load: f32 = self.pads.iter().map(|pad| pad.load).sum();
        (self.push, self.spin_up) = (Vec3::ZERO, Vec3::ZERO);
        for PadContact { arm, load, slip } in self.pads.into_iter().filter(|pad| pad.load > 0.0) {
            let to_hold = -GRIP * slip - drag.with_y(0.0) * load / whole_load;
            let push = to_hold.clamp_length_max(FRICTION * load).with_y(load);
            self.push += push;
            self.spin_up += arm.cross(push) / INERTIA;
        }
        self
    }

    pub fn touches(&self) -> bool {
        self.squeeze != [0.0; 4]
    }
}
