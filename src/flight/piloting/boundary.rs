//! The world's edge: a warning first, and then the craft is flown back.

use glam::{Vec3, Vec3Swizzles};

use crate::flight::{
    Controls, Motion, Situation, approach, assisted::yaw_toward, controls::thrust_toward,
};
use crate::worldgen::World;

/// The warning comes this long before the edge, in s.
const WARNING_SECONDS: f32 = 10.0;
/// Control is handed back this far inside, in m.
const INSET: f32 = 20.0;
/// How fast the craft is flown back, in m/s.
const RETURN_SPEED: f32 = 12.0;

/// How a craft stands to the world's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Boundary {
    #[default]
    Clear,
    Near,
    TurningBack,
}

impl Boundary {
    pub fn next(self, world: &World, motion: &Motion) -> Self {
        let beyond = |seconds: f32| {
            world.layout.beyond_edge((motion.position + motion.velocity * seconds).xz())
        };
        if beyond(0.0) > if self == Self::TurningBack { -INSET } else { 0.0 } {
            Self::TurningBack
        } else if beyond(WARNING_SECONDS) > 0.0 {
            Self::Near
        } else {
            Self::Clear
        }
    }
}

/// Turns and heads for the middle of the world, clear of the land on either side.
pub fn turn_back(world: &World, situation: &Situation) -> Controls {
    let Motion { position, velocity, .. } = situation.motion;
    let home = -position.xz().normalize_or_zero() * RETURN_SPEED;
    let clear = approach::clear_height(
        world,
        position.xz() + 5.0 * velocity.xz(),
        position.xz() + 5.0 * home,
    );
    let wanted = Vec3::new(home.x, (clear - position.y).clamp(0.0, RETURN_SPEED), home.y);
    let yaw = yaw_toward(&situation.motion, Vec3::ZERO);
    Controls { yaw, ..Controls::for_thrust(thrust_toward(wanted, situation), situation) }
}
