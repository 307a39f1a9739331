//! The drones' meshes. Each lies round the drone's centre and faces -z. They are dark and angular,
//! with pale armour, so that they stand out on any ground and never look like the astronaut.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;

use crate::{
    game::view::{
        actors::{
            glow::{Shine, shining},
            shapes::{Skin, ball, block, joined, lathe, part, sheet, strut},
        },
        shading::Finish,
    },
    raid::{DroneKind, SHIELD_HALF_WIDTH},
    worldgen::ramp,
};

const GUNMETAL: Skin = Finish::Metal.with_color([0.09, 0.095, 0.12]);
const ARMOUR: Skin = Finish::Paint.with_color([0.36, 0.33, 0.29]);
const BRONZE: Skin = Finish::Metal.with_color([0.55, 0.28, 0.09]);
const CRIMSON: Skin = Finish::Paint.with_color([0.45, 0.02, 0.02]);
const BLACK: Skin = Finish::Paint.with_color([0.01, 0.01, 0.012]);

/// Where a drone's eye is, and its radius; in m.
pub fn eye(kind: DroneKind) -> (Vec3, f32) {
    match kind {
        DroneKind::Sentry => (Vec3::new(0.0, 0.0, -0.44), 0.27),
        DroneKind::Crawler => (Vec3::new(0.0, 0.2, 0.08), 0.3),
        DroneKind::Warden => (Vec3::new(0.0, 0.78, -0.2), 0.3),
    }
}

pub fn body(kind: DroneKind) -> Result<Mesh> {
    joined(match kind {
        DroneKind::Sentry => sentry(),
        DroneKind::Crawler => crawler(),
        DroneKind::Warden => warden(),
    })
}

fn faceted(profile: &[[f32; 2]], sides: u16, skin: Skin) -> Mesh {
    lathe(profile, sides, skin).with_computed_flat_normals()
}

/// Turns a shape that was lathed about y to point forward.
fn forward(mesh: Mesh) -> Mesh {
    mesh.rotated_by(Quat::from_rotation_x(-FRAC_PI_2))
}

fn sentry() -> Vec<Mesh> {
    let duct = [[0.24, -0.07], [0.33, -0.09], [0.35, 0.07], [0.26, 0.1], [0.24, -0.07]];
    let wing = |side: f32| {
        let canted = Transform::from_xyz(0.74 * side, 0.14, 0.08)
            .with_rotation(Quat::from_rotation_z(0.25 * side));
        [
            faceted(&duct, 10, ARMOUR).transformed_by(canted),
            part(Cuboid::new(0.5, 0.02, 0.09), canted, BLACK),
            strut(
                Vec3::new(0.3 * side, 0.05, 0.08),
                Vec3::new(0.5 * side, 0.1, 0.08),
                0.08,
                BRONZE,
            ),
            strut(
                Vec3::new(0.17 * side, -0.38, 0.1),
                Vec3::new(0.17 * side, -0.38, -0.62),
                0.045,
                BRONZE,
            ),
        ]
    };
    let hull = [
        forward(faceted(
            &[[0.0, -0.7], [0.3, -0.42], [0.45, 0.0], [0.38, 0.32], [0.0, 0.34]],
            8,
            GUNMETAL,
        )),
        forward(faceted(
            &[[0.47, -0.08], [0.49, 0.12], [0.36, 0.46], [0.27, 0.46], [0.27, 0.3]],
            8,
            ARMOUR,
        )),
        block([0.05, 0.42, 0.4], [0.0, 0.5, 0.25], CRIMSON),
    ];
    [-1.0, 1.0].into_iter().flat_map(wing).chain(hull).collect()
}

fn crawler() -> Vec<Mesh> {
    let fang =
        |x: f32| strut(Vec3::new(x, 0.0, -0.45), Vec3::new(0.4 * x, -0.2, -0.72), 0.035, BRONZE);
    vec![
        faceted(&[[0.0, -0.2], [0.34, -0.14], [0.45, 0.0], [0.0, 0.1]], 6, GUNMETAL),
        faceted(&[[0.48, -0.01], [0.42, 0.14], [0.3, 0.2], [0.28, 0.05]], 6, CRIMSON),
        block([0.3, 0.18, 0.24], [0.0, 0.03, -0.44], ARMOUR),
        fang(-0.13),
        fang(0.13),
    ]
}

