//! How drones get about. Each keeps a point on the ground, which walks by the navmesh's rules, and
//! hovers or stands over it. That costs a few voxel lookups a tick, and no collider.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{
    planet::LiquidKind,
    raid::footing::{STEP, has_headroom, liquid_depth},
    voxel::VoxelQuery,
    worldgen::World,
};

/// The deepest drop that a drone goes down, and how far it keeps from a wall; in m.
const DEEPEST_DROP: f32 = 2.1;
const BERTH: f32 = 0.3;
/// A corner of a path is reached within this distance, in m.
const CORNER_REACH: f32 = 0.45;

/// Answers where a drone can step.
#[derive(Clone, Copy)]
pub struct WalkQuery<'a> {
    pub world: &'a World,
    pub ground: &'a VoxelQuery,
}

impl WalkQuery<'_> {
    /// The ground at `to`, if it can be stepped onto from the height of `feet`.
    pub fn foothold(&self, feet: Vec3, to: Vec2) -> Option<Vec3> {
        let probe = to.extend(feet.y + STEP + 0.4).xzy();
        let place = probe.with_y(self.ground.firm_floor_under(probe));
        let deepest = if self.world.planet().liquid.kind == LiquidKind::Lava { 0.0 } else { STEP };
        let is_safe = (-DEEPEST_DROP..=STEP).contains(&(place.y - feet.y))
            && has_headroom(self.ground, place)
            && liquid_depth(self.ground, place) <= deepest;
        is_safe.then_some(place)
    }

    /// Where a short `stride` along x and z leads. It slides along whatever is in the way.
    pub fn walk(&self, feet: Vec3, stride: Vec2) -> Vec3 {
        let taken = |stride: Vec2| {
            let place = self.foothold(feet, feet.xz() + stride)?;
            let ahead = place.xz() + stride.try_normalize()? * BERTH;
            (!self.ground.voxel(ahead.extend(place.y + 1.5).xzy()).is_firm()).then_some(place)
        };
        let strides = [stride, stride.with_y(0.0), stride.with_x(0.0)];
        let settled = || feet.with_y(self.ground.firm_floor_under(feet + Vec3::Y * 0.5));
        strides.into_iter().find_map(taken).unwrap_or_else(settled)
    }

    /// How far a straight walk gets along the unit vector `way`, in up to `metres`.
    pub fn walk_straight(&self, mut feet: Vec3, way: Vec2, metres: u32) -> Vec3 {
        for _ in 0..2 * metres {
            let ahead = self.foothold(feet, feet.xz() + 1.5 * way);
            match ahead.and(self.foothold(feet, feet.xz() + 0.5 * way)) {
                Some(place) if (place.y - feet.y).abs() <= STEP => feet = place,
                _ => break,
            }
        }
        feet
    }
}

/// The corners of a path that are still to be reached.
#[derive(Clone, Debug, Default)]
pub struct Route {
    /// The next is last.
    corners: Vec<Vec3>,
}

impl Route {
    /// `path` starts where the walker is.
    pub fn along(path: Vec<Vec3>) -> Self {
        Self { corners: path.into_iter().skip(1).rev().collect() }
    }

    /// The unit vector toward the next corner, if one is left.
    pub fn way_from(&mut self, feet: Vec3) -> Option<Vec2> {
        let is_reached = |corner: &mut Vec3| corner.xz().distance(feet.xz()) < CORNER_REACH;
        while self.corners.pop_if(is_reached).is_some() {}
        (*self.corners.last()? - feet).xz().try_normalize()
    }
}
