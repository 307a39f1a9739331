//! The astronaut's size, and the ground under their boots.
//!
//! The floor comes from the voxel query and never from a collider, which can lag behind sliding
//! sand. So there is always a floor, and it is right to the grain.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    voxel::VoxelQuery,
    worldgen::{floor as column_of, span},
};

/// The upright capsule that holds the astronaut, in m.
pub const RADIUS: f32 = 0.35;
pub const HEIGHT: f32 = 1.8;
/// The highest step that is taken without a jump, in m: one voxel, with a little to spare.
pub const STEP: f32 = 1.05;
/// From the soles up to the shoulders, where the bolt tool is held; in m.
pub const SHOULDERS: f32 = 1.35;

/// The height of the highest ground under any part of an astronaut whose soles are at `feet`. If
/// they are buried it is above them, so that they rise to the surface.
pub fn floor(ground: &VoxelQuery, feet: Vec3) -> f32 {
    let knees = feet + Vec3::Y * 0.5;
    let columns = span(column_of(feet.xz() - RADIUS), column_of(feet.xz() + RADIUS));
    let top_of = |corner: Vec2| {
        let is_underfoot = feet.xz().clamp(corner, corner + 1.0).distance(feet.xz()) < RADIUS;
        let centre = (corner + 0.5).extend(knees.y).xzy();
        let top = is_underfoot.then(|| ground.firm_floor_under(centre))?;
        (top <= feet.y + STEP && has_headroom(ground, centre.with_y(top))).then_some(top)
    };
    let tops = columns.filter_map(|column| top_of(column.as_vec2()));
    tops.fold(ground.firm_floor_under(knees), f32::max)
}

/// Whether there is room to stand upright on this point.
pub fn has_headroom(ground: &VoxelQuery, feet: Vec3) -> bool {
    [0.5, 1.5].into_iter().all(|up| !ground.voxel(feet + Vec3::Y * up).is_firm())
}

/// How far liquid comes up from `feet`, in m.
pub fn liquid_depth(ground: &VoxelQuery, feet: Vec3) -> f32 {
    let level = ground.is_liquid(feet + Vec3::Y * 0.05).then(|| ground.surface_at(feet.xz()).level);
    level.flatten().map_or(0.0, |level| (level as f32 - feet.y).max(0.0))
}
