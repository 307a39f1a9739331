//! Builds one chunk's Bevy meshes. This runs off the main thread.

use bevy::{
    asset::RenderAssetUsages,
    camera::primitives::Aabb,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use crate::{
    game::view::{
        quality::QualitySettings,
        shading::{MaterialKind, PACKED_VERTEX},
    },
    planet::LiquidKind,
    voxel::{
        self, Beds, Chunk, DistantMesh, MeshOptions, Quads, Vertex,
        lod::ChunkBounds,
        sand::{GRAINS, GroundEdits, LooseGroundMode, LooseMesh},
    },
    worldgen::{self, columns::Area, timeline::timed},
};

/// The hot air over lava is a copy of its surface, this many metres higher.
const SHIMMER_HEIGHT: f32 = 3.0;
/// `SINK` in `shaders/liquid.wgsl`, in m. A distant mesh has no banks to show, so it is lifted by as much.
/// Done here and not in the shader, that also holds for users' own copies of it.
const LIQUID_SINK: f32 = 0.2;

/// Marks one of a chunk's meshes.
#[derive(Component)]
pub struct ChunkMesh {
    pub triangles: usize,
}

/// All that is drawn of one chunk.
pub struct ChunkMeshes {
    pub parts: Vec<Part>,
    pub bounds: ChunkBounds,
}

/// One mesh of a chunk, ready to spawn: its solid voxels, its liquid, or some of its loose ground.
pub struct Part {
    pub mesh: Mesh,
    pub components: (ChunkMesh, MaterialKind, Transform, Aabb),
    bounds: ChunkBounds,
}

/// Packed vertices, and the triangles between them.
struct Geometry {
    vertices: Vec<u32>,
    indices: Vec<u16>,
}

pub fn build(
    world: &worldgen::World,
    area: Area,
    quality: &QualitySettings,
    mut edits: GroundEdits,
) -> ChunkMeshes {
    let mut parts = Vec::new();
    let is_lava = world.planet().liquid.kind == LiquidKind::Lava;
    let parts_of = |kind: MaterialKind, quads: &Quads, origin: Vec3, scale: Vec3| -> Vec<Part> {
        let pieces = Geometry::of_quads(quads);
        pieces.filter_map(|piece| Part::new(kind, piece, area, origin, scale)).collect()
    };
    if area.step == 1 {
        edits.loose = LooseGroundMode::LeftOut;
        let grain = Vec3::ONE.with_y(1.0 / GRAINS as f32);
        for LooseMesh { origin, quads } in LooseMesh::build(&edits, area) {
            parts.extend(parts_of(MaterialKind::Terrain, &quads, origin.as_vec3(), grain));
        }
    }
    if is_distant(world, area, quality.widest_voxels) {
        let DistantMesh { origin, scale, vertices, solid, liquid, shoreline } =
            DistantMesh::build(world, area, &edits);
        let [liquid_kind, shoreline_kind] = match is_lava {
            true => [MaterialKind::Lava, MaterialKind::LavaShoreline],
            false => [MaterialKind::DistantWater, MaterialKind::WaterShoreline],
        };
        let meshes = [
            (MaterialKind::DistantTerrain, solid, 0.0),
            (liquid_kind, liquid, LIQUID_SINK),
            (shoreline_kind, shoreline, LIQUID_SINK),
        ];
        for (kind, indices, lift) in meshes.into_iter().filter(|(_, it, _)| !it.is_empty()) {
            let geometry = Geometry { vertices: vertices.clone(), indices };
            let origin = origin.as_vec3() + Vec3::Y * lift;
            parts.extend(Part::new(kind, geometry, area, origin, scale.as_vec3()));
        }
    } else {
        let has_beds = !is_lava && area.step <= quality.widest_beds;
        let beds = if has_beds { Beds::Actual } else { Beds::Hidden };
        let chunk = timed("voxels", || Chunk::edited(world, area, beds, &edits));
        let occlusion = area.step <= quality.widest_occlusion;
        let options = MeshOptions { occlusion, skirts: true, beds: has_beds };
        let mesh = timed("mesh", || voxel::mesh(&chunk, options));
        let (origin, scale) = (chunk.origin.as_vec3(), chunk.scale.as_vec3());
        if is_lava && quality.heat_shimmer && area.step == 1 {
            let above = origin + Vec3::Y * SHIMMER_HEIGHT;
            parts.extend(parts_of(MaterialKind::Shimmer, &mesh.liquid, above, Vec3::ONE));
        }
        let liquid_kind = if is_lava { MaterialKind::Lava } else { MaterialKind::Water };
        parts.extend(parts_of(MaterialKind::Terrain, &mesh.solid, origin, scale));
        parts.extend(parts_of(liquid_kind, &mesh.liquid, origin, scale));
    }
    let bounds = parts.iter().map(|part| part.bounds).reduce(ChunkBounds::union);
    ChunkMeshes { parts, bounds: bounds.unwrap_or_default() }
}

/// A distant mesh would melt buildings into hills, so they are voxels up to this width in m.
const WIDEST_BUILT_VOXELS: i32 = 8;

fn is_distant(world: &worldgen::World, area: Area, widest_voxels: i32) -> bool {
    let (min, max) = area.bounds();
    let shows_buildings = area.step <= WIDEST_BUILT_VOXELS
        && world.has_structures_within(min.as_ivec2(), max.as_ivec2());
    area.step > widest_voxels && !shows_buildings
}

impl Part {
    /// `None` if there is nothing to draw.
    fn new(
        kind: MaterialKind,
        Geometry { vertices, indices }: Geometry,
        area: Area,
        origin: Vec3,
        scale: Vec3,
    ) -> Option<Self> {
        let layers = || vertices.iter().map(|&vertex| Vertex(vertex).position().y);
        let (low, high) = (layers().min()? as f32, layers().max()? as f32);
        // The vertex shader lowers liquid and distant land, which the bounds must allow for.
        let width = area.size.x as f32 * area.step as f32;
        let sag = 1.0 + (0.3 * width - 40.0).clamp(0.0, 2000.0) / scale.y;
        let far_corner = Vec3::new(area.size.x as f32, high, area.size.y as f32);
        let components = (
            ChunkMesh { triangles: indices.len() / 3 },
            kind,
            Transform::from_translation(origin).with_scale(scale),
            Aabb::from_min_max(Vec3::Y * (low - sag), far_corner),
        );
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(PACKED_VERTEX, vertices)
            .with_inserted_indices(Indices::U16(indices));
        let heights = [low, high].map(|y| origin.y + scale.y * y).into();
        Some(Self { mesh, components, bounds: ChunkBounds { heights } })
    }
}

impl Geometry {
    /// In pieces that 16 bits can index. Indices of 32 would make a chunk half as large again.
    fn of_quads(quads: &Quads) -> impl Iterator<Item = Self> {
        quads.0.chunks(1 << 16).map(|vertices| Self {
            vertices: vertices.to_vec(),
            indices: Quads::indices(vertices.len() / 4),
        })
    }
}

#[test]
fn a_mesh_with_too_many_vertices_for_16_bits_is_split_between_quads() {
    let quads = Quads((0..4 * 40_000).collect());
    let corners = Geometry::of_quads(&quads).flat_map(|Geometry { vertices, indices }| {
        indices.into_iter().map(move |index| vertices[usize::from(index)])
    });
    assert!(corners.eq((0..40_000).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|at| 4 * quad + at))));
}
