//! Gravity, wind, gusts, updraughts and drag, from the planet file.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use crate::flight::{Difficulty, Motion, Tank, craft::EARTH_GRAVITY, legs::FRICTION};
use crate::{
    planet::Flight,
    worldgen::{RandomStream, World, ramp},
};

/// The force of Earth's air at 1 m/s, in N.
const DRAG_COEFFICIENT: f32 = 22.0;
/// How long a gust lasts, in s.
const GUST_SECONDS: f32 = 3.5;
/// The share of the gusts that the craft must stand up to. Stronger ones pass before it slides far.
const LASTING_GUSTS: f32 = 0.5;

impl Flight {
    /// The acceleration of gravity, in m/s².
    pub fn pull(&self) -> f32 {
        self.gravity * EARTH_GRAVITY
    }

    /// The steady part of the wind.
    pub fn wind_velocity(&self) -> Vec3 {
        Quat::from_rotation_y(-self.wind_bearing.to_radians()) * Vec3::NEG_Z * self.wind
    }

    /// The airspeed at which drag equals the craft's weight, in m/s; infinite in a vacuum.
    pub fn terminal_speed(&self) -> f32 {
        // A craft comes in to land with about half of its fuel.
        let full = Difficulty::Normal.tank(self.pull());
        let weight = Tank { left: 0.5 * full.left, ..full }.mass() * self.pull();
        (weight / (DRAG_COEFFICIENT * self.air)).sqrt()
    }

    /// The wind's drag on a standing craft, as a share of its weight.
    pub fn wind_load(&self) -> f32 {
        ((self.wind + LASTING_GUSTS * self.gusts) / self.terminal_speed()).powi(2)
    }

    /// A sentence for the player, if the wind would drag a landed craft along the ground.
    pub fn wind_warning(&self) -> Option<String> {
        let Self { wind, gusts, .. } = self;
        (self.wind_load() > FRICTION).then(|| {
            format!(
                "A wind of {wind} m/s with gusts of {gusts} m/s can blow the lander off its pad: \
                 lower flight.wind, flight.gusts or flight.air, or raise flight.gravity."
            )
        })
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
