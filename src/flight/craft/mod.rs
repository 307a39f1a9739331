//! The lander: its measurements, its tank and its motion, and below those its legs, rope, drag,
//! damage and upgrades.

pub mod air;
pub mod damage;
pub mod legs;
pub mod pieces;
pub mod rope;
pub mod upgrades;

use glam::{Quat, Vec2, Vec3};

use upgrades::Upgrades;

/// One g, in m/s².
pub const EARTH_GRAVITY: f32 = 9.81;
/// The craft's mass with an empty tank, in kg.
const DRY_MASS: f32 = 4700.0;
/// The engine's force at full throttle, in N: twice the weight of 6 t at 1 g.
const THRUST: f32 = 2.0 * 6000.0 * EARTH_GRAVITY;
/// The engine's effective exhaust velocity, in m/s.
const EXHAUST_SPEED: f32 = 6000.0;
/// The most that the tank holds, in m/s; with more, the craft could not hover at 1.5 g.
const CAPACITY: f32 = 2400.0;
/// The moment of inertia about every axis, for each kg; in m².
pub const INERTIA: f32 = 5.0;
/// The most that the attitude thrusters give, in rad/s².
pub const MAX_SPIN_UP: f32 = 3.0;
/// From the centre of mass down to the soles of the pads, in m.
pub const STANCE: f32 = 2.6;
/// From the soles to the top of the cabin, and from the centre out to the rim of a pad; in m.
pub const HEIGHT: f32 = 6.0;
pub const REACH: f32 = 4.5;
pub const PAD_RADIUS: f32 = 0.4;
/// The centres of the pads, which are 8 m across.
pub const PADS: [Vec3; 4] = {
    let (out, y) = (2.83, PAD_RADIUS - STANCE);
    [
        Vec3::new(out, y, out),
        Vec3::new(-out, y, out),
        Vec3::new(-out, y, -out),
        Vec3::new(out, y, -out),
    ]
};

/// Fuel, counted as the speed that it can add, in m/s. The rocket equation gives its mass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tank {
    pub left: f32,
    pub full: f32,
    /// What the craft carries besides, in kg.
    pub cargo: f32,
    /// These change what the engine makes of the fuel.
    pub upgrades: Upgrades,
}

impl Tank {
    /// Full, with enough to hover this long under `gravity`.
    pub fn to_hover(seconds: f32, gravity: f32) -> Self {
        let full = (seconds * gravity).min(CAPACITY);
        Self { left: full, full, ..Self::default() }
    }

    pub fn share(self) -> f32 {
        self.left / self.full
    }

    /// The mass of the whole craft, in kg.
    pub fn mass(self) -> f32 {
        DRY_MASS * (self.left / EXHAUST_SPEED).exp() + self.cargo
    }

    /// What full throttle gives at this mass, in m/s².
    pub fn thrust(self) -> f32 {
        THRUST * self.upgrades.thrust_factor() / self.mass()
    }

    /// Runs the engine, and returns the acceleration that there was fuel for.
    pub fn burn(&mut self, throttle: f32, seconds: f32) -> f32 {
        let thirst = self.upgrades.thirst_factor();
        let burned = (throttle * self.thrust() * seconds * thirst).min(self.left);
        self.left -= burned;
        burned / thirst / seconds
    }
}

/// A rigid body's pose and velocities, in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    /// Its angular velocity, in rad/s.
    pub spin: Vec3,
}

impl Motion {
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// The angle from upright, in degrees.
    pub fn tilt(&self) -> f32 {
        self.up().angle_between(Vec3::Y).to_degrees()
    }

    /// The rotation with its tilt taken out.
    pub fn heading(&self) -> Quat {
        Quat::from_rotation_arc(self.up(), Vec3::Y) * self.rotation
    }

    pub fn horizontal_speed(&self) -> f32 {
        self.velocity.with_y(0.0).length()
    }

    /// Height of the soles of an upright craft, in m.
    pub fn feet(&self) -> f32 {
        self.position.y - STANCE
    }
}

/// The upright rotation whose front, which is -z, points this way along x and z.
pub fn facing(way: Vec2) -> Quat {
    Quat::from_rotation_y(f32::atan2(-way.x, -way.y))
}
