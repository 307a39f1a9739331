//! A navigation mesh of the ground round one point, with caves and storeys as further levels.
//!
//! It is made by Recast's method, a tile at a time, but from voxel spans instead of triangles:
//!
//! | File | Gives |
//! |---|---|
//! | `floors` | the places in a column of voxels where a walker can stand |
//! | `heightfield` | Recast's walkable cells, each between the middles of four columns |
//! | `regions` | those cells in groups that have no holes and never overlap themselves |
//! | `tile` | the regions' outlines, cut into convex polygons by `rerecast` |
//! | `welding` | the polygons of all tiles, with shared vertices |
//! | `pathfinder` | ways across them, which `landmass` finds |
//! | `queries` | nearest points, and those ways straightened |
//!
//! The invariant: anywhere on the mesh, the voxels within half a metre in x and z have floors within
//! a step of each other, and headroom over the highest. So a passage must be 2 m wide to be on it.

mod floors;
mod heightfield;
mod pathfinder;
mod queries;
mod regions;
#[cfg(test)]
mod tests;
mod tile;
mod welding;

use std::sync::Arc;

use glam::{IVec2, IVec3, Vec2, Vec3, Vec3Swizzles};

use super::{VoxelQuery, query::voxel_at};
use crate::worldgen::{columns::Area, span};
pub use floors::Floor;
use floors::{TileFloors, find_floors};
use pathfinder::Pathfinder;
use tile::Tile;

/// The side of the square that is meshed, in m.
pub const SIDE: i32 = 192;
/// The side of the squares that are built and reused as one, in m.
const TILE_SIDE: i32 = 16;
const TILES_ACROSS: i32 = SIDE / TILE_SIDE;
/// The most that a walker steps up or down, in m.
const STEP_HEIGHT: i32 = 1;
/// The open space that a walker needs over its feet, in m.
const HEADROOM: i32 = 2;
/// From a column's north-west corner to its middle, in m.
const TO_MIDDLE: Vec2 = Vec2::splat(0.5);

/// Where a walker can go in a square of [`SIDE`] m. It never changes, so threads can share it.
pub struct Navmesh {
    /// The north-west column.
    corner: IVec2,
    /// Row by row. A rebuilt mesh shares those that did not change.
    tiles: Vec<Arc<Tile>>,
    pathfinder: Pathfinder,
}

impl Navmesh {
    /// Meshes the square about the tile corner nearest `centre`.
    pub fn build(ground: &VoxelQuery, centre: Vec2) -> Self {
        Self::from_floors(centre, floor_reader(ground))
    }

    /// What [`Self::build`] gives, if the ground has changed only in `changed` since `self` was made.
    pub fn rebuilt(&self, ground: &VoxelQuery, centre: Vec2, changed: &[Area]) -> Self {
        let mut read_floors = floor_reader(ground);
        Self::from_tiles(centre, |corner| match self.tile_at(corner) {
            Some(tile) if !changed.iter().any(|area| tile.reads(area)) => tile.clone(),
            _ => Arc::new(Tile::build(TileFloors::read(corner, &mut read_floors))),
        })
    }

    /// Meshes any ground. `read_floors` appends the floors of a column, from the bottom up.
    pub fn from_floors(centre: Vec2, mut read_floors: impl FnMut(IVec2, &mut Vec<Floor>)) -> Self {
        Self::from_tiles(centre, |corner| {
            Arc::new(Tile::build(TileFloors::read(corner, &mut read_floors)))
        })
    }

    fn from_tiles(centre: Vec2, mut tile_at: impl FnMut(IVec2) -> Arc<Tile>) -> Self {
        let column = voxel_at(centre.extend(0.0).xzy()).xz();
        let middle_tile = (column + TILE_SIDE / 2).div_euclid(IVec2::splat(TILE_SIDE));
        let corner = middle_tile * TILE_SIDE - SIDE / 2;
        let places = span(IVec2::ZERO, IVec2::splat(TILES_ACROSS - 1));
        let tiles: Vec<_> = places.map(|place| tile_at(corner + place * TILE_SIDE)).collect();
        Self { corner, pathfinder: Pathfinder::new(corner, &tiles), tiles }
    }

    /// The middle of the square, within 8 m each way of the one that was asked for.
    pub fn centre(&self) -> Vec2 {
        (self.corner + SIDE / 2).as_vec2()
    }

    /// The corners of each convex polygon. They lie on the ground, which may bulge between them.
    pub fn polygons(&self) -> impl Iterator<Item = Vec<Vec3>> {
        let polygons = self.tiles.iter().flat_map(|tile| &tile.polygons);
        polygons.map(|polygon| polygon.corners.iter().copied().map(middle_of).collect())
    }

    /// The index of the tile that holds the cell south-east of this column's middle.
    fn tile_index(&self, cell: IVec2) -> Option<usize> {
        let within = cell - self.corner;
        let is_inside = within.min_element() >= 0 && within.max_element() < SIDE;
        is_inside.then(|| (within.y / TILE_SIDE * TILES_ACROSS + within.x / TILE_SIDE) as usize)
    }

    fn tile_at(&self, cell: IVec2) -> Option<&Arc<Tile>> {
        self.tile_index(cell).map(|index| &self.tiles[index])
    }
}

/// A function that appends the floors of each column of `ground`.
fn floor_reader(ground: &VoxelQuery) -> impl FnMut(IVec2, &mut Vec<Floor>) {
    let liquid = ground.world.planet().liquid.kind;
    // Each row of a tile ends in the next page of the column cache, and a reader holds one page.
    let mut readers = [ground.column_reader(), ground.column_reader()];
    move |at, floors| {
        let column_at = &mut readers[usize::from(at.x.div_euclid(TILE_SIDE) % 2 == 0)];
        find_floors(&column_at(at), liquid, floors);
    }
}

/// The middle of a voxel's underside.
fn middle_of(voxel: IVec3) -> Vec3 {
    voxel.as_vec3() + TO_MIDDLE.extend(0.0).xzy()
}
