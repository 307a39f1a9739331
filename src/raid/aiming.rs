//! Lines of sight and of fire: what can be seen, what a bolt meets, and where to aim it.

use glam::Vec3;

use crate::voxel::VoxelQuery;

/// Aim help takes a target whose edge is within this many radians of the crosshair.
const HELP_ANGLE: f32 = 0.11;

/// A ball that can be aimed at and hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub centre: Vec3,
    pub velocity: Vec3,
    pub radius: f32,
}

impl Target {
    /// How far a ray goes along the unit vector `direction` before it meets this, if it does.
    pub fn distance_along(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let to_centre = self.centre - origin;
        let nearest = to_centre.dot(direction);
        let half_chord_squared = self.radius.powi(2) - to_centre.length_squared() + nearest.powi(2);
        let half_chord = (half_chord_squared >= 0.0).then(|| half_chord_squared.sqrt())?;
        (nearest + half_chord >= 0.0).then_some((nearest - half_chord).max(0.0))
    }

    /// Where to aim a bolt of `speed` m/s, to meet this if it holds its course.
    pub fn lead(&self, origin: Vec3, speed: f32) -> Vec3 {
        let after_flight_to =
            |point: Vec3| self.centre + self.velocity * (point.distance(origin) / speed);
        after_flight_to(after_flight_to(after_flight_to(self.centre)))
    }
}

/// Whether nothing solid is between two points. Leaves hide what is behind them.
pub fn is_in_sight(ground: &VoxelQuery, from: Vec3, to: Vec3) -> bool {
    ground.raycast(from, to - from, from.distance(to)).is_none()
}

/// Aim help: the target that is nearest to the crosshair, if any is near enough.
pub fn helped_target(
    eye: Vec3,
    direction: Vec3,
    targets: impl Iterator<Item = Target>,
) -> Option<Target> {
    let miss = |target: &Target| {
        let offset = target.centre - eye;
        offset.angle_between(direction) - target.radius.atan2(offset.length())
    };
    targets.filter(|target| miss(target) < HELP_ANGLE).min_by(|a, b| miss(a).total_cmp(&miss(b)))
}
