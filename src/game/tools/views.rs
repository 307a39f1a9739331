//! The views that `shot` knows, and how each finds its subject in any world.

use bevy::prelude::*;

use crate::worldgen::{
    self,
    columns::{Area, Columns},
    rivers::RiverPoint,
};

/// Rise per metre: steeper than running sand stops at, and not yet bare cliff.
pub const SLIP_FACE: f32 = 0.72;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum View {
    /// The menu
    Menu,
    /// In the tunnel
    Hyperspace,
    /// In the plasma, breaking into cloud
    Entry,
    /// Early in the flight
    Approach,
    /// Just above the pad
    Touchdown,
    /// After the landing
    Debrief,
    /// The landscape from a height
    Vista,
    /// Along a broad river
    River,
    /// Across the largest lake
    Lake,
    /// Facing a high fall
    Waterfall,
    /// From inside a cave, toward its mouth
    Cave,
    /// A slide of sand or snow, under way
    Sand,
    /// A wreck in its crater
    Crater,
    /// The survey scanner alone
    Survey,
    /// The landing site
    Site,
    /// The full map, on the approach
    Map,
    /// The approach, with the profiler open
    Profiler,
    /// A river, or else the vista, with the shader lab open
    ShaderLab,
    /// The vista, with the planet editor open
    PlanetEditor,
    /// Straight down on a broad river, north up, with no particles
    Current,
}

/// Where the camera stands for a view that is not part of the voyage, or else what the world lacks.
pub fn pose(
    view: View,
    world: &worldgen::World,
    site: &crate::Site,
) -> Result<Transform, &'static str> {
    match view {
        View::River => {
            let reach = broad_river(world)?;
            let (point, along) = (&reach[4], (reach[8].at - reach[0].at).normalize_or(Vec2::X));
            // From over the water, where no tree is in the way.
            let side = Some(along.rotate(Vec2::from_angle(0.15)));
            Ok(orbit(world, surface(point), 34.0 + 3.0 * point.half_width, 0.36, side))
        }
        View::ShaderLab => pose(View::River, world, site).or_else(|_| Ok(vista(world))),
        View::Lake => lake(world).ok_or("lake"),
        View::Waterfall => waterfall(world).ok_or("waterfall"),
        View::Sand => {
            let face = world.loose_slope(SLIP_FACE).ok_or("loose ground")?;
            let downhill = -world
                .terrain
                .height
                .gradient(world.frame.cell_at(face.xz()))
                .normalize_or(Vec2::X);
            Ok(orbit(
                world,
                face - 3.0 * Vec3::Y,
                40.0,
                0.18,
                Some(downhill.rotate(Vec2::from_angle(-0.9))),
            ))
        }
        View::Cave => cave(world, site).ok_or("cave near the site"),
        View::Site => Ok(orbit(world, site.position(), 2.6 * site.kind.yard_radius(), 0.42, None)),
        View::Current => {
            let point = &broad_river(world)?[4];
            Ok(Transform::from_translation(surface(point) + Vec3::Y * 1.7 * point.half_width)
                .looking_to(Vec3::NEG_Y, Vec3::NEG_Z))
        }
        _ => Ok(vista(world)),
    }
}

/// Level loose ground, or else open ground near the site. It avoids banks, which never give way.
pub fn crash_site(world: &worldgen::World) -> Vec3 {
    let dryness = |at: Vec2| world.terrain.shore.distance[world.frame.cell_at(at)].min(25.0);
    world.loose_slope(0.2).filter(|at| dryness(at.xz()) > 15.0).unwrap_or_else(|| {
        let site = world.sites[0].centre();
        let merit = |&at: &Vec2| {
            let slope = world.terrain.slope[world.frame.cell_at(at)];
            dryness(at) - 30.0 * slope - (world.skyline_at(at) - world.rough_height(at)).abs()
        };
        let ring = bearings().map(|side| site + 85.0 * side);
        let at = ring.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(site);
        at.extend(world.skyline_at(at)).xzy()
    })
}

