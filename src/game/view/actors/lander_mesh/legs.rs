//! The legs. Each is a sleeve that is hinged at the hip, and a foot whose piston slides into it.

use bevy::{math::vec3, prelude::*};

use super::*;
use crate::{
    flight::craft::{PAD_RADIUS, PADS},
    game::view::actors::parts::{pointing, strut},
};

/// The two ends of the first leg.
const HIP: Vec3 = Vec3::new(1.42, 0.56, 1.42);
const ANKLE: Vec3 = Vec3::new(PADS[0].x, PADS[0].y - 0.16, PADS[0].z);
/// The sleeve's share of a leg's length.
const SLEEVE_SHARE: f32 = 0.6;

/// How a part moves as the legs compress.
#[derive(Clone, Copy)]
pub enum Joint {
    Fixed,
    /// It swings with this leg.
    Hip(u8),
    /// It rises with this leg's pad, and stays in line with the sleeve.
    Ankle(u8),
}

impl Joint {
    /// The move from a part's place at rest, with each pad pushed up by so many metres.
    pub fn bend(self, compression: [f32; 4]) -> Transform {
        let (Self::Hip(leg) | Self::Ankle(leg)) = self else { return Transform::IDENTITY };
        let [hip, ankle] = [HIP, ANKLE].map(|point| quarter(leg) * point);
        let lift = Vec3::Y * compression[usize::from(leg)];
        let swing =
            Quat::from_rotation_arc((ankle - hip).normalize(), (ankle + lift - hip).normalize());
        let (pivot, moved) =
            if let Self::Hip(_) = self { (hip, hip) } else { (ankle, ankle + lift) };
        Transform::from_translation(moved - swing * pivot).with_rotation(swing)
    }
}

pub fn leg(shapes: &mut Shapes) {
    let (along, length) = (pointing(HIP, ANKLE - HIP), SLEEVE_SHARE * HIP.distance(ANKLE));
    shapes.add_round(&[[0.0, 0.0], [0.17, 0.0], [0.17, length - 0.2]], along, GOLD);
    let cuff = [[0.16, length - 0.26], [0.2, length - 0.24], [0.2, length], [0.0, length]];
    shapes.add_round(&cuff, along, DARK);
    let knee = along * (Vec3::Y * (length - 0.14));
    // The braces are rooted deep in the stage, so that they stay in it as the leg swings.
    let roots = [vec3(1.6, -0.62, 0.4), vec3(0.4, -0.62, 1.6)];
    shapes.add(roots.map(|root| strut(root, knee, 0.055, STEEL)));
    shapes.add_fittings(roots.map(|root| strut(root, root.lerp(knee, 0.62), 0.085, BLACK_FOIL)));
    shapes.add_fittings(
        roots.map(|root| strut(root.lerp(knee, 0.4), HIP.lerp(knee, 0.2), 0.03, STEEL)),
    );
}

pub fn foot(shapes: &mut Shapes) {
    let sole = Transform::from_translation(PADS[0] - Vec3::Y * PAD_RADIUS);
    let pad = [[0.0, 0.0], [0.44, 0.0], [0.62, 0.14], [0.6, 0.2], [0.5, 0.15], [0.0, 0.2]];
    shapes.add_round(&pad, sole, GOLD);
    shapes.add([strut(ANKLE, HIP.lerp(ANKLE, SLEEVE_SHARE - 0.05), 0.09, CHROME)]);
    shapes.add_fittings([strut(ANKLE, ANKLE.lerp(HIP, 0.13), 0.12, COPPER)]);
    if shapes.is_fine {
        shapes.add_ball(ANKLE, 0.17, DARK);
    }
}
