//! The legs. Each is a sleeve that is hinged at the hip, and a foot whose piston slides into it.

use bevy::{math::vec3, prelude::*};

use super::*;
use crate::{
    flight::{
        craft::{PAD_RADIUS, PADS},
        damage::LegState,
        pieces::{ANKLE, HIP, SLEEVE_SHARE},
    },
    game::view::{
        LanderModel,
        actors::shapes::{pointing, strut},
    },
};

/// How far the pad of a bent leg is pushed aside, in m.
const KINK: Vec3 = Vec3::new(1.0, 0.1, -0.6);
/// How far down the stump of a snapped leg hangs, in m at the pad, so that the craft stands on it.
const DROOP: Vec3 = Vec3::new(-0.5, -0.3, -0.5);

/// The move from a piece's place at rest, as its leg gives and bends. The sleeve swings from the
/// hip; the foot goes with the pad, and stays in line with the sleeve unless the leg is bent.
pub fn bend(piece: Option<Piece>, model: &LanderModel) -> Transform {
    let Some(Piece::Leg(leg) | Piece::Foot(leg)) = piece else { return Transform::IDENTITY };
    let index = usize::from(leg);
    if piece == Some(Piece::Foot(leg)) && model.damage.legs()[index] == LegState::Snapped {
        // It shows only while its loose piece is about.
        return Transform::from_scale(Vec3::ZERO);
    }
    let (lift, kink) = match model.damage.legs()[index] {
        LegState::Sound => (Vec3::ZERO, Vec3::ZERO),
        LegState::Bent => (Vec3::Y * model.damage.leg_losses()[index], KINK),
        LegState::Snapped => (DROOP, Vec3::ZERO),
    };
    let [hip, ankle, lift, kink] = [HIP, ANKLE, lift, kink].map(|point| quarter(leg) * point);
    let pad = ankle + lift + Vec3::Y * model.leg_compression[index];
    let knee_way = (pad + kink - hip).normalize();
    let knee = hip + knee_way * SLEEVE_SHARE * hip.distance(ankle);
    let (pivot, moved, way) = match piece {
        Some(Piece::Leg(_)) => (hip, hip, knee_way),
        _ => (ankle, pad, (pad - knee).normalize()),
    };
    let swing = Quat::from_rotation_arc((ankle - hip).normalize(), way);
    Transform::from_translation(moved - swing * pivot).with_rotation(swing)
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
