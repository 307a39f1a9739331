//! Rays and lines of sight through the voxels.
//!
//! A ray visits every voxel that it crosses, in order (the traversal of Amanatides and Woo), so it
//! misses no corner. Its cost is that of the columns that it passes over.

use std::ops::Deref;

use glam::{DVec3, IVec3, Vec3, Vec3Swizzles};

use super::{
    Voxel, VoxelMaterial, VoxelQuery,
    query::{COORDINATE_LIMIT, voxel_at},
};
use crate::worldgen::{World, columns::TALLEST_OVERLAY};

/// No ray goes farther than this many metres, which is across the largest world.
const LONGEST_RAY: f32 = 100_000.0;
/// A swept ball is tested at intervals of this many metres.
pub(super) const SWEEP_STEP: f32 = 0.5;

/// Where a ray meets a solid voxel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// How far the ray went, in m.
    pub distance: f32,
    /// The point that it reached.
    pub point: [f32; 3],
    /// The outward normal of the face that it met, or zero if it started inside the voxel.
    pub normal: [f32; 3],
    /// What the voxel is made of.
    pub material: VoxelMaterial,
}

/// A ray's walk from voxel to voxel. It is in `f64` so that long rays stay exact.
struct Traversal {
    origin: DVec3,
    direction: DVec3,
    voxel: IVec3,
    /// How far along the ray `voxel` begins, in m.
    distance: f64,
    /// The outward normal of the face by which it entered `voxel`.
    normal: IVec3,
}

impl Traversal {
    fn advance(&mut self) {
        let far_corner = self.voxel.as_dvec3() + DVec3::from(self.direction.cmpgt(DVec3::ZERO));
        let exits = DVec3::select(
            self.direction.cmpeq(DVec3::ZERO),
            DVec3::INFINITY,
            ((far_corner - self.origin) / self.direction).abs(),
        );
        let axis = exits.min_position();
        self.normal = IVec3::AXES[axis] * if self.direction[axis] > 0.0 { -1 } else { 1 };
        self.voxel -= self.normal;
        self.distance = exits[axis];
    }

    fn hit(&self, material: VoxelMaterial) -> RayHit {
        RayHit {
            distance: self.distance as f32,
            point: (self.origin + self.direction * self.distance).as_vec3().to_array(),
            normal: self.normal.as_vec3().to_array(),
            material,
        }
    }
}

impl<W: Deref<Target = World>> VoxelQuery<W> {
    /// The first solid voxel along a ray, which passes through liquid. `direction` may have any
    /// length. A ray with no direction, or with an origin beyond the coordinate limit, hits
    /// nothing.
    pub fn raycast(&self, origin: Vec3, direction: Vec3, max_distance: f32) -> Option<RayHit> {
        self.first_hit(origin, direction, max_distance, Voxel::is_solid)
    }

    /// The same, but through leaves.
    pub fn firm_raycast(&self, origin: Vec3, direction: Vec3, max_distance: f32) -> Option<RayHit> {
        self.first_hit(origin, direction, max_distance, Voxel::is_firm)
    }

    fn first_hit(
        &self,
        origin: Vec3,
        direction: Vec3,
        max_distance: f32,
        stops: impl Fn(Voxel) -> bool,
    ) -> Option<RayHit> {
        let direction = direction.as_dvec3().try_normalize()?;
        if !origin.abs().cmple(Vec3::splat(COORDINATE_LIMIT as f32)).all() {
            return None;
        }
        let longest = f64::from(max_distance.clamp(-1.0, LONGEST_RAY));
        let (ceiling, mut column_at) = (self.world.ceiling(), self.column_reader());
        let mut ray = Traversal {
            origin: origin.as_dvec3(),
            direction,
            voxel: voxel_at(origin),
            distance: 0.0,
            normal: IVec3::ZERO,
        };
        while ray.distance <= longest {
            let (at, y) = (ray.voxel.xz(), ray.voxel.y);
            // Only edits reach above the ceiling, so the sky costs no columns.
            if y < ceiling || self.edits().has_changed(at) {
                let voxel = column_at(at).voxel(y);
                if stops(voxel) {
                    return Some(ray.hit(voxel.material()));
                }
            } else if direction.y >= 0.0 && self.edits().is_empty() {
                break;
            }
            ray.advance();
        }
        None
    }

    /// How far a ball of `radius` gets from `from` toward `to`, before anything solid or liquid
    /// stops it.
    pub fn clear_distance(&self, from: Vec3, to: Vec3, radius: f32) -> f32 {
        let length = from.distance(to);
        let path = || {
            let steps = 1..=(length / SWEEP_STEP).ceil() as u32;
            steps.map(|step| from.move_towards(to, step as f32 * SWEEP_STEP))
        };
        if path().step_by(8).all(|at| at.y > self.world.rough_height(at.xz()) + TALLEST_OVERLAY) {
            return length;
        }
        let mut column_at = self.column_reader();
        let mut is_open = |point: Vec3| {
            let at = voxel_at(point);
            column_at(at.xz()).voxel(at.y) == Voxel::AIR
        };
        let fits = |&centre: &Vec3| {
            let tips = Vec3::AXES.map(|axis| [centre - axis * radius, centre + axis * radius]);
            is_open(centre) && tips.as_flattened().iter().all(|&tip| is_open(tip))
        };
        (path().take_while(fits).count() as f32 * SWEEP_STEP).min(length)
    }
}
