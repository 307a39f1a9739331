//! Where a flight starts, and what stands between it and the site.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::{Motion, craft::STANCE};
use crate::worldgen::{Site, World};

/// How far from the site a flight starts, and how high above it, in m.
const DISTANCE: f32 = 800.0;
const HEIGHT: f32 = 560.0;
/// How fast the craft then moves toward the site, and down, in m/s.
const SPEED: f32 = 18.0;
const SINK: f32 = 9.0;
/// Trees and boulders stay under this, in m above the grid.
const CLUTTER: f32 = 36.0;
/// How far the craft keeps from a structure that it passes, in m.
const TOWER_BERTH: f32 = 10.0;

/// The craft as control is handed over: heading for the site, with the sun to one side if the
/// world's edges allow, since that light shows the land best.
pub fn start(world: &World, site: &Site) -> Motion {
    let distance = DISTANCE.min(0.3 * world.layout.size.min_element() as f32);
    let sun = world.planet().look.sun.direction().xz().normalize();
    let merit = |heading: &Vec2| {
        let inside = |along: f32| -world.layout.beyond_edge(site.centre() + *heading * along);
        inside(-distance).min(100.0) + 0.02 * inside(distance)
            - 40.0 * (heading.dot(sun) - 0.1).abs()
    };
    let headings = (0..16).map(|turn| Vec2::from_angle(turn as f32 * std::f32::consts::FRAC_PI_8));
    let heading = headings.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(Vec2::X);
    let from = site.centre() - heading * distance;
    let height = (site.y + HEIGHT).max(clear_height(world, from, site.centre()) + 200.0);
    Motion {
        position: Vec3::new(from.x, height, from.y),
        rotation: Quat::from_rotation_y(f32::atan2(-heading.x, -heading.y)),
        velocity: Vec3::new(heading.x, 0.0, heading.y) * SPEED * distance / DISTANCE
            - Vec3::Y * SINK,
        spin: Vec3::ZERO,
    }
}

/// At rest, with the pads `height` m straight above the site.
pub fn drop_start(site: &Site, height: f32) -> Motion {
    Motion { position: site.position() + Vec3::Y * (height + STANCE), ..Motion::default() }
}

/// A height that clears everything on the straight way between two places.
pub fn clear_height(world: &World, from: Vec2, to: Vec2) -> f32 {
    let samples = (from.distance(to) / 10.0).clamp(1.0, 200.0) as u32;
    let along = (0..=samples).map(|index| from.lerp(to, index as f32 / samples as f32));
    let over = |at: Vec2| {
        let built = world.structure_top_near(at, TOWER_BERTH).unwrap_or(f32::MIN);
        (world.rough_height(at) + CLUTTER).max(built + TOWER_BERTH)
    };
    along.map(over).fold(f32::MIN, f32::max)
}
