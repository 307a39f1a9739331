//! `cargo bench --no-default-features --features benched --bench navmesh`
//!
//! The navigation mesh of the 192 m round a temple, on one thread, up to where it is ready for paths.
//! One side reads its floors from voxel spans. The other has `rerecast` rasterize the area's
//! triangles, which are greedily merged and made outside the timing. From there both run the same
//! stages with the same settings, and must give the same polygons.

use std::sync::Arc;

use block_mesh::{
    GreedyQuadsBuffer, MergeVoxel, RIGHT_HANDED_Y_UP_CONFIG, VoxelVisibility, greedy_quads,
    ndshape::{RuntimeShape, Shape},
};
use criterion::{BatchSize, Criterion, SamplingMode, criterion_group, criterion_main};
use glam::{IVec2, IVec3, UVec2, UVec3, Vec2, Vec3, Vec3Swizzles};
use planetfall::{
    Planet, Recipe, SiteKind,
    benched::{
        Area, Voxel, VoxelQuery,
        navmesh::{Floor, Navmesh, SIDE},
    },
};
use rerecast::{Aabb3d, AreaType, HeightfieldBuilder, TriMesh};

/// How far each face is drawn into its voxel, in m, so that it marks no cell next to that.
const INSET: f32 = 0.01;
/// How far under the ground and its caves the voxels begin, in m, to take in any cellar.
const CELLAR_DEPTH: i32 = 32;

/// A voxel as `block-mesh` takes it. Materials are left out, so that more faces merge.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Block {
    Open,
    Firm,
    /// Firm, and under too much water to stand on.
    Drowned,
}

impl block_mesh::Voxel for Block {
    fn get_visibility(&self) -> VoxelVisibility {
        if *self == Self::Open { VoxelVisibility::Empty } else { VoxelVisibility::Opaque }
    }
}

impl MergeVoxel for Block {
    type MergeValue = Self;

    fn merge_value(&self) -> Self {
        *self
    }
}

/// The surface of the firm voxels in a box.
struct Triangles {
    /// The box's lowest corner in the world, from which the vertices count.
    origin: IVec3,
    size: UVec3,
    mesh: TriMesh,
}

