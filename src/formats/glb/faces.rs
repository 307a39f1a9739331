//! The faces of a region's voxels, sorted by the mesh and the material that they belong to.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2, Vec3};
use rayon::prelude::*;

use crate::{
    voxel::{Beds, Chunk, MeshOptions, Quads, Vertex, VoxelMaterial, mesh},
    worldgen::{World, columns::Area, span},
};

/// The most columns along a chunk's side.
const CHUNK: i32 = 62;
/// Another renderer shades corners itself, and may see through liquid.
const BARE: MeshOptions = MeshOptions { occlusion: false, skirts: false, beds: true };

/// One of the file's meshes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// With the caves in it and the buildings on it.
    Terrain,
    Liquid,
    Trees,
}

/// Four corners, anticlockwise from outside; in m from the region's north-west corner.
pub type Quad = [Vec3; 4];

/// The quads of each part, by the number of their material.
pub type Faces = BTreeMap<(Part, u8), Vec<Quad>>;

pub fn of_region(world: &World, region: Area) -> Faces {
    let corners: Vec<_> = span(IVec2::ZERO, (region.size.as_ivec2() - 1) / CHUNK).collect();
    let of_chunk = |at: IVec2| {
        let size = (region.size - (at * CHUNK).as_uvec2()).min(UVec2::splat(CHUNK as u32));
        of_area(world, Area::new(region.min + at * CHUNK, size), region.min)
    };
    corners.into_par_iter().map(of_chunk).reduce(Faces::new, |mut all, more| {
        more.into_iter().for_each(|(key, quads)| all.entry(key).or_default().extend(quads));
        all
    })
}

fn of_area(world: &World, area: Area, origin: IVec2) -> Faces {
    let mut faces = Faces::new();
    let mut keep = |part: Part, quads: &Quads, chunk: &Chunk| {
        let offset = chunk.origin - glam::IVec3::new(origin.x, 0, origin.y);
        for packed in quads.0.as_chunks::<4>().0 {
            let material = Vertex(packed[0]).material();
            if part != Part::Trees || material.is_leaves() || material == VoxelMaterial::Timber {
                let quad = packed.map(|it| (Vertex(it).position().as_ivec3() + offset).as_vec3());
                faces.entry((part, material.number())).or_default().push(quad);
            }
        }
    };
    // Trees are meshed apart, so that the ground is whole when they are hidden.
    let overlays = [World::overlay_without_trees, World::overlay_of_trees];
    for (part, overlay) in [Part::Terrain, Part::Trees].into_iter().zip(overlays) {
        let (overlay, columns) = (overlay(world, area.grown(1)), world.columns(area.grown(2)));
        let chunk = Chunk::from_columns(area, Beds::Actual, columns, |at| overlay.runs(at));
        let quads = mesh(&chunk, BARE);
        keep(part, &quads.solid, &chunk);
        if part == Part::Terrain {
            keep(Part::Liquid, &quads.liquid, &chunk);
        }
    }
    faces
}
