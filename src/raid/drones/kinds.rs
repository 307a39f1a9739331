//! The three drones, and the numbers that make each what it is.

use std::f32::consts::PI;

use glam::Vec3;

/// A warden's shield covers this many radians to each side of its front, and this many upward.
pub const SHIELD_HALF_WIDTH: f32 = 1.25;
const SHIELD_HEIGHT: f32 = 0.6;

/// What kind of drone it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DroneKind {
    /// Hovers on a beat, sees in a cone, and fires slow bolts.
    Sentry,
    /// Lies still until it notices someone, then runs at them and explodes.
    Crawler,
    /// Guards the relic behind a shield, and fires bolts in a fan.
    Warden,
}

/// A drone's measurements and abilities. Lengths are in m, times in s, and angles in radians.
#[derive(Clone, Copy, Debug)]
pub struct DroneSpec {
    /// Of the ball that bolts hit.
    pub radius: f32,
    /// The height of its centre over the ground.
    pub hover: f32,
    /// The hits that destroy it.
    pub health: f32,
    /// Its speeds when calm and when hunting, in m/s.
    pub calm_speed: f32,
    pub hunting_speed: f32,
    /// In rad/s.
    pub turn_rate: f32,
    /// How far it sees until it hunts, and how far to each side of where it looks.
    pub sight: f32,
    pub half_angle: f32,
    /// How long an attack is announced for, and the pause after one.
    pub wind_up: f32,
    pub cooldown: f32,
    /// The harm from one bolt, or at the centre of its blast.
    pub harm: f32,
}

impl DroneKind {
    pub const ALL: [Self; 3] = [Self::Sentry, Self::Crawler, Self::Warden];

    pub fn spec(self) -> DroneSpec {
        match self {
            Self::Sentry => DroneSpec {
                radius: 0.8,
                hover: 3.4,
                health: 4.0,
                calm_speed: 2.0,
                hunting_speed: 6.0,
                turn_rate: 3.0,
                sight: 20.0,
                half_angle: 0.5,
                wind_up: 0.8,
                cooldown: 1.0,
                harm: 22.0,
            },
            Self::Crawler => DroneSpec {
                radius: 0.7,
                hover: 0.45,
                health: 2.0,
                calm_speed: 0.0,
                hunting_speed: 7.6,
                turn_rate: 9.0,
                sight: 10.0,
                half_angle: PI,
                wind_up: 0.7,
                cooldown: 0.0,
                harm: 60.0,
            },
            Self::Warden => DroneSpec {
                radius: 1.1,
                hover: 1.5,
                health: 9.0,
                calm_speed: 0.0,
                hunting_speed: 1.6,
                turn_rate: 1.25,
                sight: 16.0,
                half_angle: 1.2,
                wind_up: 0.7,
                cooldown: 0.8,
                harm: 28.0,
            },
        }
    }

    /// Whether a drone that looks along `facing` stops a bolt that comes from the side `toward`.
    pub fn deflects(self, facing: Vec3, toward: Vec3) -> bool {
        let (front, level) = (facing.with_y(0.0), toward.with_y(0.0));
        self == Self::Warden
            && toward.y.atan2(level.length()) < SHIELD_HEIGHT
            && front.angle_between(level) < SHIELD_HALF_WIDTH
    }
}
