//! Welds the polygons of all tiles into one mesh.
//!
//! Corners on the same floor become one vertex, and an edge on a tile's border is split wherever the
//! next tile has a corner. That is linear in the polygons, and is repeated for every rebuild. The
//! invariant: polygons that meet share a whole edge.

use glam::{IVec2, IVec3, UVec2, Vec3Swizzles};

use super::{
    SIDE, TILE_SIDE,
    tile::{Polygon, Tile},
};
use crate::worldgen::Grid;

/// The distinct corners of a mesh's polygons, in a linked list for each column.
pub struct Vertices {
    /// The open voxel on whose floor each vertex stands.
    pub voxels: Vec<IVec3>,
    /// The north-west column.
    corner: IVec2,
    first_in_column: Grid<Option<u32>>,
    next_in_column: Vec<Option<u32>>,
}

impl Vertices {
    /// Welds the corners of `polygons`, which lie in the square south-east of the column `corner`.
    pub fn weld<'a>(corner: IVec2, polygons: impl Iterator<Item = &'a Polygon>) -> Self {
        let first_in_column = Grid::filled(UVec2::splat(SIDE as u32 + 1), None);
        let mut welded =
            Self { voxels: Vec::new(), corner, first_in_column, next_in_column: Vec::new() };
        for &voxel in polygons.flat_map(|polygon| &polygon.corners) {
            if welded.index_of(voxel).is_none() {
                let first = &mut welded.first_in_column[voxel.xz() - corner];
                welded.next_in_column.push(first.replace(welded.voxels.len() as u32));
                welded.voxels.push(voxel);
            }
        }
        welded
    }

    fn index_of(&self, voxel: IVec3) -> Option<usize> {
        let mut index = self.first_in_column[voxel.xz() - self.corner]? as usize;
        while self.voxels[index] != voxel {
            index = self.next_in_column[index]? as usize;
        }
        Some(index)
    }

    /// The indices of the vertices round a polygon: its own, and the next tile's along its edges.
    pub fn outline(&self, tile: &Tile, polygon: &Polygon) -> Vec<usize> {
        let mut outline = Vec::with_capacity(polygon.corners.len());
        for (&from, &to) in polygon.corners.iter().zip(polygon.corners.iter().cycle().skip(1)) {
            outline.extend(self.index_of(from));
            let is_on_tile_grid = (from.xz() % TILE_SIDE).cmpeq(IVec2::ZERO);
            if (is_on_tile_grid & from.xz().cmpeq(to.xz())).any() {
                let between = floors_between(tile, from, to);
                outline.extend(between.filter_map(|voxel| self.index_of(voxel)));
            }
        }
        outline
    }
}

/// The open voxels that a walk along x or z passes through, without its ends.
fn floors_between(tile: &Tile, from: IVec3, to: IVec3) -> impl Iterator<Item = IVec3> {
    let step = (to - from).xz().signum();
    let next = move |voxel: &IVec3| {
        let column = Some(voxel.xz() + step).filter(|&column| column != to.xz())?;
        Some(IVec3::new(column.x, tile.floors.near(column, voxel.y)?.height, column.y))
    };
    std::iter::successors(next(&from), next)
}
