//! One square of the mesh, from its floors to convex polygons.
//!
//! `rerecast` traces each region's contour, clips it into triangles and merges those while they stay
//! convex. Merging is cubic in a contour's corners, which small regions keep few. The invariant:
//! contours are not simplified, so the polygons cover the walkable cells exactly.

use glam::{IVec2, IVec3};
use rerecast::{BuildContoursFlags, CompactHeightfield, Contour, ContourSet, RegionId};
use smallvec::SmallVec;

use super::{
    TILE_SIDE,
    floors::TileFloors,
    heightfield::{UNITS_PER_METRE, walkable_cells},
    regions::partition,
};
use crate::worldgen::columns::Area;

/// How far a contour may stray from its cells, in m. This drops only the points on straight edges.
const CONTOUR_ERROR: f32 = 0.01;
/// The most corners that a polygon has.
const MOST_CORNERS: usize = 6;

/// The walkable ground of [`TILE_SIDE`]² cells.
pub struct Tile {
    pub floors: TileFloors,
    pub polygons: Vec<Polygon>,
    /// The height from which those in `cells` count, in m.
    base: i32,
    /// `None` if they could not be meshed.
    cells: Option<CompactHeightfield>,
}

/// A convex part of one region.
pub struct Polygon {
    /// The open voxels on whose floors its corners stand, anticlockwise from above.
    pub corners: SmallVec<[IVec3; MOST_CORNERS]>,
    pub region: RegionId,
}

/// One walkable level of a cell.
#[derive(Clone, Copy)]
pub struct Level {
    /// The highest of its four floors, in m.
    pub height: i32,
    pub region: RegionId,
}

impl Tile {
    pub fn build(floors: TileFloors) -> Self {
        let base = floors.lowest().unwrap_or(0);
        let mut cells = walkable_cells(&floors, base);
        partition(&mut cells);
        let polygons = polygons(contours(&cells), &floors, base);
        let cells = polygons.is_some().then_some(cells);
        Self { floors, polygons: polygons.unwrap_or_default(), base, cells }
    }

    /// Whether it depends on any column of `area`.
    pub fn reads(&self, area: &Area) -> bool {
        let (first, last) = (self.floors.corner, self.floors.corner + TILE_SIDE);
        let (min, max) = area.bounds();
        min.cmple(last.as_vec2()).all() && max.cmpgt(first.as_vec2()).all()
    }

    /// The walkable levels of one of its cells, from the bottom up.
    pub fn levels(&self, cell: IVec2) -> impl Iterator<Item = Level> {
        let within = (cell - self.floors.corner).as_u16vec2();
        let spans = self
            .cells
            .as_ref()
            .map_or(&[][..], |cells| &cells.spans[cells.cell_at(within.x, within.y).index_range()]);
        spans.iter().map(|span| Level { height: metres(span.y, self.base), region: span.region })
    }
}

/// The height in the world of one in the heightfield.
fn metres(units: u16, base: i32) -> i32 {
    base + i32::from(units) / UNITS_PER_METRE
}

/// The outline of every region.
fn contours(cells: &CompactHeightfield) -> ContourSet {
    let mut set = cells.build_contours(CONTOUR_ERROR, 0, BuildContoursFlags::empty());
    // Recast skips a region of one cell, but here that may be all of a doorway.
    let mut is_traced = vec![false; usize::from(cells.max_region.bits()) + 1];
    set.contours.iter().for_each(|contour| is_traced[usize::from(contour.region.bits())] = true);
    for (index, cell) in (0..).zip(&cells.cells) {
        for span in &cells.spans[cell.index_range()] {
            if !is_traced[usize::from(span.region.bits())] {
                let (x, z) = (index % cells.width, index / cells.width);
                let corners = [(x, z + 1), (x + 1, z + 1), (x + 1, z), (x, z)];
                let vertices = corners.map(|(x, z)| ([x, span.y, z].into(), 0)).to_vec();
                set.contours.push(Contour { vertices, region: span.region, ..Contour::default() });
            }
        }
    }
    set
}

/// Cuts contours into polygons, and lowers each corner from its highest cell to its own floor.
fn polygons(contours: ContourSet, floors: &TileFloors, base: i32) -> Option<Vec<Polygon>> {
    let mesh = contours.into_polygon_mesh(MOST_CORNERS as u16).ok()?;
    let voxels = mesh.vertices.iter().map(|vertex| {
        let column = floors.corner + IVec2::new(vertex.x.into(), vertex.z.into());
        let floor = floors.near(column, metres(vertex.y, base))?;
        Some(IVec3::new(column.x, floor.height, column.y))
    });
    let voxels: Vec<IVec3> = voxels.collect::<Option<_>>()?;
    let polygons = mesh.polygons().zip(&mesh.regions).map(|(indices, &region)| Polygon {
        corners: indices.map(|index| voxels[usize::from(index)]).collect(),
        region,
    });
    Some(polygons.collect())
}
