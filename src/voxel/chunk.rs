//! A square of columns as dense voxels, as tall as its land needs, with one voxel of padding on
//! every side so that it can be meshed alone.

use glam::{IVec3, Vec3};

use super::VoxelMaterial;
use crate::worldgen::columns::Block;

/// Solid voxels kept under the lowest ground, for skirts to hang from.
pub const FOOTING: usize = 8;

/// One cell of a chunk: air, liquid, or the number of a solid [`VoxelMaterial`]. Air and liquid
/// take the numbers of the two liquid materials, which no solid voxel needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::NoUninit)]
#[repr(transparent)]
pub struct Voxel(pub u8);

impl Voxel {
    pub const AIR: Self = Self(0);
    pub const LIQUID: Self = Self(1);

    pub const fn of(material: VoxelMaterial) -> Self {
        Self(material.number())
    }

    #[inline]
    pub fn of_block(block: Block) -> Self {
        VoxelMaterial::of_block(block).map_or(Self::AIR, Self::of)
    }

    pub fn is_solid(self) -> bool {
        self > Self::LIQUID
    }

    /// Whether it is solid and will not give way, as leaves do.
    pub fn is_firm(self) -> bool {
        self.is_solid() && !self.material().is_leaves()
    }

    /// What a solid voxel is made of.
    pub fn material(self) -> VoxelMaterial {
        VoxelMaterial::ALL[usize::from(self.0)]
    }
}

/// Where a chunk puts the ground under liquid.
#[derive(Clone, Copy, PartialEq)]
pub enum Beds {
    /// As the columns have them.
    Actual,
    /// Raised to just under the liquid. Liquid is drawn opaque, so its bed would be wasted faces.
    Hidden,
}

/// A box of voxels over a square of columns.
pub struct Chunk {
    /// The lowest corner of the unpadded voxels, in m.
    pub origin: IVec3,
    /// Size of a voxel, in m.
    pub scale: IVec3,
    /// Voxels along each axis, without padding; at most 62 across.
    pub size: IVec3,
    /// Bytes in a row, which runs along x. Rows are ordered by z, then by y.
    pub stride: usize,
    pub voxels: Vec<Voxel>,
}

impl Chunk {
    pub fn empty(origin: IVec3, scale: IVec3, size: IVec3) -> Self {
        let stride = (size.x as usize + 2).next_multiple_of(16);
        let voxels = vec![Voxel::AIR; stride * (size.z as usize + 2) * (size.y as usize + 2)];
        Self { origin, scale, size, stride, voxels }
    }

    /// Bytes in a layer of rows.
    #[inline]
    pub fn layer_stride(&self) -> usize {
        self.stride * (self.size.z as usize + 2)
    }

    /// Where the voxel at `at` is kept; coordinates run from -1, in the padding.
    #[inline]
    pub fn index_of(&self, at: IVec3) -> usize {
        let at = at + 1;
        at.y as usize * self.layer_stride() + at.z as usize * self.stride + at.x as usize
    }

    /// The voxel at `at`: rock below the chunk, and air anywhere else outside it.
    pub fn get(&self, at: IVec3) -> Voxel {
        if at.cmpge(IVec3::NEG_ONE).all() && at.cmple(self.size).all() {
            self.voxels[self.index_of(at)]
        } else if at.y < -1 {
            Voxel::of(VoxelMaterial::Cliff)
        } else {
            Voxel::AIR
        }
    }

    /// Coordinates of the voxel that holds a point given in m.
    pub fn locate(&self, point: Vec3) -> IVec3 {
        (point.floor().as_ivec3() - self.origin).div_euclid(self.scale)
    }

    /// Height of the first voxel at or below `point` that `counts`, in m; -∞ if there is none.
    #[cfg(test)]
    pub fn surface_under(&self, point: Vec3, counts: impl Fn(Voxel) -> bool) -> f32 {
        let at = self.locate(point);
        let found = (-1..=at.y.min(self.size.y)).rev().find(|&y| counts(self.get(at.with_y(y))));
        let below = counts(Voxel::of(VoxelMaterial::Cliff)).then_some(-1);
        found
            .or(below)
            .map_or(f32::NEG_INFINITY, |y| (self.origin.y + (y + 1) * self.scale.y) as f32)
    }
}
