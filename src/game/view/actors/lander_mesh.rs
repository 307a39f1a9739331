//! The lander's mesh, put together from primitives. It faces -z.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_8};

use bevy::prelude::*;

use super::parts::{Skin, block, part, strut};
use crate::{
    flight::craft::{PAD_RADIUS, PADS},
    game::view::shading::Finish,
};

const FOIL: Skin = Finish::Foil.with_color([0.95, 0.52, 0.07]);
const PALE: Skin = Finish::Paint.with_color([0.72, 0.73, 0.74]);
const DARK: Skin = Finish::Paint.with_color([0.035, 0.037, 0.045]);
const RED: Skin = Finish::Paint.with_color([0.7, 0.07, 0.03]);
const STEEL: Skin = Finish::Metal.with_color([0.36, 0.37, 0.4]);
const GLASS: Skin = Finish::Metal.with_color([0.01, 0.05, 0.1]);
const LAMP: Skin = Finish::Lamp.with_color([1.0, 0.92, 0.7]);

/// An eight-sided section on the lander's axis.
fn section([bottom, top]: [f32; 2], [radius_bottom, radius_top]: [f32; 2], skin: Skin) -> Mesh {
    let shape =
        ConicalFrustum { radius_top, radius_bottom, height: top - bottom }.mesh().resolution(8);
    part(
        shape,
        Transform::from_xyz(0.0, bottom.midpoint(top), 0.0)
            .with_rotation(Quat::from_rotation_y(FRAC_PI_8)),
        skin,
    )
}

/// A leg, a thruster cluster and a panel; the lander has four such quarters.
fn quarter() -> Vec<Mesh> {
    let (pad, hip) = (PADS[0], Vec3::new(1.35, 0.6, 1.35));
    let (knee, cluster) = (hip.lerp(pad, 0.55), Vec3::new(1.38, 2.0, 1.38));
    let sole =
        ConicalFrustum { radius_top: 0.62, radius_bottom: 0.45, height: 0.2 }.mesh().resolution(10);
    let mut parts = vec![
        strut(hip, knee, 0.15, FOIL),
        strut(knee, pad - Vec3::Y * 0.25, 0.09, STEEL),
        strut(Vec3::new(1.85, -0.7, 0.6), knee, 0.055, STEEL),
        strut(Vec3::new(0.6, -0.7, 1.85), knee, 0.055, STEEL),
        part(sole, Transform::from_translation(pad - Vec3::Y * (PAD_RADIUS - 0.1)), FOIL),
        strut(cluster * Vec3::new(0.7, 0.9, 0.7), cluster, 0.07, STEEL),
        block([0.28; 3], cluster.into(), DARK),
        block([0.9, 0.9, 0.06], [0.0, 0.0, 1.95], DARK),
    ];
    parts.extend(
        [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::Z]
            .map(|out| strut(cluster, cluster + out * 0.36, 0.075, STEEL)),
    );
    parts
}

pub fn build() -> Result<Mesh> {
    let dish =
        ConicalFrustum { radius_top: 0.5, radius_bottom: 0.08, height: 0.2 }.mesh().resolution(10);
    let mut parts = vec![
        section([-0.9, -0.75], [1.8, 2.1], DARK),
        section([-1.95, -0.9], [0.85, 0.35], STEEL),
        section([0.75, 1.05], [1.5, 1.2], DARK),
        section([1.05, 1.5], [1.25, 1.62], PALE),
        section([1.5, 1.68], [1.63, 1.63], RED),
        section([1.68, 2.55], [1.62, 1.62], PALE),
        section([2.55, 3.2], [1.62, 0.85], PALE),
        section([3.2, 3.42], [0.55, 0.5], STEEL),
        block([1.05, 0.55, 0.08], [0.0, 2.15, -1.5], GLASS),
        block([0.95, 0.5, 0.08], [0.0, 2.15, 1.5], GLASS),
        block([3.06, 0.4, 0.5], [0.0, 2.15, 0.0], GLASS),
        block([0.5, 0.2, 0.2], [0.0, -0.65, -2.0], LAMP),
        block([0.14; 3], [0.0, 3.5, 0.0], LAMP),
        strut(Vec3::new(0.9, 2.9, 0.3), Vec3::new(1.3, 3.7, 0.4), 0.04, STEEL),
        part(
            dish,
            Transform::from_xyz(1.35, 3.78, 0.4).with_rotation(Quat::from_rotation_z(-0.6)),
            PALE,
        ),
        strut(Vec3::new(-0.8, 2.9, 0.4), Vec3::new(-0.9, 4.4, 0.45), 0.025, STEEL),
    ];
    for turn in 0..4_u8 {
        let turn = Quat::from_rotation_y(f32::from(turn) * FRAC_PI_2);
        parts.extend(quarter().into_iter().map(|part| part.rotated_by(turn)));
    }
    let mut whole = section([-0.75, 0.75], [2.1, 2.1], FOIL);
    parts.iter().try_for_each(|part| whole.merge(part))?;
    Ok(whole)
}