impl Triangles {
    /// Those of the columns that the navigation mesh about `centre` reads.
    fn about(ground: &VoxelQuery, centre: Vec2) -> Self {
        // `block-mesh` needs a voxel of padding on each side.
        let (corner, across) = (centre.as_ivec2() - SIDE / 2 - 1, SIDE + 3);
        let places = (0..across.pow(2)).map(|index| IVec2::new(index % across, index / across));
        let columns: Vec<_> = places.map(|at| corner + at).map(ground.column_reader()).collect();
        let cave_depth = |hollow: u128| (u128::BITS - hollow.leading_zeros()) as i32;
        let bottoms = columns.iter().map(|column| column.ground.top - cave_depth(column.hollow));
        let low = bottoms.min().unwrap() - CELLAR_DEPTH;
        let high = columns.iter().map(|column| column.skyline()).max().unwrap();
        let padded = IVec3::new(across, high - low + 1, across).as_uvec3();

        let shape = RuntimeShape::<u32, 3>::new(padded.to_array());
        let block = |[x, y, z]: [u32; 3]| {
            let (column, y) = (&columns[(z * padded.x + x) as usize], low + y as i32);
            match column.voxel(y).is_firm() {
                false => Block::Open,
                true if column.voxel(y + 2) == Voxel::LIQUID => Block::Drowned,
                true => Block::Firm,
            }
        };
        let blocks: Vec<_> = (0..shape.size()).map(|at| block(shape.delinearize(at))).collect();
        let (mut buffer, faces) = (GreedyQuadsBuffer::new(0), RIGHT_HANDED_Y_UP_CONFIG.faces);
        greedy_quads(&blocks, &shape, [0; 3], (padded - 1).to_array(), &faces, &mut buffer);

        let mut mesh = TriMesh::default();
        for (face, quads) in faces.iter().zip(&buffer.quads.groups) {
            let normal = IVec3::from(face.signed_normal().to_array());
            for quad in quads {
                let is_floor = normal == IVec3::Y && block(quad.minimum) == Block::Firm;
                let area =
                    if is_floor { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
                for &triangle in
                    face.quad_mesh_indices(mesh.vertices.len() as u32).as_chunks::<3>().0
                {
                    mesh.indices.push(triangle.into());
                    mesh.area_types.push(area);
                }
                let corners = face.quad_mesh_positions(quad, 1.0).map(Vec3::from);
                let inside = corners.iter().sum::<Vec3>() / 4.0 - normal.as_vec3();
                for corner in corners {
                    let vertex = corner + INSET * (inside - corner).signum() - 1.0;
                    mesh.vertices.push(vertex.to_array().into());
                }
            }
        }
        Self { origin: IVec3::new(corner.x, low, corner.y) + 1, size: padded - 2, mesh }
    }

    /// Rasterizes them all at once, and meshes the floors that this finds.
    fn navmesh(&self, centre: Vec2) -> Navmesh {
        let aabb = Aabb3d { min: [0.0; 3].into(), max: self.size.as_vec3().to_array().into() };
        let builder = HeightfieldBuilder { aabb, cell_size: 1.0, cell_height: 1.0 };
        let mut field = builder.build().unwrap();
        field.rasterize_triangles(&self.mesh, 0).unwrap();
        Navmesh::from_floors(centre, |column, floors| {
            let at = (column - self.origin.xz()).as_u16vec2();
            let in_world = |height: u16| self.origin.y + i32::from(height);
            let mut next = field.span_at(at.x, at.y);
            while let Some(span) = next {
                next = span.next.map(|key| field.span(key));
                let ceiling = next.map_or(Floor::SKY, |above| in_world(above.min));
                let floor = Floor { height: in_world(span.max), ceiling };
                floors.extend((span.area.is_walkable() && floor.has_headroom()).then_some(floor));
            }
        })
    }
}

/// A new world with no columns cached, and the pad of its temple.
fn temple() -> (VoxelQuery, Vec3) {
    let world = Recipe::new(Planet::built_in("verdant").unwrap(), 1).generate().unwrap();
    let site = *world.sites().iter().find(|site| site.kind == SiteKind::Temple).unwrap();
    (VoxelQuery::new(Arc::new(world)), Vec3::new(site.x, site.y, site.z))
}

fn navmeshes(criterion: &mut Criterion) {
    let (ground, pad) = temple();
    let mesh = Navmesh::build(&ground, pad.xz());
    let centre = mesh.centre();
    let triangles = Triangles::about(&ground, centre);
    assert!(mesh.polygons().eq(triangles.navmesh(centre).polygons()));

    let (polygons, faces) = (mesh.polygons().count(), triangles.mesh.indices.len());
    let mut group = criterion.benchmark_group(format!("navmesh of {polygons} polygons"));
    group.sample_size(20).sampling_mode(SamplingMode::Flat);
    group.bench_function("from spans", |timer| timer.iter(|| Navmesh::build(&ground, centre)));
    group.bench_function(format!("from {faces} triangles"), |timer| {
        timer.iter(|| triangles.navmesh(centre));
    });
    group.bench_function("one patch rebuilt", |timer| {
        let patch = Area::new(centre.as_ivec2(), UVec2::splat(16));
        timer.iter(|| mesh.rebuilt(&ground, centre, &[patch]));
    });
    group.bench_function("from spans, with no columns cached", |timer| {
        let build = |ground: &mut VoxelQuery| Navmesh::build(ground, centre);
        timer.iter_batched_ref(|| temple().0, build, BatchSize::PerIteration);
    });
}

criterion_group!(benches, navmeshes);
criterion_main!(benches);
