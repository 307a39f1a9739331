mod caves;
mod overlay;
mod queries;

use std::collections::{HashMap, HashSet};

use glam::{IVec2, IVec3, UVec2, Vec3, Vec3Swizzles};
use rand::RngExt;

use super::{
    lod::{ChunkBounds, ChunkId, LodSettings, Viewer},
    surface_map::SurfaceMap,
    *,
};
use crate::worldgen::{RandomStream, SEEDS, columns::Area, span, test_recipe};

const EXACT: MeshOptions = MeshOptions { occlusion: true, skirts: false, beds: false };

/// A voxel and its outward normal, with its kind.
type Faces = HashMap<(IVec3, IVec3), Voxel>;

fn voxels(chunk: &Chunk, padding: i32) -> impl Iterator<Item = IVec3> + use<> {
    let (min, max) = (IVec3::splat(-padding), chunk.size - 1 + padding);
    (min.y..=max.y)
        .flat_map(move |y| span(min.xz(), max.xz()).map(move |at| IVec3::new(at.x, y, at.y)))
}

fn naive_faces(chunk: &Chunk) -> Faces {
    let normals = || IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    let is_exposed = |&(at, normal): &(IVec3, IVec3)| match (chunk.get(at), chunk.get(at + normal))
    {
        (Voxel::AIR, _) => false,
        (_, Voxel::AIR) => true,
        (own, beyond) => own.is_solid() && beyond == Voxel::LIQUID && normal.y == 0,
    };
    let all = voxels(chunk, 0).flat_map(|at| normals().map(move |normal| (at, normal)));
    all.filter(is_exposed).map(|face| (face, chunk.get(face.0))).collect()
}

/// Splits the quads back into single faces, checking their winding and occlusion on the way.
fn meshed_faces(chunk: &Chunk, options: MeshOptions) -> Faces {
    let (mesh, mut faces) = (mesh(chunk, options), Faces::new());
    for quad in [mesh.solid.0, mesh.liquid.0].concat().as_chunks::<4>().0 {
        let quad = quad.map(Vertex);
        let voxel = Voxel(quad[0].get(Vertex::MATERIAL) as u8);
        let corners = quad.map(|vertex| vertex.position().as_ivec3());
        let normal = IVec3::AXES[quad[0].get(Vertex::FACE) as usize / 2]
            * (1 - 2 * (quad[0].get(Vertex::FACE) as i32 % 2));
        assert_eq!((corners[1] - corners[0]).cross(corners[2] - corners[0]).signum(), normal);
        let min = corners[0].min(corners[2]) - normal.max(IVec3::ZERO);
        let max = (corners[0].max(corners[2]) - 1 - normal.max(IVec3::ZERO)).max(min);
        for (y, at) in (min.y..=max.y).flat_map(|y| span(min.xz(), max.xz()).map(move |at| (y, at)))
        {
            let at = IVec3::new(at.x, y, at.y);
            assert_eq!(faces.insert((at, normal), voxel), None, "covered twice");
            for (index, vertex) in
                quad.iter().enumerate().filter(|_| !options.skirts && voxel.is_solid())
            {
                let [a, b] =
                    [1, 3].map(|next| (corners[index] - corners[(index + next) % 4]).signum());
                let [a, b, both] =
                    [a, b, a + b].map(|out| u32::from(chunk.get(at + normal + out).is_solid()));
                assert_eq!(
                    vertex.get(Vertex::OPENNESS),
                    if a + b == 2 { 0 } else { 3 - a - b - both }
                );
            }
        }
    }
    faces
}

#[test]
fn the_mesher_covers_exactly_the_naive_faces_of_random_voxels() {
    for (seed, size) in SEEDS.into_iter().zip([[62, 5, 62], [1, 1, 1], [7, 70, 30], [32, 9, 6]]) {
        for fullness in [0.1, 0.5, 0.95] {
            let mut rng = RandomStream::new(seed, "test").rng();
            let mut chunk = Chunk::empty(IVec3::ZERO, IVec3::ONE, size.into());
            for at in voxels(&chunk, 1) {
                let index = chunk.index_of(at);
                chunk.voxels[index] = Voxel(if rng.random_bool(fullness) {
                    [1, 2, 2, 18][rng.random_range(0..4)]
                } else {
                    0
                });
            }
            assert!(meshed_faces(&chunk, EXACT) == naive_faces(&chunk));
        }
    }
}

#[test]
fn with_beds_the_solid_faces_are_those_of_the_same_chunk_drained() {
    let mut rng = RandomStream::new(0, "test").rng();
    let [mut wet, mut dry] =
        [(); 2].map(|()| Chunk::empty(IVec3::ZERO, IVec3::ONE, IVec3::splat(20)));
    for (wet, dry) in wet.voxels.iter_mut().zip(&mut dry.voxels) {
        *wet = Voxel(rng.random_range(0..3));
        *dry = if wet.is_solid() { *wet } else { Voxel::AIR };
    }
    let solid = |chunk, beds| mesh(chunk, MeshOptions { skirts: true, beds, ..EXACT }).solid.0;
    assert!(solid(&wet, true) == solid(&dry, false) && solid(&wet, false) != solid(&dry, false));
}

#[test]
fn the_mesher_covers_exactly_the_naive_faces_of_real_land_and_skirts_only_add() {
    for planet in ["verdant", "cinder", "dune"] {
        let world = test_recipe(planet, 0, 600, &["rivers.count=500"]).generate().unwrap();
        for step in [1, 4, 32] {
            let chunk = Chunk::build(
                &world,
                Area { min: IVec2::splat(-64), size: UVec2::splat(62), step },
                Beds::Hidden,
            );
            let (naive, skirted) =
                (naive_faces(&chunk), meshed_faces(&chunk, MeshOptions { skirts: true, ..EXACT }));
            assert!(meshed_faces(&chunk, EXACT) == naive);
            assert!(
                naive.keys().all(|face| skirted.contains_key(face)) && skirted.len() > naive.len()
            );
            let is_on_side = |(at, normal): (IVec3, IVec3)| {
                !(0..62).contains(&(at + normal).dot(normal.abs())) && normal.y == 0
            };
            assert!(skirted.keys().all(|face| naive.contains_key(face) || is_on_side(*face)));
        }
    }
}

