//! Shapes and colours for `MaterialKind::Glow`, as `shaders/glow.wgsl` reads them.

use bevy::{
    mesh::{MeshTag, VertexAttributeValues},
    prelude::*,
};

use super::shapes::{ball, lathe};

/// The colours that mean the same wherever they are seen.
pub const FRIENDLY: Vec3 = Vec3::new(0.1, 0.65, 1.0);
pub const HOSTILE: Vec3 = Vec3::new(1.0, 0.06, 0.02);
pub const RELIC_GOLD: Vec3 = Vec3::new(1.0, 0.6, 0.08);
/// What a job would have the player fly to.
pub const GOAL_AMBER: Vec3 = Vec3::new(1.0, 0.42, 0.04);

/// How a point of a glowing shape is drawn, at full strength.
#[derive(Clone, Copy, Default)]
pub struct Shine {
    /// The light that it gives where it faces the camera, at its rim, and along a lattice.
    pub core: f32,
    pub rim: f32,
    pub lattice: f32,
    /// The share of what is behind it that it hides.
    pub cover: f32,
}

/// `mesh`, with the shine that each of its points is given.
pub fn shining(mesh: Mesh, shine_at: impl Fn(Vec3) -> Shine) -> Mesh {
    let points =
        mesh.attribute(Mesh::ATTRIBUTE_POSITION).and_then(VertexAttributeValues::as_float3);
    let shines = points.unwrap_or_default().iter().map(|&point| shine_at(point.into()));
    let amounts: Vec<_> = shines.map(|it| [it.core, it.rim, it.lattice, it.cover]).collect();
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, amounts)
}

/// A ball of light with a radius of 1 and a soft edge.
pub fn orb() -> Mesh {
    shining(ball(Vec3::ZERO, 1.0, default()), |_| Shine { core: 1.6, ..default() })
}

/// A shaft of light that starts `base` m over its origin, and shows from far off.
pub fn shaft(base: f32) -> Mesh {
    let profile = [[0.1, base], [0.9, 60.0], [0.0, 260.0]];
    shining(lathe(&profile, 10, default()), |_| Shine { core: 0.6, ..default() })
}

/// The tag for a linear colour, at a strength from 0 to 1.
pub fn glow_tag(color: Vec3, strength: f32) -> MeshTag {
    let shares = color.extend(strength).to_array();
    MeshTag(u32::from_le_bytes(shares.map(|share| (255.0 * share).round() as u8)))
}
