//! Gravity, wind, gusts, updraughts and drag, from the planet file.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::{Motion, craft::EARTH_GRAVITY};
use crate::{
    planet::Flight,
    worldgen::{RandomStream, World, ramp},
};

/// The force of Earth's air at 1 m/s, in N.
const DRAG_COEFFICIENT: f32 = 22.0;
/// How long a gust lasts, in s.
const GUST_SECONDS: f32 = 3.5;

impl Flight {
    /// The acceleration of gravity, in m/s².
    pub fn pull(&self) -> f32 {
        self.gravity * EARTH_GRAVITY
    }

    /// The steady part of the wind.
    pub fn wind_velocity(&self) -> Vec3 {
        Quat::from_rotation_y(-self.wind_bearing.to_radians()) * Vec3::NEG_Z * self.wind
    }
}

/// The air's velocity at `at`, this many seconds into a flight. A retry meets the same gusts.
pub fn wind(world: &World, at: Vec3, seconds: f32) -> Vec3 {
    let (flight, gusts) = (&world.planet().flight, RandomStream::new(world.recipe.seed, "gusts"));
    let [east, south] =
        [0.5, 7.5].map(|lane| gusts.perlin(Vec2::new(seconds / GUST_SECONDS, lane)));
    let shore = world.terrain.shore.distance[world.layout.cell_at(at.xz())];
    let rising = ramp(50.0, 0.0, shore) * ramp(400.0, 60.0, at.y - world.rough_height(at.xz()));
    flight.wind_velocity()
        + Vec3::new(east, 0.0, south) * flight.gusts
        + Vec3::Y * flight.updraught * rising
}

/// The air's force on the craft, in N.
pub fn drag(world: &World, motion: &Motion, seconds: f32) -> Vec3 {
    let through_air = motion.velocity - wind(world, motion.position, seconds);
    -through_air * through_air.length() * DRAG_COEFFICIENT * world.planet().flight.air
}
