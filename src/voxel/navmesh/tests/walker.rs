//! A walker that knows nothing of the mesh, and follows a path through the real voxels.

use std::collections::HashMap;

use glam::{IVec2, Vec3, Vec3Swizzles};

use crate::{
    planet::LiquidKind,
    voxel::{Voxel, VoxelQuery},
    worldgen::{columns::FullColumn, floor, span},
};

/// Half the side of the square that must be clear round it, in m.
const CLEARANCE: f32 = 0.45;
/// How far it moves between looks, in m.
const STRIDE: f32 = 0.05;

/// The height within a step of `height` at which feet can stand in `column`.
pub fn footing(column: &FullColumn, liquid: LiquidKind, height: i32) -> Option<i32> {
    let is_firm = |y| column.voxel(y).is_firm();
    let is_wet = |y| column.voxel(y) == Voxel::LIQUID;
    let is_deadly = |y| is_wet(y + 1) || (is_wet(y) && liquid == LiquidKind::Lava);
    (height - 1..=height + 1)
        .find(|&y| is_firm(y - 1) && !is_firm(y) && !is_firm(y + 1) && !is_deadly(y))
}

/// Walks straight from corner to corner, and says where it was stopped, if it was.
pub fn walk(ground: &VoxelQuery, path: &[Vec3]) -> Result<(), String> {
    let (mut read, liquid) = (ground.column_reader(), ground.world.planet().liquid.kind);
    let mut columns = HashMap::<IVec2, FullColumn>::new();
    let mut height = path[0].y as i32;
    for leg in path.windows(2) {
        let (from, to) = (leg[0].xz(), leg[1].xz());
        let strides = (from.distance(to) / STRIDE).ceil().max(1.0);
        let mut last_footprint = None;
        for stride in 0..=strides as u32 {
            let at =
                if stride as f32 == strides { to } else { from.lerp(to, stride as f32 / strides) };
            let footprint = (floor(at - CLEARANCE), floor(at + CLEARANCE), floor(at));
            if last_footprint.replace(footprint) == Some(footprint) {
                continue;
            }
            let stopped = move |why| format!("{why} at {at}, {height} m up, on {leg:?}");
            let under = columns.entry(floor(at)).or_insert_with(|| read(floor(at)));
            height = footing(under, liquid, height).ok_or_else(|| stopped("no footing"))?;
            for place in span(footprint.0, footprint.1) {
                let column = columns.entry(place).or_insert_with(|| read(place));
                let beside = footing(column, liquid, height).ok_or_else(|| stopped("an edge"))?;
                if column.voxel(beside.max(height) + 1).is_firm() {
                    return Err(stopped("no headroom"));
                }
            }
        }
        if height as f32 != leg[1].y {
            return Err(format!("ended {height} m up on {leg:?}"));
        }
    }
    Ok(())
}

pub fn length(path: &[Vec3]) -> f32 {
    path.windows(2).map(|leg| leg[0].xz().distance(leg[1].xz())).sum()
}
