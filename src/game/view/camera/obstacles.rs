//! Keeps the chase camera in open air: out of walls, leaves and liquid, and out of the lander.

use bevy::prelude::*;

use super::framing::STEEPEST_BOOM;
use crate::voxel::{Voxel, VoxelQuery};

/// The room that the camera keeps round itself, in m.
pub const CAMERA_RADIUS: f32 = 0.9;
/// On a shorter boom than this, in m, the camera would be among the lander's parts.
pub const SHORTEST_BOOM: f32 = 7.0;
/// A boom that starts among leaves or in liquid looks for air this far out, in m.
pub const FARTHEST_SEARCH: f32 = 30.0;
/// A boom is tested at intervals of this many metres.
const STEP: f32 = 0.5;

/// The turn that points z along a boom with this yaw (x) and pitch (y), in radians.
pub fn boom_rotation(facing: Quat, angles: Vec2) -> Quat {
    facing * Quat::from_rotation_y(angles.x) * Quat::from_rotation_x(-angles.y)
}

/// Whether the camera has only air round it here.
pub fn has_room(ground: &VoxelQuery, at: Vec3) -> bool {
    let tips = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain([Vec3::ZERO]);
    tips.map(|tip| at + tip * CAMERA_RADIUS).all(|point| ground.voxel(point) == Voxel::AIR)
}

/// How long a boom can be, up to `wanted`, or `None` if there is no room on it at all. It may lead
/// out of the leaves or the liquid that the lander is in, but through nothing after that.
pub fn free_length(ground: &VoxelQuery, pivot: Vec3, boom: Quat, wanted: f32) -> Option<f32> {
    let mut longest = None;
    for step in 1..=(wanted / STEP).ceil() as u32 {
        let length = (step as f32 * STEP).min(wanted);
        let at = pivot + boom * Vec3::Z * length;
        if length >= SHORTEST_BOOM && has_room(ground, at) {
            longest = Some(length);
        } else if longest.is_some() || ground.voxel(at).is_firm() {
            break;
        }
    }
    longest
}

/// The least swing away from a boom at `pitch` that finds room, as a yaw and a pitch to add.
pub fn dodge(ground: &VoxelQuery, pivot: Vec3, facing: Quat, pitch: f32) -> Option<Vec2> {
    // Some room to spare keeps it from dodging again at once.
    let is_roomy = |swing: &Vec2, spare: f32| {
        let boom = boom_rotation(facing, *swing + Vec2::Y * pitch);
        let enough = SHORTEST_BOOM + spare;
        free_length(ground, pivot, boom, FARTHEST_SEARCH).is_some_and(|length| length >= enough)
    };
    let pitches = [0.0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9, 1.2, -1.2, -1.5];
    let swings = [0.0, 0.5, -0.5, 1.0, -1.0, 1.6, -1.6, 2.3, -2.3, 3.1]
        .into_iter()
        .flat_map(|yaw| pitches.map(|rise| Vec2::new(yaw, rise)))
        .filter(|swing| (-0.4..=STEEPEST_BOOM + 0.1).contains(&(pitch + swing.y)));
    [3.0, 0.0].into_iter().find_map(|spare| swings.clone().find(|swing| is_roomy(swing, spare)))
}