#[test]
fn a_flat_floor_is_one_quad() {
    let mut chunk = Chunk::empty(IVec3::ZERO, IVec3::ONE, IVec3::new(62, 4, 62));
    let floor = chunk.index_of(IVec3::new(-1, 2, -1));
    chunk.voxels[..floor].fill(Voxel(2));
    let quads = mesh(&chunk, EXACT).solid.0.len() / 4;
    assert_eq!(super::Quads::indices(quads), [0, 1, 2, 0, 2, 3]);
}

#[test]
fn neighbouring_chunks_agree_on_the_voxels_that_they_share() {
    for planet in ["verdant", "dune"] {
        let world = test_recipe(planet, 1, 600, &["rivers.count=500"]).generate().unwrap();
        let [west, east] = [-62, 0].map(|x| {
            Chunk::build(&world, Area::new(IVec2::new(x, 0), UVec2::splat(62)), Beds::Actual)
        });
        for at in voxels(&west, 1).filter(|at| at.x >= 61) {
            let other = east.get(at + west.origin - east.origin);
            assert_eq!(west.get(at).min(Voxel(2)), other.min(Voxel(2)), "{planet} {at}");
        }
    }
}

#[test]
fn streaming_covers_the_ground_once_at_any_speed_and_keeps_no_trail() {
    let [seen, unseen] = [true, false].map(fly_over_chunks);
    assert!(unseen < seen * 4 / 5, "chunks that nobody would see were built: {unseen} of {seen}");
}

/// Builds all that is wanted at the start, and flies off. Returns how many that was.
fn fly_over_chunks(sees_land_at_start: bool) -> usize {
    let lod = LodSettings { side: 32, split: 1.5, horizon: 4000.0 };
    let mut built: HashSet<ChunkId> = HashSet::new();
    let mut rng = RandomStream::new(0, "test").rng();
    let plan_at = |x: f32, built: &HashSet<ChunkId>| {
        let sees_land = sees_land_at_start || x > 0.0;
        let viewer = Viewer { position: Vec3::new(x, 20.0, 0.3 * x), facing: Vec3::X, sees_land };
        (
            lod.plan(
                viewer,
                |id| built.contains(&id).then_some(ChunkBounds { heights: (0.0, 10.0) }),
                |_| 5.0,
            ),
            viewer,
        )
    };
    assert!(plan_at(0.0, &built).0.build.iter().any(|id| id.level == 0), "it waits for parents");
    while let Some(&id) = plan_at(0.0, &built).0.build.first() {
        built.insert(id);
    }
    let at_rest = built.len();
    // 50 m a frame, with a builder that manages only a few chunks in each.
    for frame in 0..600_u16 {
        let (plan, viewer) = plan_at(f32::from(frame) * 50.0, &built);
        built.retain(|id| plan.keep.contains(id));
        assert!(plan.show.iter().all(|id| built.contains(id)) && built.len() < 2 * at_rest);
        for _ in 0..30 {
            let at = viewer.position.xz()
                + glam::Vec2::from_angle(rng.random_range(0.0..6.3))
                    * rng.random_range(0.0..60.0_f32).powi(2);
            let covers =
                |&&id: &&ChunkId| lod.area(id).column_at(at).as_uvec2().max_element() < lod.side;
            assert_eq!(plan.show.iter().filter(covers).count(), 1, "frame {frame} at {at}");
        }
        built.extend(plan.build.iter().take(5));
    }
    at_rest
}

#[test]
fn a_tower_s_shadow_falls_away_from_the_sun_and_is_as_long_as_it_should_be() {
    let flat = ["relief.height=0", "relief.terraces=0", "relief.detail=0", "rocks.density=0"];
    let world = test_recipe("dune", 0, 2000, &flat).generate().unwrap();
    // The highest place where the temple is a few metres wide, since a finial's shadow blurs away.
    let (min, max) = world.structure(1).bounds();
    let query = VoxelQuery::borrowing(&world);
    let mut column_at = query.column_reader();
    let mut bulk = |at: IVec2| span(at - 2, at + 2).map(|at| column_at(at).skyline()).min();
    let tower = span(min.xz(), max.xz()).max_by_key(|&at| bulk(at)).unwrap();
    let area = Area::new(tower - 256, UVec2::splat(512));
    for toward in [Vec3::X, Vec3::NEG_Z, Vec3::new(-0.96, 0.0, 0.28)] {
        let sun = (toward + Vec3::Y * 0.2).normalize();
        let map = SurfaceMap::bake(&world, area, sun, &Default::default());
        let place = |out: f32| tower.as_vec2() + 0.5 + toward.xz() * out;
        let is_shaded = |out: f32| {
            let at = area.column_at(place(out));
            half::f16::from_bits(map.light[(at.y * 512 + at.x) as usize][0]).to_f32() > 0.0
        };
        // A shadow is five times as long as what casts it is high.
        let ground = world.skyline_at(place(-250.0));
        let length = |top: i32| 5.0 * (top as f32 - ground);
        let (shortest, longest) = (length(bulk(tower).unwrap()), length(max.y));
        let places = [90.0, -0.5 * shortest, -0.8 * shortest, -longest - 10.0];
        assert_eq!(places.map(is_shaded), [false, true, true, false], "{places:?}");
    }
}