/// Stands downstream of the fall that shows the most liquid from there.
fn waterfall(world: &worldgen::World) -> Option<Transform> {
    let sun = sunward(world);
    let views =
        world.rivers.iter().flat_map(|river| river.waterfalls()).flat_map(|(pair, drop)| {
            let (drop, width) = (drop as f32, 2.0 * pair[0].half_width);
            let downstream = (pair[1].at - pair[0].at).normalize_or(Vec2::X);
            let foot = surface(&pair[1]) - (0.5 * width * downstream).extend(0.0).xzy();
            let distance = 22.0 + 1.3 * drop + width;
            [-0.5, -0.25, 0.0, 0.25, 0.5].map(|turn| {
                let side = downstream.rotate(Vec2::from_angle(turn));
                let eye = foot + (side * distance).extend(0.5 * drop + 9.0).xzy();
                let mut sight = (3..=8_u8).map(|step| foot.lerp(eye, f32::from(step) / 8.0));
                let is_clear = sight.all(|at| world.skyline_at(at.xz()) < at.y);
                let merit = drop.min(30.0)
                    * width.powf(1.5)
                    * (0.1 + f32::from(is_inland(world, foot.xz())))
                    * sunlight(world, eye.midpoint(foot).xz()).sqrt()
                    * (1.8 + downstream.dot(sun))
                    * (0.001 + f32::from(is_clear));
                (
                    merit - turn.abs(),
                    Transform::from_translation(eye)
                        .looking_at(foot + 0.7 * drop * Vec3::Y, Vec3::Y),
                )
            })
        });
    views.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, view)| view)
}

/// Stands over a shore of the largest lake, with the sun to one side.
fn lake(world: &worldgen::World) -> Option<Transform> {
    let lake = world.standing.lakes.iter().max_by_key(|lake| lake.cells.len())?;
    let shore = |cell: IVec2| world.standing.shore.distance[cell];
    let middle =
        world.frame.centre_of(*lake.cells.iter().min_by(|&&a, &&b| shore(a).total_cmp(&shore(b)))?);
    let shallows = bearings().filter_map(|side| {
        let mut outward = (0..200_u8).map(|step| middle + side * 5.0 * f32::from(step));
        let bank = outward.find(|&at| shore(world.frame.cell_at(at)) > 0.0)?;
        Some((bank - side * (0.7 * bank.distance(middle)).min(75.0), side))
    });
    let sun = sunward(world);
    let merit = |&(at, side): &(Vec2, Vec2)| {
        let behind = world.rough_height(at + 110.0 * side) - lake.level as f32;
        sunlight(world, at) - side.dot(sun).abs() - behind / 30.0
    };
    let (at, side) =
        shallows.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or((middle, Vec2::X));
    Some(orbit(world, at.extend(lake.level as f32).xzy(), 125.0, 0.22, Some(side)))
}

/// Stands in the tallest roofed chamber near the site, and faces the longest clear way out.
fn cave(world: &worldgen::World, site: &crate::Site) -> Option<Transform> {
    let area = Area { min: site.centre().as_ivec2() - 248, size: UVec2::splat(124), step: 4 };
    let Columns { columns, hollows } = world.columns(area);
    let hollows = hollows?;
    let is_air = |at: Vec3| {
        let column = area.column_at(at.xz());
        let down = columns.get(column).map(|column| column.top - 1 - at.y as i32);
        down.is_some_and(|down| down < 0 || hollows[column].unbounded_shr(down as u32) & 1 == 1)
    };
    let chambers =
        hollows.within(IVec2::ZERO, IVec2::MAX).filter(|&at| hollows[at].count_ones() > 12);
    let eyes = chambers.step_by(7).map(|at| {
        let floor = columns[at].top - (u128::BITS - hollows[at].leading_zeros()) as i32;
        area.centre_of(at).extend(floor as f32 + 6.0).xzy()
    });
    let looks =
        eyes.flat_map(|eye| bearings().map(move |ahead| (eye, Vec3::new(ahead.x, 0.1, ahead.y))));
    let merit = |&(eye, ahead): &(Vec3, Vec3)| {
        let clear =
            (0..40_u8).map(|step| eye + ahead * 3.0 * f32::from(step)).take_while(|&at| is_air(at));
        let (roofed, open): (Vec<_>, Vec<_>) =
            clear.partition(|at| (at.y as i32) < columns[area.column_at(at.xz())].top);
        roofed.len().min(12) * open.len().min(20)
    };
    let (eye, ahead) = looks.max_by_key(merit).filter(|look| merit(look) > 0)?;
    Some(Transform::from_translation(eye).looking_to(ahead, Vec3::Y))
}

fn surface(point: &RiverPoint) -> Vec3 {
    Vec3::new(point.at.x, point.level as f32, point.at.y)
}

/// The way to the sun, on the level.
fn sunward(world: &worldgen::World) -> Vec2 {
    world.planet().look.sun.direction().xz().normalize()
}

/// How much a place is worth looking at: 1 in the sun, and much less in the shade of a hill.
fn sunlight(world: &worldgen::World, at: Vec2) -> f32 {
    if world.is_shaded(at) { 0.2 } else { 1.0 }
}

