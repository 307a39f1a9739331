//! Distant land as a plain height field, with larger triangles where it is smooth and of one material.
//!
//! Once voxels are too far off to tell apart, their side faces are slivers that cost more than all
//! the rest. This mesh has the same vertices and shaders, and is lit from the surface maps alone.
//!
//! Those maps are several times finer than the mesh. So a square that a shore may cross is drawn as
//! land, and then again as liquid, which shows only where the maps have some.

use glam::{IVec2, IVec3};

use super::{
    MAX_LAYERS, Vertex,
    triangulation::{Triangle, triangulate},
};
use crate::{
    voxel::{VoxelMaterial, sand::GroundEdits},
    worldgen::{
        Grid, World,
        columns::{Area, Summit},
        span,
    },
};

/// Columns meeting at a corner, from the one that the corner belongs to.
const AROUND: [IVec2; 4] = [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_Y, IVec2::NEG_ONE];
/// Liquid is looked for this share of a column's width from its centre, and up to this far in m.
const SHORE_REACH: f32 = 0.8;
const FARTHEST_SHORE: f32 = 48.0;
/// How far a triangle may lie from a corner that it leaves out, in columns' widths: about a pixel.
const HEIGHT_TOLERANCE: f32 = 1.0 / 7.0;

/// What is drawn on one square of the height field.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    Land,
    /// Land, and liquid over it.
    Shore,
    Liquid,
}

/// The height field that stands in for a far chunk.
pub struct DistantMesh {
    /// Where the vertex (0, 0, 0) is in the world, in m.
    pub origin: IVec3,
    /// One step of a vertex's coordinates, in m.
    pub scale: IVec3,
    pub vertices: Vec<u32>,
    /// Triangles, as indices into `vertices`.
    pub solid: Vec<u16>,
    pub liquid: Vec<u16>,
    /// Those of `solid` that may be partly under liquid.
    pub shoreline: Vec<u16>,
}

impl DistantMesh {
    pub fn build(world: &World, area: Area, edits: &GroundEdits) -> Self {
        let columns = edits.columns_without_caves(world, area.grown(1));
        let overlay = world.overlay_without_caves(area.grown(1));
        let summits =
            Grid::from_fn(columns.size(), |at| Summit::of(overlay.runs(at), columns[at].top));
        let side = area.size.as_ivec2();
        let corners = Grid::from_fn(area.size + 1, |corner| {
            let around = AROUND.map(|offset| corner + 1 + offset);
            let skyline = |at| summits[at].height;
            // Liquid pulls its banks to its own level, so that it lies flat.
            let level = around.iter().filter_map(|&at| columns[at].level).min();
            level.unwrap_or_else(|| around.map(skyline).iter().sum::<i32>().div_euclid(4))
        });
        // A skirt reaches under the ground, since voxels next door have open air below their crowns.
        let hem = |corner: IVec2| {
            let tops = AROUND
                .map(|offset| columns[corner + 1 + offset])
                .map(|column| column.level.unwrap_or(column.top));
            tops.into_iter().fold(corners[corner], i32::min) - 2 * area.step
        };
        let bottom = span(IVec2::ZERO, side).map(hem).min().unwrap_or(0);
        let rise =
            corners.cells.iter().max().map_or(0, |highest| highest - bottom) / MAX_LAYERS + 1;

        // One more ring of vertices hangs under the edge, to close the cracks between levels.
        let vertices = Grid::from_fn(area.size + 3, |ringed| {
            let corner = (ringed - 1).clamp(IVec2::ZERO, side);
            let height = if corner == ringed - 1 { corners[corner] } else { hem(corner) };
            let dry = AROUND
                .iter()
                .map(|&offset| corner + 1 + offset)
                .find(|&at| columns[at].level.is_none());
            let material = dry.map_or(VoxelMaterial::Sand, |at| {
                let material = summits[at].block.and_then(VoxelMaterial::of_block);
                material.unwrap_or(VoxelMaterial::of_tile(columns[at].tile))
            });
            let place = IVec3::new(corner.x, (height - bottom) / rise, corner.y);
            Vertex::distant(place.as_uvec3(), material).0
        });
        let reach = (SHORE_REACH * area.step as f32).min(FARTHEST_SHORE);
        let is_wet = |at: IVec2| columns[at].level.is_some();
        let covers = Grid::from_fn(area.size, |square| match square + 1 {
            at if span(at - 1, at + 1).all(is_wet) => Cover::Liquid,
            at if is_wet(at) || columns[at].shore < reach => Cover::Shore,
            _ => Cover::Land,
        });
        let material = |corner: IVec2| Vertex(vertices[corner + 1]).material();
        let error = |middle: IVec2, [a, b]: [IVec2; 2]| {
            let is_alike = [a, b].iter().all(|&end| material(end) == material(middle))
                && AROUND.iter().all(|&to| covers.clamped(middle + to) == covers.clamped(middle));
            let off = corners[middle] as f32 - 0.5 * (corners[a] + corners[b]) as f32;
            if is_alike { off.abs() / (HEIGHT_TOLERANCE * area.step as f32) } else { f32::INFINITY }
        };
        let (mut solid, mut liquid, mut shoreline) = (Vec::new(), Vec::new(), Vec::new());
        for triangle in triangulate(area.size, error) {
            let indices = with_skirts(triangle, side).map(|at| vertices.index_of(at + 1) as u16);
            let cover = covers[triangle.into_iter().sum::<IVec2>() / 3];
            if cover == Cover::Shore {
                shoreline.extend(indices.clone());
            }
            if cover == Cover::Liquid { &mut liquid } else { &mut solid }.extend(indices);
        }
        let (origin, scale) =
            (IVec3::new(area.min.x, bottom, area.min.y), IVec3::new(area.step, rise, area.step));
        Self { origin, scale, vertices: vertices.cells, solid, liquid, shoreline }
    }
}

/// A triangle's corners, and those of two more under each of its sides that lies on the chunk's edge.
/// A corner one step outside the chunk stands for the hem.
fn with_skirts([a, b, c]: Triangle, size: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    let skirts = [(a, b), (b, c), (c, a)].into_iter().filter_map(move |(from, to)| {
        let outward =
            IVec2::from(from.min(to).cmpeq(size)) - IVec2::from(from.max(to).cmpeq(IVec2::ZERO));
        (outward != IVec2::ZERO)
            .then(|| [to, from, from + outward, to, from + outward, to + outward])
    });
    [a, b, c].into_iter().chain(skirts.flatten())
}
