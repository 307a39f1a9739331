//! The mesh of each of the astronaut's bones. Most of the detail is on the pack, which is what the
//! shoulder camera sees.

use bevy::prelude::*;

use super::skeleton::{Bone, Side, THIGH, UPPER_ARM};
use crate::game::view::{
    actors::shapes::{Skin, ball, block, joined, lathe, strut},
    shading::Finish,
};

const CLOTH: Skin = Finish::Paint.with_color([0.68, 0.66, 0.62]);
const SHELL: Skin = Finish::Paint.with_color([0.3, 0.32, 0.36]);
const ORANGE: Skin = Finish::Paint.with_color([0.95, 0.24, 0.02]);
const RUBBER: Skin = Finish::Paint.with_color([0.045, 0.05, 0.06]);
const STEEL: Skin = Finish::Metal.with_color([0.4, 0.42, 0.46]);
const VISOR: Skin = Finish::Metal.with_color([0.9, 0.5, 0.08]);
const WHITE_LAMP: Skin = Finish::Lamp.with_color([1.0, 0.92, 0.7]);
const BLUE_LAMP: Skin = Finish::Lamp.with_color([0.03, 0.35, 0.7]);

/// The mouth of the jetpack's right nozzle on the chest, and the tool's muzzle on the forearm.
pub const NOZZLE: Vec3 = Vec3::new(0.2, -0.06, 0.3);
pub const MUZZLE: Vec3 = Vec3::new(0.0, -0.62, 0.0);

pub fn build(bone: Bone) -> Result<Mesh> {
    joined(match bone {
        Bone::Pelvis => pelvis(),
        Bone::Chest => chest().into_iter().chain(pack()).collect(),
        Bone::Head => helmet(),
        Bone::Thigh(side) => thigh(side),
        Bone::Shin(_) => shin(),
        Bone::UpperArm(_) => upper_arm(),
        Bone::Forearm(side) => forearm(side),
    })
}

fn round(profile: &[[f32; 2]], skin: Skin) -> Mesh {
    lathe(profile, 10, skin)
}

/// A band round a limb, with its middle at this height.
fn cuff(radius: f32, y: f32, width: f32, skin: Skin) -> Mesh {
    let (low, high) = (y - 0.5 * width, y + 0.5 * width);
    round(&[[0.0, low], [radius, low], [radius, high], [0.0, high]], skin)
}

/// The trunk is wider than it is deep.
fn flattened(mesh: Mesh) -> Mesh {
    mesh.scaled_by(Vec3::new(1.0, 1.0, 0.75))
}

fn pelvis() -> Vec<Mesh> {
    vec![
        flattened(round(&[[0.0, -0.15], [0.17, -0.11], [0.22, 0.0], [0.19, 0.1]], CLOTH)),
        flattened(cuff(0.215, 0.07, 0.07, RUBBER)),
        block([0.08, 0.13, 0.12], [-0.23, 0.02, 0.02], ORANGE),
    ]
}

fn chest() -> Vec<Mesh> {
    vec![
        flattened(round(
            &[[0.18, 0.05], [0.23, 0.25], [0.26, 0.42], [0.2, 0.53], [0.0, 0.56]],
            CLOTH,
        )),
        cuff(0.155, 0.55, 0.06, STEEL),
        block([0.22, 0.16, 0.07], [0.0, 0.32, -0.19], SHELL),
        block([0.05, 0.03, 0.02], [-0.05, 0.35, -0.23], BLUE_LAMP),
        block([0.05, 0.03, 0.02], [0.05, 0.35, -0.23], ORANGE),
    ]
}

fn pack() -> Vec<Mesh> {
    let tank = [[0.0, 0.08], [0.08, 0.1], [0.088, 0.15], [0.088, 0.44], [0.06, 0.5], [0.0, 0.52]];
    let bell = [[0.0, -0.03], [0.075, -0.06], [0.06, 0.02], [0.035, 0.1]];
    let thruster = |x: f32| {
        [
            round(&tank, ORANGE),
            cuff(0.094, 0.22, 0.04, RUBBER),
            cuff(0.094, 0.39, 0.04, CLOTH),
            round(&bell, STEEL),
        ]
        .map(|mesh| mesh.translated_by(Vec3::new(x, 0.0, NOZZLE.z)))
    };
    let body = [
        block([0.34, 0.46, 0.17], [0.0, 0.33, 0.23], SHELL),
        block([0.2, 0.36, 0.07], [0.0, 0.33, 0.34], CLOTH),
        block([0.14, 0.08, 0.02], [0.0, 0.22, 0.38], RUBBER),
        block([0.035, 0.16, 0.02], [0.0, 0.39, 0.38], BLUE_LAMP),
        strut(Vec3::new(-0.13, 0.55, 0.25), Vec3::new(-0.16, 0.92, 0.29), 0.008, RUBBER),
    ];
    [-NOZZLE.x, NOZZLE.x].into_iter().flat_map(thruster).chain(body).collect()
}

fn helmet() -> Vec<Mesh> {
    vec![
        ball(Vec3::new(0.0, 0.15, 0.0), 0.19, CLOTH),
        ball(Vec3::new(0.0, 0.15, -0.06), 0.158, VISOR),
        block([0.07, 0.03, 0.2], [0.0, 0.325, 0.03], ORANGE),
        block([0.05, 0.07, 0.14], [0.19, 0.2, -0.02], RUBBER),
        block([0.04, 0.05, 0.02], [0.19, 0.2, -0.1], WHITE_LAMP),
        block([0.04, 0.1, 0.1], [-0.185, 0.14, 0.0], SHELL),
    ]
}

fn thigh(side: Side) -> Vec<Mesh> {
    vec![
        round(&[[0.085, -THIGH], [0.11, -0.2], [0.115, -0.03], [0.0, 0.06]], CLOTH),
        cuff(0.115, -0.2, 0.05, ORANGE),
        block([0.04, 0.12, 0.1], [side.sign() * 0.1, -0.28, 0.0], SHELL),
    ]
}

fn shin() -> Vec<Mesh> {
    vec![
        ball(Vec3::ZERO, 0.088, RUBBER),
        block([0.12, 0.13, 0.05], [0.0, -0.02, -0.08], SHELL),
        round(&[[0.075, -0.32], [0.098, -0.13], [0.085, -0.04]], CLOTH),
        cuff(0.092, -0.3, 0.1, SHELL),
        block([0.15, 0.08, 0.27], [0.0, -0.385, -0.04], SHELL),
        block([0.165, 0.035, 0.29], [0.0, -0.435, -0.04], RUBBER),
    ]
}

fn upper_arm() -> Vec<Mesh> {
    vec![ball(Vec3::ZERO, 0.1, ORANGE), round(&[[0.068, -UPPER_ARM], [0.082, -0.05]], CLOTH)]
}

fn forearm(side: Side) -> Vec<Mesh> {
    let mut shapes = vec![
        ball(Vec3::ZERO, 0.068, RUBBER),
        round(&[[0.06, -0.24], [0.075, -0.1], [0.066, -0.03]], CLOTH),
        ball(Vec3::NEG_Y * 0.29, 0.065, RUBBER),
    ];
    if side == Side::Right {
        shapes.extend([
            block([0.11, 0.36, 0.13], [0.0, -0.3, -0.03], SHELL),
            block([0.12, 0.18, 0.03], [0.0, -0.28, -0.1], BLUE_LAMP),
            cuff(0.04, -0.54, 0.16, STEEL),
            cuff(0.055, -0.52, 0.04, ORANGE),
        ]);
    }
    shapes
}
