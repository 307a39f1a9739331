//! What would spoil a landing at a place, and what hems the craft in.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::flight::{
    Situation,
    craft::{PADS, REACH, STANCE},
    lookout::headroom,
    touchdown::UPRIGHT,
};
use crate::{planet::LiquidKind, voxel::VoxelQuery, worldgen::World};

/// A roof or a wall that is nearer to the craft than this, in m, is worth a warning.
const CLOSE: f32 = 4.0;

/// Something to warn the pilot of, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hazard {
    Lava,
    Water,
    Trees,
    /// Ground too steep or broken to stand on.
    Slope,
    Roof,
    Wall,
}

impl Hazard {
    /// For a craft that came straight down from `point`.
    pub fn below(world: &World, ground: &VoxelQuery, point: Vec3) -> Option<Self> {
        let turns = (0..8_u8).map(|turn| Quat::from_rotation_y(TAU * f32::from(turn) / 8.0));
        let rim: Vec<_> = turns.map(|turn| point + turn * PADS[0].with_y(0.0)).collect();
        let covering = |at: &Vec3| {
            let floor = ground.firm_floor_under(*at);
            match world.planet().liquid.kind {
                LiquidKind::Lava if ground.liquid_under(*at) > floor => Some(Self::Lava),
                _ if ground.liquid_under(*at) > floor => Some(Self::Water),
                _ => (ground.floor_under(*at) > floor).then_some(Self::Trees),
            }
        };
        let is_steep = || {
            let floors: Vec<_> = rim.iter().map(|&at| ground.firm_floor_under(at)).collect();
            let steepest = 2.0 * PADS[0].with_y(0.0).length() * UPRIGHT.to_radians().tan();
            let middle = ground.firm_floor_under(point);
            (0..4).any(|side| {
                let (near, far) = (floors[side], floors[side + 4]);
                // What stands between the legs would meet the hull.
                (near - far).abs() > steepest || middle - near.midpoint(far) > 0.6 * STANCE
            })
        };
        let covered = rim.iter().chain([&point]).filter_map(covering).min();
        covered.or_else(|| is_steep().then_some(Self::Slope))
    }

    /// Under a roof, as in a cave: that roof or a wall, if it is close.
    pub fn around(world: &World, ground: &VoxelQuery, now: &Situation) -> Option<Self> {
        if headroom(world, ground, now)? < CLOSE {
            return Some(Self::Roof);
        }
        let mut ways = (0..12_u8).map(|turn| Quat::from_rotation_y(TAU * f32::from(turn) / 12.0));
        let is_walled = ways.any(|way| {
            let hit = ground.raycast(now.motion.position, way * Vec3::X, REACH + CLOSE);
            hit.is_some_and(|hit| !hit.material.is_leaves())
        });
        is_walled.then_some(Self::Wall)
    }
}