/// Three of a crawler's six legs, which move together: two on `side` and one on the other.
pub fn tripod(side: f32) -> Result<Mesh> {
    let leg = |(side, turn): (f32, f32)| {
        let at = |out: f32, y: f32| Quat::from_rotation_y(turn) * Vec3::new(side * out, y, 0.0);
        let (hip, knee, foot) = (at(0.35, -0.05), at(0.68, 0.28), at(0.95, -0.45));
        [strut(hip, knee, 0.055, GUNMETAL), strut(knee, foot, 0.04, ARMOUR)]
    };
    joined([(side, -0.75), (-side, 0.0), (side, 0.75)].into_iter().flat_map(leg))
}

fn warden() -> Vec<Mesh> {
    let arm = |side: f32| {
        let pauldron = Transform::from_xyz(0.72 * side, 0.42, 0.0)
            .with_rotation(Quat::from_rotation_z(-0.4 * side));
        let barrel =
            [[0.0, -0.35], [0.19, -0.3], [0.19, 0.3], [0.12, 0.4], [0.12, 0.75], [0.0, 0.7]];
        [
            part(Cuboid::new(0.6, 0.24, 0.75), pauldron, ARMOUR),
            forward(faceted(&barrel, 6, BRONZE)).translated_by(Vec3::new(0.8 * side, 0.0, -0.1)),
            strut(
                Vec3::new(0.2 * side, 0.9, 0.1),
                Vec3::new(0.45 * side, 1.35, 0.25),
                0.055,
                BRONZE,
            ),
        ]
    };
    let trunk = [
        faceted(&[[0.0, -1.25], [0.3, -0.6], [0.62, 0.25], [0.5, 0.55], [0.0, 0.6]], 6, GUNMETAL),
        faceted(&[[0.34, -0.75], [0.56, -0.55], [0.42, -0.3]], 6, CRIMSON),
        faceted(&[[0.36, 0.85], [0.4, 0.95], [0.0, 1.15]], 6, ARMOUR),
        block([0.4, 0.4, 0.25], [0.0, 0.72, 0.15], GUNMETAL),
        // Its core shows at the back, where the shield is not.
        ball(Vec3::new(0.0, 0.1, 0.45), 0.27, Finish::Lamp.with_color([0.9, 0.25, 0.03])),
    ];
    [-1.0, 1.0].into_iter().flat_map(arm).chain(trunk).collect()
}

/// A warden's shield: a curved wall of light, as wide as what it stops.
pub fn shield() -> Result<Mesh> {
    const PANELS: u8 = 8;
    const ROWS: [[f32; 2]; 4] = [[1.15, -1.35], [1.4, -0.8], [1.4, 0.4], [1.15, 0.95]];
    let corner = |panel: u8, [radius, y]: [f32; 2]| {
        let angle = SHIELD_HALF_WIDTH * (2.0 * f32::from(panel) / f32::from(PANELS) - 1.0);
        Quat::from_rotation_y(angle) * Vec3::new(0.0, y, -radius)
    };
    let pane = |panel: u8, rows: &[[f32; 2]]| {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)];
        sheet(&corners.map(|(across, up)| corner(panel + across, rows[up])), default())
    };
    let panes = (0..PANELS).flat_map(|panel| ROWS.windows(2).map(move |rows| pane(panel, rows)));
    Ok(shining(joined(panes)?, |at| {
        let edge = ramp(0.5, 1.0, at.x.atan2(-at.z).abs() / SHIELD_HALF_WIDTH).max(ramp(
            0.6,
            1.15,
            (at.y + 0.2).abs(),
        ));
        Shine { core: 0.04 + 0.25 * edge, rim: 0.25, lattice: 0.14, cover: 0.0 }
    }))
}

/// A sentry's sight, with a side 1 long. It fades toward its far end.
pub fn cone() -> Mesh {
    let (out, along) = DroneKind::Sentry.spec().half_angle.sin_cos();
    let profile = [0.02, 0.15, 0.5, 0.9, 1.0].map(|share| [out * share, along * share]);
    forward(shining(lathe(&profile, 20, default()), |at| {
        let fade = (1.0 - 0.75 * at.length().sqrt()) * ramp(1.0, 0.9, at.length());
        Shine { core: 0.12 * fade, rim: 0.4 * fade, ..default() }
    }))
}
