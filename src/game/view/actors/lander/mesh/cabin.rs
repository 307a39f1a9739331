//! The cabin, and what hangs on it: the hatch, the thrusters and the aerials.

use bevy::{math::vec3, prelude::*};

use super::*;
use crate::game::view::actors::shapes::{block, part, pointing, strut};

/// From the axis to a corner of the cabin, and to the middle of a side, in m.
const RADIUS: f32 = 1.62;
const SIDE_DEPTH: f32 = 1.497;
/// The middle of a side of the sloping roof, and how far it leans back, in radians.
const ROOF: Vec3 = Vec3::new(0.0, 2.875, 1.141);
const ROOF_LEAN: f32 = 0.83;
/// The outer face of the hatch's frame, in m from the axis.
const DOORWAY_DEPTH: f32 = 1.58;

pub fn cabin(shapes: &mut Shapes) {
    shapes.add_hull(&[[0.0, 0.8], [1.4, 0.8], [1.25, 1.05]], DARK);
    shapes.add_hull(&[[1.25, 1.05], [RADIUS, 1.5]], GREY_PANELS);
    shapes.add_hull(&[[RADIUS, 1.5], [RADIUS, 1.7]], RED);
    shapes.add_hull(&[[RADIUS, 1.7], [RADIUS, 2.55], [0.85, 3.2], [0.0, 3.2]], PANELS);
    let collar = [[0.56, 3.2], [0.52, 3.42], [0.42, 3.42], [0.38, 3.3], [0.0, 3.3]];
    shapes.add_round(&collar, default(), STEEL);
    shapes.add([
        block([1.04, 1.5, 0.5], [0.0, 1.7, DOORWAY_DEPTH - 0.25], DARK),
        block([0.3, 0.06, 0.1], [0.0, 2.47, DOORWAY_DEPTH], LAMP),
        block([0.12; 3], [0.0, 3.4, 0.0], LAMP),
        block([0.1; 3], [-SIDE_DEPTH, 2.53, 0.0], RED_LAMP),
        block([0.1; 3], [SIDE_DEPTH, 2.53, 0.0], GREEN_LAMP),
    ]);

    let on_wall = Transform::from_xyz(0.0, 2.16, SIDE_DEPTH);
    let on_roof =
        Transform::from_translation(ROOF).with_rotation(Quat::from_rotation_x(-ROOF_LEAN));
    add_window(shapes, 4, on_wall, Vec2::new(0.98, 0.56));
    [2, 6]
        .into_iter()
        .for_each(|eighths| add_window(shapes, eighths, on_wall, Vec2::new(0.7, 0.36)));
    [0, 3, 4, 5]
        .into_iter()
        .for_each(|eighths| add_window(shapes, eighths, on_roof, Vec2::new(0.64, 0.44)));

    for eighths in [1, 2, 6, 7] {
        let handhold = [(-0.28, 0.0), (-0.24, 0.1), (0.24, 0.1), (0.28, 0.0)]
            .map(|(along, out)| side(eighths) * (on_roof * vec3(along, -0.2, out)));
        shapes.add_fittings(handhold.windows(2).map(|bar| strut(bar[0], bar[1], 0.022, YELLOW)));
    }
}

/// A pane in its frame, at `place` as if on the back of the hull, and then turned to its own side.
fn add_window(shapes: &mut Shapes, eighths: u8, place: Transform, size: Vec2) {
    let frame = part(Cuboid::from_size((size + 0.12).extend(0.07)), place, DARK);
    let pane =
        part(Rectangle::from_size(size), place * Transform::from_xyz(0.0, 0.0, 0.04), WINDOW);
    shapes.add([frame, pane].map(|shape| shape.rotated_by(side(eighths))));
}

pub fn hatch(shapes: &mut Shapes) {
    let face = DOORWAY_DEPTH + 0.05;
    shapes.add([block([0.84, 1.3, 0.1], [0.0, 1.7, DOORWAY_DEPTH], WHITE)]);
    let porthole = pointing(vec3(0.0, 1.98, face), Vec3::Z);
    shapes.add_round(&[[0.28, 0.0], [0.25, 0.05], [0.2, 0.02]], porthole, STEEL);
    shapes.add_round(&[[0.21, 0.02], [0.0, 0.02]], porthole, WINDOW);
    shapes.add_fittings([
        block([0.84, 0.1, 0.02], [0.0, 1.18, face], YELLOW),
        block([0.3, 0.06, 0.08], [0.2, 1.52, face], RED),
        block([0.14, 0.16, 0.08], [-0.42, 1.4, face], STEEL),
        block([0.14, 0.16, 0.08], [-0.42, 2.1, face], STEEL),
    ]);
}

/// A cluster of four attitude thrusters, on its outrigger.
pub fn thrusters(shapes: &mut Shapes) {
    let cluster = vec3(1.38, 2.0, 1.38);
    shapes.add([
        block([0.26; 3], cluster.into(), COPPER),
        strut(vec3(1.0, 1.8, 1.0), cluster, 0.055, STEEL),
    ]);
    shapes.add_fittings(
        [vec3(1.25, 2.4, 0.85), vec3(0.85, 2.4, 1.25)]
            .map(|root| strut(root, cluster, 0.03, STEEL)),
    );
    for out in [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::Z] {
        shapes.add_round(
            &[[0.035, 0.12], [0.11, 0.38], [0.0, 0.26]],
            pointing(cluster, out),
            STEEL,
        );
    }
}

pub fn dish(shapes: &mut Shapes) {
    let (root, hub) = (vec3(0.9, 2.9, 0.3), vec3(1.3, 3.68, 0.4));
    let aim = pointing(hub, vec3(0.55, 0.8, 0.25));
    let bowl = [[0.0, 0.0], [0.28, 0.06], [0.52, 0.21], [0.5, 0.22], [0.27, 0.09], [0.0, 0.03]];
    shapes.add_round(&bowl, aim, WHITE);
    shapes.add([strut(root, hub, 0.045, STEEL)]);
    let feed = aim * vec3(0.0, 0.55, 0.0);
    let rim = [vec3(0.46, 0.2, 0.0), vec3(-0.23, 0.2, 0.4), vec3(-0.23, 0.2, -0.4)];
    shapes.add_fittings(rim.map(|at| strut(aim * at, feed, 0.014, DARK)));
    shapes.add_fittings([
        block([0.09; 3], feed.into(), GOLD),
        block([0.16; 3], root.lerp(hub, 0.85).into(), DARK),
    ]);
}

pub fn antenna(shapes: &mut Shapes) {
    let (root, tip) = (vec3(-0.8, 2.9, 0.4), vec3(-0.9, 4.4, 0.45));
    shapes.add([strut(root, tip, 0.025, STEEL), block([0.07; 3], tip.into(), RED_LAMP)]);
    shapes.add_fittings([strut(root, root.lerp(tip, 0.35), 0.05, DARK)]);
    shapes.add_fittings([0.62, 0.76].map(|share| {
        let at = root.lerp(tip, share);
        strut(at - Vec3::X * 0.22, at + Vec3::X * 0.22, 0.014, STEEL)
    }));
}
