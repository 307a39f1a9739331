//! `cargo bench --no-default-features --features benched --bench mesher`
//!
//! Three meshers take the same real chunks, from dense voxels to finished vertices. None makes indices,
//! which are the same for every mesh.
//!
//! | Case | Builds its bit masks | Also computes |
//! |---|---|---|
//! | `planetfall/occlusion` | yes | ambient occlusion, skirts, and liquid apart from solid |
//! | `planetfall/bare` | yes | liquid apart from solid |
//! | `fast_mesh/with its mask` | yes | nothing: liquid counts as solid, its quickest case |
//! | `fast_mesh/mask given` | no | the same |
//! | `block-mesh` | it has none | the same |

use std::{collections::BTreeSet, hint::black_box};

use binary_greedy_meshing as binary;
use block_mesh::{
    GreedyQuadsBuffer, MergeVoxel, RIGHT_HANDED_Y_UP_CONFIG, VoxelVisibility, greedy_quads,
    ndshape::ConstShape3u32,
};
use criterion::{Criterion, criterion_group, criterion_main};
use glam::{IVec2, IVec3, UVec2};
use planetfall::{
    Planet, Recipe,
    benched::{Area, Beds, Chunk, MeshOptions, mesh},
};

const SIDE: usize = 62;

/// A voxel as `block-mesh` takes it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Block(u8);

impl block_mesh::Voxel for Block {
    fn get_visibility(&self) -> VoxelVisibility {
        if self.0 == 0 { VoxelVisibility::Empty } else { VoxelVisibility::Opaque }
    }
}

impl MergeVoxel for Block {
    type MergeValue = u8;

    fn merge_value(&self) -> u8 {
        self.0
    }
}

/// Chunks along each planet's diagonal, cut to the 62³ that the peers take.
fn real_chunks() -> Vec<Chunk> {
    let mut chunks = Vec::new();
    for planet in ["verdant", "cinder", "atoll", "rime", "dune"] {
        let world = Recipe::new(Planet::built_in(planet).unwrap(), 1).generate().unwrap();
        for place in -4..4 {
            let area = Area::new(IVec2::splat(place * 300), UVec2::splat(SIDE as u32));
            let tall = Chunk::build(&world, area, Beds::Hidden);
            let mut cube = Chunk::empty(tall.origin, tall.scale, IVec3::splat(SIDE as i32));
            let skipped = IVec3::Y * (tall.size.y - SIDE as i32).max(0) * 3 / 4;
            cube.voxels = reorder([0, 2, 1], |at| tall.get(at + skipped));
            chunks.push(cube);
        }
    }
    chunks
}

/// The padded cube with its axes in this order, fastest first.
fn reorder<T>(axes: [usize; 3], voxel: impl Fn(IVec3) -> T) -> Vec<T> {
    let place = |index: i32| {
        let mut at = IVec3::ZERO;
        (at[axes[0]], at[axes[1]], at[axes[2]]) = (index % 64, index / 64 % 64, index / 4096);
        voxel(at - 1)
    };
    (0..64 * 64 * 64).map(place).collect()
}

fn meshers(criterion: &mut Criterion) {
    let chunks = real_chunks();
    let mut group = criterion.benchmark_group(format!("mesh {} chunks", chunks.len()));
    group.sample_size(20);

    for (name, is_whole) in [("planetfall/occlusion", true), ("planetfall/bare", false)] {
        let options = MeshOptions { occlusion: is_whole, skirts: is_whole, beds: false };
        group.bench_function(name, |timer| {
            timer.iter(|| chunks.iter().for_each(|chunk| drop(black_box(mesh(chunk, options)))));
        });
    }

    let cubes: Vec<_> =
        chunks.iter().map(|chunk| reorder([2, 0, 1], |at| u16::from(chunk.get(at).0))).collect();
    let mask_of = |cube: &[u16]| binary::compute_opaque_mask::<SIDE>(cube, &BTreeSet::new());
    let masks: Vec<_> = cubes.iter().map(|cube| mask_of(cube)).collect();
    let (mut mesher, nothing_clear) = (binary::Mesher::<SIDE>::new(), vec![0; 64 * 64]);
    let mut fast_mesh = |cube: &[u16], mask: &[u64]| {
        mesher.clear();
        mesher.fast_mesh(cube, mask, &nothing_clear);
        let mut vertices = Vec::with_capacity(mesher.quads.iter().map(Vec::len).sum());
        for (face, quads) in (0..).zip(&mesher.quads) {
            vertices
                .extend(quads.iter().map(|&quad| binary::Face::from(face).vertices_packed(quad)));
        }
        black_box(vertices).len()
    };
    let quads: usize = cubes.iter().zip(&masks).map(|(cube, mask)| fast_mesh(cube, mask)).sum();
    let bare = MeshOptions { occlusion: false, skirts: false, beds: false };
    let ours = chunks.iter().map(|chunk| mesh(chunk, bare));
    let vertices: usize = ours.map(|it| it.solid.0.len() + it.liquid.0.len()).sum();
    println!("Quads: {} from planetfall/bare, and {quads} from fast_mesh", vertices / 4);
    group.bench_function("fast_mesh/with its mask", |timer| {
        timer.iter(|| cubes.iter().map(|cube| fast_mesh(cube, &mask_of(cube))).sum::<usize>());
    });
    group.bench_function("fast_mesh/mask given", |timer| {
        timer.iter(|| {
            cubes.iter().zip(&masks).map(|(cube, mask)| fast_mesh(cube, mask)).sum::<usize>()
        });
    });

    let cubes: Vec<_> =
        chunks.iter().map(|chunk| reorder([0, 1, 2], |at| Block(chunk.get(at).0))).collect();
    let (mut buffer, faces) =
        (GreedyQuadsBuffer::new(cubes[0].len()), RIGHT_HANDED_Y_UP_CONFIG.faces);
    group.bench_function("block-mesh", |timer| {
        timer.iter(|| {
            for cube in &cubes {
                greedy_quads(
                    cube,
                    &ConstShape3u32::<64, 64, 64>,
                    [0; 3],
                    [63; 3],
                    &faces,
                    &mut buffer,
                );
                let mut vertices = Vec::with_capacity(buffer.quads.num_quads());
                for (face, quads) in faces.iter().zip(&buffer.quads.groups) {
                    vertices.extend(quads.iter().map(|quad| face.quad_mesh_positions(quad, 1.0)));
                }
                black_box(vertices);
            }
        });
    });
}

criterion_group!(benches, meshers);
criterion_main!(benches);
