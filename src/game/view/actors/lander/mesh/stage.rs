//! The descent stage, and what hangs on it: the engine, the tanks and the ladder.

use bevy::{math::vec3, prelude::*};

use super::*;
use crate::game::view::actors::shapes::{block, pointing, strut};

/// From the axis to a corner of the stage, and to the middle of a side, in m.
const RADIUS: f32 = 2.1;
const SIDE_DEPTH: f32 = 1.94;
/// Half the width of a side, and half its height, in m.
const HALF_SIDE: f32 = 0.8;
const HALF_HEIGHT: f32 = 0.72;

pub fn descent_stage(shapes: &mut Shapes) {
    let (low, high) = (-HALF_HEIGHT, HALF_HEIGHT);
    shapes.add_hull(&[[0.0, -0.92], [1.75, -0.92], [RADIUS, low]], BLACK_FOIL);
    shapes.add_hull(&[[RADIUS, low], [RADIUS, high - 0.06], [1.98, 0.8], [1.55, 0.82]], GOLD);
    shapes.add_hull(&[[1.55, 0.82], [0.0, 0.82]], GREY_PANELS);
    for eighths in 0..8 {
        let turned = |shape: Mesh| shape.rotated_by(side(eighths));
        let corner = |x: f32, y: f32| vec3(x * HALF_SIDE, y * HALF_HEIGHT, SIDE_DEPTH + 0.01);
        let frame = [
            strut(corner(1.0, -1.0), corner(1.0, 0.95), 0.05, DARK),
            strut(corner(-1.0, -1.0), corner(1.0, -1.0), 0.05, STEEL),
        ];
        shapes.add_fittings(frame.map(turned));
        match eighths {
            // Under the tanks: a radiator, and the pipes that feed the engine.
            2 | 6 => {
                shapes.add([turned(block([0.95, 0.9, 0.08], [0.0, -0.05, SIDE_DEPTH], DARK))]);
                let fin = |row: u8| {
                    block([0.85, 0.07, 0.1], [0.0, 0.15 * f32::from(row) - 0.35, 2.0], CHROME)
                };
                let pipe = |x| strut(corner(x, -1.0), corner(x, 1.15), 0.04, CHROME);
                shapes.add_fittings((0..5).map(fin).chain([-0.75, 0.75].map(pipe)).map(turned));
            }
            0 | 4 => shapes.add([turned(block([1.3, 1.1, 0.1], [0.0, 0.0, SIDE_DEPTH], COPPER))]),
            // Where a leg is hinged.
            _ => shapes.add([turned(block([0.5, 0.36, 0.26], [0.0, 0.56, SIDE_DEPTH], DARK))]),
        }
    }
    shapes.add([
        block([0.66, 0.3, 0.24], [0.0, -0.62, -2.02], DARK),
        block([0.54, 0.2, 0.1], [0.0, -0.65, -2.12], LAMP),
    ]);
    if shapes.is_fine {
        // Bottles of the gas that presses the fuel out.
        [-0.4, 0.4].into_iter().for_each(|x| shapes.add_ball(vec3(x, 1.08, -1.62), 0.27, CHROME));
    }
}

pub fn bell(shapes: &mut Shapes) {
    // From the lip up to the throat.
    let outside =
        [[0.85, -1.95], [0.79, -1.68], [0.68, -1.42], [0.52, -1.19], [0.31, -1.02], [0.3, -0.9]];
    let inside = outside.iter().rev().map(|&[radius, y]| [radius - 0.03, y]);
    let profile: Vec<_> = [[0.0, -0.9]].into_iter().chain(inside).chain(outside).collect();
    shapes.add_round(&profile, default(), NOZZLE);
    if shapes.is_fine {
        for [radius, y] in [outside[0], outside[2]] {
            let hoop =
                [[radius - 0.02, y - 0.02], [radius + 0.04, y + 0.01], [radius - 0.03, y + 0.07]];
            shapes.add_round(&hoop, default(), STEEL);
        }
    }
    let gimbal = strut(vec3(0.0, -1.3, 0.6), vec3(0.0, -0.9, 1.1), 0.045, CHROME);
    shapes.add_fittings([1, 3, 5, 7].map(|eighths| gimbal.clone().rotated_by(side(eighths))));
}

pub fn tank(shapes: &mut Shapes) {
    let (centre, radius) = (vec3(0.0, 1.3, 1.74), 0.54);
    shapes.add_ball(centre, radius, SILVER);
    let strap = [
        [radius - 0.03, -0.08],
        [radius + 0.02, -0.07],
        [radius + 0.02, 0.07],
        [radius - 0.03, 0.08],
    ];
    shapes.add_round(&strap, Transform::from_translation(centre), RED);
    if shapes.is_fine {
        let valve = [[0.1, radius - 0.03], [0.1, radius + 0.08], [0.0, radius + 0.08]];
        shapes.add_round(&valve, pointing(centre, vec3(0.0, 1.0, 0.5)), DARK);
    }
    let stay =
        |x: f32| strut(centre + Vec3::X * x * radius, vec3(0.62 * x, 0.76, 1.92), 0.035, STEEL);
    shapes.add_fittings([-1.0, 1.0].map(stay));
}

/// The porch under the hatch, and the ladder down from it. It clears the ground on bent legs.
pub fn ladder(shapes: &mut Shapes) {
    const RUNGS: u8 = 8;
    let (top, foot) = (vec3(0.0, 0.92, 2.36), vec3(0.0, -1.95, 2.72));
    shapes.add([block([0.92, 0.06, 0.85], [0.0, 0.92, 1.95], GREY_PANELS)]);
    for aside in [-0.34, 0.34].map(|x| Vec3::X * x) {
        shapes.add([strut(foot + aside, top + aside, 0.045, WHITE)]);
        let rail = [top, vec3(0.0, 1.55, 2.26), vec3(0.0, 1.75, 1.5)].map(|at| at + 1.3 * aside);
        shapes.add_fittings([
            strut(rail[0], rail[1], 0.03, YELLOW),
            strut(rail[1], rail[2], 0.03, YELLOW),
            strut(top.lerp(foot, 0.6) + aside, vec3(0.0, -0.66, SIDE_DEPTH) + aside, 0.03, STEEL),
        ]);
    }
    shapes.add((0..RUNGS).map(|rung| {
        let at = foot.lerp(top, (f32::from(rung) + 0.2) / f32::from(RUNGS));
        strut(at - Vec3::X * 0.34, at + Vec3::X * 0.34, 0.038, WHITE)
    }));
}
