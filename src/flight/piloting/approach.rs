//! Where a flight starts, and what stands between it and the site.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::flight::{
    Motion,
    craft::{STANCE, facing},
    guidance,
};
use crate::worldgen::{Site, World, ramp};

/// How far from the site a flight starts, and how high above it, in m.
const DISTANCE: f32 = 800.0;
const HEIGHT: f32 = 560.0;
/// How fast the craft then moves toward the site, and down, in m/s.
const SPEED: f32 = 18.0;
const SINK: f32 = 9.0;
/// How far above everything on the way a flight starts, in m.
const HEADROOM: f32 = 200.0;
/// Between these shares of the craft's weight, the wind's drag comes to decide the heading.
const STRONG_WIND: [f32; 2] = [0.1, 0.3];
/// A tailwind is then worth as much as starting this much further inside the world's edge, in m.
const TAILWIND_MERIT: f32 = 40.0;
/// Trees and boulders stay under this, in m above the grid.
const CLUTTER: f32 = 36.0;
/// How far the craft keeps from a structure that it passes, in m.
const TOWER_BERTH: f32 = 10.0;

/// The craft as control is handed over: heading for the site, on a line that clears the land.
pub fn start(world: &World, site: &Site) -> Motion {
    shortened_start(world, site, 1.0)
}

/// The same, with only this `share` of the usual way to go.
pub fn shortened_start(world: &World, site: &Site, share: f32) -> Motion {
    let farthest = (share * DISTANCE).min(0.3 * world.layout.size.min_element() as f32);
    let heading = best_heading(world, site, farthest);
    // Cruising is slow in thick air, so the whole approach shrinks to fit the tank.
    let scale = share * guidance::cruise_speed(&world.planet().flight, heading) / guidance::CRUISE;
    let distance = farthest.min(scale * DISTANCE);
    let from = site.centre() - heading * distance;
    let velocity = (heading * SPEED * distance / DISTANCE).extend(-SINK * scale).xzy();
    let height = (site.y + scale * HEIGHT)
        .max(clear_height(world, from, site.centre()) + scale * HEADROOM)
        .max(clear_start(world, from, site.centre(), velocity) + STANCE);
    Motion {
        position: Vec3::new(from.x, height, from.y),
        rotation: facing(heading),
        velocity,
        spin: Vec3::ZERO,
    }
}

/// As far as the world's edges allow, it has a strong wind behind it, or else the sun to one side,
/// since that light shows the land best.
fn best_heading(world: &World, site: &Site, distance: f32) -> Vec2 {
    let flight = &world.planet().flight;
    let sun = world.planet().look.sun.direction().xz().normalize();
    let downwind = flight.wind_velocity().xz().normalize_or_zero()
        * ramp(STRONG_WIND[0], STRONG_WIND[1], flight.wind_load());
    let merit = |heading: &Vec2| {
        let inside = |along: f32| -world.layout.beyond_edge(site.centre() + *heading * along);
        inside(-distance).min(100.0) + 0.02 * inside(distance)
            - 40.0 * (heading.dot(sun) - 0.1).abs()
            + TAILWIND_MERIT * heading.dot(downwind)
    };
    let headings = (0..16).map(|turn| Vec2::from_angle(turn as f32 * std::f32::consts::FRAC_PI_8));
    headings.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(Vec2::X)
}

/// The height at `from` from which a steady `velocity` clears everything as far as `to`.
fn clear_start(world: &World, from: Vec2, to: Vec2, velocity: Vec3) -> f32 {
    let slope = -velocity.y / velocity.xz().length();
    let needed = |at: Vec2| clear_height_at(world, at) + slope * at.distance(from);
    places_between(from, to).map(needed).fold(f32::MIN, f32::max)
}

/// At rest, with the pads `height` m straight above the site.
pub fn drop_start(site: &Site, height: f32) -> Motion {
    Motion { position: site.position() + Vec3::Y * (height + STANCE), ..Motion::default() }
}

/// A height that clears everything on the straight way between two places.
pub fn clear_height(world: &World, from: Vec2, to: Vec2) -> f32 {
    places_between(from, to).map(|at| clear_height_at(world, at)).fold(f32::MIN, f32::max)
}

fn clear_height_at(world: &World, at: Vec2) -> f32 {
    let built = world.structure_top_near(at, TOWER_BERTH).unwrap_or(f32::MIN);
    (world.rough_height(at) + CLUTTER).max(built + TOWER_BERTH)
}

fn places_between(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> {
    let samples = (from.distance(to) / 10.0).clamp(1.0, 200.0) as u32;
    (0..=samples).map(move |index| from.lerp(to, index as f32 / samples as f32))
}