fn is_inland(world: &worldgen::World, at: Vec2) -> bool {
    -world.frame.beyond_edge(at) > 0.06 * world.frame.size.min_element() as f32
}

/// The widest level reach that is clear of lakes.
fn broad_river(world: &worldgen::World) -> Result<&[RiverPoint], &'static str> {
    let reaches = world.rivers.iter().flat_map(|river| river.points.windows(9));
    let scored = reaches.map(|reach| {
        let point = &reach[4];
        let clear =
            world.standing.shore.distance[world.frame.cell_at(point.at)].clamp(0.0, 90.0) / 90.0;
        let is_level = reach[0].level == reach[8].level;
        (
            reach,
            [0, 4, 8].map(|at| sunlight(world, reach[at].at)).iter().product::<f32>()
                * point.half_width
                * clear
                * (0.2 + f32::from(is_level))
                * (0.2 + f32::from(is_inland(world, point.at))),
        )
    });
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(reach, _)| reach).ok_or("river")
}

fn bearings() -> impl Iterator<Item = Vec2> {
    (0..24_u8).map(|turn| Vec2::from_angle(f32::from(turn) * std::f32::consts::TAU / 24.0))
}

/// Looks at `subject` from the side that is least blocked and best lit, or nearest `preferred`.
fn orbit(
    world: &worldgen::World,
    subject: Vec3,
    distance: f32,
    pitch: f32,
    preferred: Option<Vec2>,
) -> Transform {
    let sun = sunward(world);
    let clearing = |side: Vec2| {
        let needed = |step: u8| {
            let out = distance * f32::from(step) / 12.0;
            (world.skyline_at(subject.xz() + side * out) + 3.0 - subject.y) / out
        };
        (4..=13).map(needed).fold(pitch.tan(), f32::max)
    };
    let merit = |&side: &Vec2| {
        preferred.map_or(-(side.dot(sun) - 0.1).abs(), |toward| 1.5 * side.dot(toward))
            - 4.0 * clearing(side)
    };
    let side = bearings().max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or(Vec2::X);
    let eye = subject + Vec3::new(side.x, clearing(side), side.y) * distance;
    Transform::from_translation(eye).looking_at(subject + Vec3::Y * 0.08 * distance, Vec3::Y)
}

/// Of many viewpoints, the one with the most liquid in the middle distance and peaks beyond it.
fn vista(world: &worldgen::World) -> Transform {
    let sun = sunward(world);
    let size = world.frame.size.as_vec2().min(Vec2::splat(4096.0));
    let places =
        worldgen::span(IVec2::splat(-5), IVec2::splat(5)).map(|at| at.as_vec2() / 12.0 * size);
    let eye_height = |at: Vec2| {
        (world.rough_height(at) + 110.0).max(world.terrain.lowest.lerp(world.terrain.peak, 0.55))
    };
    let merit = |&(at, ahead): &(Vec2, Vec2)| {
        let eye = eye_height(at);
        let along = |turn: f32| {
            let (mut skyline, mut merit) = (-0.7, 0.0);
            for distance in (2..28_u8).map(|step| f32::from(step) * 80.0) {
                let there = at + ahead.rotate(Vec2::from_angle(turn)) * distance;
                let rise = (world.rough_height(there) - eye) / distance;
                if rise > skyline && world.frame.beyond_edge(there) < 0.0 {
                    let (cell, terrain) = (world.frame.cell_at(there), &world.terrain);
                    let is_bank = terrain.shore.distance[cell].abs() < 20.0;
                    merit += (rise - skyline).min(0.04)
                        * sunlight(world, there)
                        * (0.4 + 3.0 * f32::from(is_bank) + terrain.slope[cell].min(1.0));
                }
                skyline = skyline.max(rise);
            }
            merit - 4.0 * (skyline - 0.1).abs().powi(2) - 2.0 * (skyline - 0.14).max(0.0)
        };
        [-0.5, -0.25, 0.0, 0.25, 0.5].map(along).iter().sum::<f32>()
            - 2.5 * (ahead.dot(sun) - 0.05).abs()
    };
    let candidates = places
        .flat_map(|at| bearings().map(move |ahead| (at, ahead)))
        .map(|view| (merit(&view), view));
    let (at, ahead) = candidates
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or((Vec2::ZERO, Vec2::X), |(_, view)| view);
    Transform::from_xyz(at.x, eye_height(at), at.y)
        .looking_to(Vec3::new(ahead.x, -0.15, ahead.y), Vec3::Y)
}
