//! Viewpoints at the sites: before their structures, inside them, and in the wild nearby.

use bevy::prelude::*;

use super::framing::{bearings, clear_distance, sunlight, sunward};
use crate::{
    Site, SiteKind, World,
    worldgen::{ramp, structures::Structure},
};

/// The height of a standing figure's eyes, in m.
const EYE_HEIGHT: f32 = 1.7;
/// A structure is seen from this far outside its walls, in m.
const STAND_OFF: f32 = 34.0;

/// The structure of this kind that is nearest `site`.
fn nearest<'a>(world: &'a World, kind: SiteKind, site: &Site) -> Option<&'a Structure> {
    let away = |&index: &usize| world.sites[index].centre().distance(site.centre());
    let of_kind = (0..world.sites.len()).filter(|&index| world.sites[index].kind == kind);
    of_kind.min_by(|a, b| away(a).total_cmp(&away(b))).map(|index| world.structure(index))
}

/// Faces a structure from a little above, on a side that shows its entrance and is in the sun.
pub fn structure(world: &World, kind: SiteKind, site: &Site) -> Option<Transform> {
    let structure = nearest(world, kind, site)?;
    let (min, max) = structure.bounds();
    let (min, max) = (min.as_vec3().with_y(structure.entrance.y), max.as_vec3());
    let (middle, radius) =
        (min.midpoint(max).with_y(min.y.lerp(max.y, 0.2)), 0.5 * (max - min).max_element());
    let front = (structure.entrance - middle).xz().normalize_or(Vec2::X);
    let distance = radius + STAND_OFF;
    let eyes = bearings().flat_map(|side| {
        [0.3, 0.5, 0.75].map(|rise| (side, rise, middle + side.extend(rise).xzy() * distance))
    });
    let score = |&(side, rise, eye): &(Vec2, f32, Vec3)| {
        let across = side.perp().extend(0.0).xzy() * 0.4 * radius;
        let is_seen = |at: Vec3| clear_distance(world, eye, at - eye, distance) > 0.6 * distance;
        let seen =
            [-across, Vec3::ZERO, across].into_iter().filter(|&aside| is_seen(middle + aside));
        let from_front = side.angle_to(front).abs();
        2.0 * seen.count() as f32
            - (from_front - 0.5).abs()
            - 1.2 * (side.dot(sunward(world)) - 0.4).abs()
            - 2.0 * rise
    };
    let (_, (.., eye)) = eyes.map(|eye| (score(&eye), eye)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Transform::from_translation(eye).looking_at(middle, Vec3::Y))
}

/// Stands in one of the larger rooms of the nearest temple, where the most of it is in view.
pub fn interior(world: &World, site: &Site) -> Option<Transform> {
    let rooms = &nearest(world, SiteKind::Temple, site)?.rooms;
    let room =
        rooms.iter().max_by_key(|room| (room.is_inner, (room.max - room.min).element_product()))?;
    let (min, max) = (room.min.as_vec3(), room.max.as_vec3());
    let middle = min.midpoint(max).with_y(min.y + EYE_HEIGHT + 0.7);
    let eyes = bearings().flat_map(|side| {
        [1.2, 2.4, 3.6].map(|from_wall| {
            let out = side / side.abs().max_element()
                * (0.5 * (max - min).xz() - from_wall).max(Vec2::ONE);
            (middle.xz() + out).extend(min.y + EYE_HEIGHT).xzy()
        })
    });
    let score = |&eye: &Vec3| {
        let turned = |turn: f32| Quat::from_rotation_y(turn) * (middle - eye);
        let turns = (-8..=8_i8).map(|step| 0.1 * f32::from(step));
        let depths = turns.map(|turn| clear_distance(world, eye, turned(turn), 20.0));
        // A pillar at arm's length would fill the picture.
        let openness = depths.map(|depth| 0.3 * depth.sqrt() - ramp(3.5, 1.5, depth));
        openness.sum::<f32>() - 0.4 * (eye.distance(room.door.as_vec3()) - 3.0).abs()
    };
    let eye = eyes.max_by(|a, b| score(a).total_cmp(&score(b)))?;
    Some(Transform::from_translation(eye).looking_at(middle, Vec3::Y))
}

/// Stands on open ground near the site, and looks where there is most to see nearby.
pub fn ground(world: &World, site: &Site) -> Option<Transform> {
    let farthest = 0.4 * world.layout.size.min_element() as f32;
    let places = [90.0_f32, 125.0, 170.0]
        .into_iter()
        .flat_map(|away| bearings().map(move |side| site.centre() + side * away.min(farthest)));
    let mut places: Vec<_> = (places.filter(|&at| world.layout.beyond_edge(at) < 0.0))
        .map(|at| (at, world.column_at(at)))
        .filter(|(at, column)| column.level.is_none() && world.skyline_at(*at) <= column.top as f32)
        .map(|(at, column)| {
            let by_water = 0.5 * ramp(40.0, 8.0, column.shore);
            let merit = sunlight(world, at) + by_water + f32::from(column.tile.is_bare_ground());
            (
                merit - 2.0 * (column.slope - 0.15).abs(),
                at.extend(column.top as f32 + EYE_HEIGHT).xzy(),
            )
        })
        .collect();
    places.sort_by(|a, b| b.0.total_cmp(&a.0));
    let looks = places.into_iter().take(8).flat_map(|(merit, eye)| {
        let is_sunlit =
            clear_distance(world, eye, world.planet().look.sun.direction(), 60.0) >= 60.0;
        bearings().step_by(2).map(move |ahead| {
            // Something in the middle distance is best: neither a wall nor an empty plain.
            let interest = |turn: f32| {
                let way = ahead.rotate(Vec2::from_angle(turn)).extend(0.03).xzy();
                let depth = clear_distance(world, eye, way, 90.0);
                ramp(4.0, 20.0, depth) - 0.4 * ramp(50.0, 90.0, depth)
            };
            let sights = [-0.6, -0.3, 0.0, 0.3, 0.6].map(interest).iter().sum::<f32>();
            let sidelight = 1.5 * (ahead.dot(sunward(world)) + 0.1).abs();
            (merit + 2.0 * f32::from(is_sunlit) + sights - sidelight, eye, ahead)
        })
    });
    let (_, eye, ahead) = looks.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Transform::from_translation(eye).looking_to(ahead.extend(-0.1).xzy(), Vec3::Y))
}
