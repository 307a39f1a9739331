//! Everything that reads structures and trees, against a chunk of 1 m voxels.

use std::sync::Arc;

use glam::{IVec2, IVec3, UVec2, Vec3, Vec3Swizzles};
use half::f16;

use super::voxels;
use crate::{
    voxel::{
        Beds, Chunk, DistantMesh, Vertex, Voxel, VoxelQuery,
        sand::{GroundEdits, Sand},
        surface_map::SurfaceMap,
    },
    worldgen::{
        SEEDS, World,
        columns::{Area, Block, TALLEST_OVERLAY, Tile},
        span, test_recipe,
    },
};

/// Side of the square that is checked round each structure, in m.
const SIDE: u32 = 128;

/// Each site of three planets, with the square round its structure.
fn sites() -> impl Iterator<Item = (Arc<World>, Area)> {
    ["verdant", "dune", "rime"].into_iter().zip(SEEDS).flat_map(|(planet, seed)| {
        let world = Arc::new(test_recipe(planet, seed, 900, &[]).generate().unwrap());
        (0..world.sites.len()).map(move |index| {
            let (min, max) = world.structure(index).bounds();
            let corner = ((min + max).xz() / 2 - SIDE as i32 / 2) / 4 * 4;
            (world.clone(), Area::new(corner, UVec2::splat(SIDE)))
        })
    })
}

fn columns(area: Area) -> impl Iterator<Item = IVec2> {
    span(IVec2::ZERO, area.size.as_ivec2() - 1)
}

/// The top of all that is not air in a column of a chunk, in m.
fn skyline(chunk: &Chunk, column: IVec2) -> i32 {
    let top = (0..chunk.size.y).rfind(|&y| chunk.get(column.extend(y).xzy()) != Voxel::AIR);
    chunk.origin.y + (top.unwrap() + 1) * chunk.scale.y
}

#[test]
fn chunks_queries_and_skylines_agree_round_every_structure() {
    let (mut roofed, mut dug) = (0, 0);
    for (world, area) in sites() {
        let (chunk, query) =
            (Chunk::build(&world, area, Beds::Actual), VoxelQuery::new(world.clone()));
        let mut column_at = query.column_reader();
        for at in columns(area) {
            let (column, top) = (column_at(area.min + at), skyline(&chunk, at));
            for y in 0..chunk.size.y {
                let (voxel, height) = (chunk.get(at.extend(y).xzy()), chunk.origin.y + y);
                assert_eq!(column.voxel(height), voxel, "{at} {height}");
                roofed +=
                    usize::from(voxel == Voxel::AIR && (column.ground.top..top).contains(&height));
            }
            let place = area.centre_of(at);
            assert_eq!(column.skyline(), top);
            assert!(
                top < world.ceiling() && (top as f32) < world.rough_height(place) + TALLEST_OVERLAY
            );
            let is_dug = |y| {
                world
                    .structure_runs(area.min + at)
                    .iter()
                    .any(|run| run.block == Block::Air && run.holds(y))
            };
            dug += usize::from(is_dug(column.ground.top - 2));
            if at % 5 == IVec2::ZERO {
                assert_eq!(world.skyline_at(place), top as f32);
                let inside = place.extend(column.ground.top as f32 + 1.5).xzy();
                assert_eq!(query.floor_under(inside), chunk.surface_under(inside, Voxel::is_solid));
            }
        }
    }
    assert!(roofed > 10_000 && dug > 0, "{roofed} {dug}");
}

#[test]
fn a_distant_mesh_is_no_lower_than_the_roofs_of_the_chunk_that_it_stands_for() {
    let mut raised = 0;
    for (world, area) in sites() {
        let (fine, coarse) = (
            Chunk::build(&world, area, Beds::Actual),
            Area { size: area.size / 4, step: 4, ..area },
        );
        let (mesh, ground) = (
            DistantMesh::build(&world, coarse, &GroundEdits::default()),
            world.columns(area).columns,
        );
        for corner in span(IVec2::ONE, coarse.size.as_ivec2() - 1) {
            let around = || span(corner * 4 - 4, corner * 4 + 3);
            let is_built = |at: IVec2| {
                world
                    .structure_runs(area.min + at)
                    .last()
                    .is_some_and(|run| run.block != Block::Air && run.high >= ground[at].top)
            };
            if around().all(|at| is_built(at) && ground[at].level.is_none()) {
                let roof = around().map(|at| skyline(&fine, at)).min().unwrap();
                let vertex = mesh.vertices
                    [((corner.y + 1) * (coarse.size.x as i32 + 3) + corner.x + 1) as usize];
                let height = mesh.origin.y + Vertex(vertex).position().y as i32 * mesh.scale.y;
                assert!(height >= roof, "{corner}");
                raised += usize::from(roof > ground[corner * 4].top + 4);
            }
        }
    }
    assert!(raised > 50, "{raised}");
}

#[test]
fn roofs_and_crowns_cast_the_shadows_that_their_skyline_should() {
    /// The sun's rise for each metre toward it.
    const RISE: f32 = 0.8;
    let (mut shaded, mut lit) = (0, 0);
    for (world, area) in sites() {
        let chunk = Chunk::build(&world, area, Beds::Actual);
        for toward in [IVec2::X, IVec2::NEG_Y] {
            let sun = toward.as_vec2().extend(RISE).xzy().normalize();
            let map = SurfaceMap::bake(&world, area, sun, &GroundEdits::default());
            for at in span(IVec2::splat(40), IVec2::splat(70)).step_by(3) {
                let [above, surface, ..] = map.light[(at.y * SIDE as i32 + at.x) as usize]
                    .map(|bits| f16::from_bits(bits).to_f32());
                let edge = map.datum + surface + above;
                let cast = |far: i32| skyline(&chunk, at + toward * far) as f32 - RISE * far as f32;
                let wanted = (1..=40).map(cast).fold(f32::MIN, f32::max);
                assert!(edge > wanted - 0.7, "{at}: {edge} {wanted}");
                shaded += usize::from(above > 3.0);
                lit += usize::from(above < 0.0 && edge < wanted + 0.7);
            }
        }
    }
    assert!(shaded > 500 && lit > 500, "{shaded} {lit}");
}

#[test]
fn craters_and_poured_sand_change_no_column_of_a_structure() {
    let mut changed = 0;
    for (world, area) in sites().skip(3).take(3) {
        let (before, mut sand) =
            (Chunk::build(&world, area, Beds::Actual), Sand::on(world.clone()));
        for at in span(IVec2::ZERO, IVec2::splat(7)).map(|at| area.centre_of(at * 16 + 8)) {
            let ground = at.extend(world.column_at(at).top as f32).xzy();
            sand.crater(ground, 4.0);
            sand.pour(ground + Vec3::new(5.0, 30.0, 5.0), 300, Tile::Sand);
        }
        (0..120).for_each(|_| sand.step());
        let after = Chunk::edited(&world, area, Beds::Actual, &sand.report().edits);
        for at in voxels(&before, 0) {
            let is_same = before.get(at) == after.get(at + before.origin - after.origin);
            assert!(is_same || world.structure_runs(area.min + at.xz()).is_empty(), "{at}");
            changed += usize::from(!is_same);
        }
    }
    assert!(changed > 1000);
}

#[test]
fn a_trunk_reaches_down_into_a_crater_that_is_dug_under_it() {
    let world = Arc::new(test_recipe("verdant", 0, 900, &["trees.cover=1"]).generate().unwrap());
    let (mut sand, mut query) = (Sand::on(world.clone()), VoxelQuery::new(world.clone()));
    let wood = Voxel::of_block(Block::Timber);
    let foot = {
        let mut column_at = query.column_reader();
        let mut feet = span(IVec2::splat(-440), IVec2::splat(440)).filter_map(|at| {
            let column = column_at(at);
            (column.voxel(column.ground.top) == wood).then_some(at.extend(column.ground.top).xzy())
        });
        feet.next().unwrap()
    };
    sand.dig(foot.as_vec3() + 0.5, 4.0);
    query.set_edits(sand.report().edits);
    let column = query.column_reader()(foot.xz());
    let chunk =
        Chunk::edited(&world, Area::new(foot.xz(), UVec2::ONE), Beds::Actual, query.edits());
    assert!(column.ground.top <= foot.y - 3);
    for y in column.ground.top..=foot.y {
        assert_eq!([column.voxel(y), chunk.get(IVec3::Y * (y - chunk.origin.y))], [wood; 2]);
    }
}

#[test]
fn a_distant_mesh_leaves_no_gap_under_the_crowns_at_its_edge() {
    let world = test_recipe("verdant", 1, 1024, &[]).generate().unwrap();
    let mut tall_edges = 0;
    for chunk in span(IVec2::splat(-3), IVec2::splat(2)) {
        let area = Area { min: chunk * 96, size: UVec2::splat(24), step: 4 };
        let mesh = DistantMesh::build(&world, area, &GroundEdits::default());
        let columns = world.columns_without_caves(area);
        let height = |x: i32, z: i32| {
            let vertex = Vertex(mesh.vertices[(z * 27 + x) as usize]);
            mesh.origin.y + vertex.position().y as i32 * mesh.scale.y
        };
        for x in 0..24 {
            let column = columns[IVec2::new(x, 0)];
            let ground = column.level.unwrap_or(column.top);
            assert!(height(x + 1, 0) < ground, "{chunk} {x}");
            tall_edges += usize::from(height(x + 1, 1) > ground + 2 * area.step);
        }
    }
    assert!(tall_edges > 20, "{tall_edges}");
}

#[test]
fn a_distant_mesh_can_draw_liquid_wherever_a_finer_one_has_it() {
    let world = test_recipe("verdant", 1, 1024, &["rivers.count=300"]).generate().unwrap();
    let area = Area { min: IVec2::splat(-384), size: UVec2::splat(24), step: 32 };
    let mesh = DistantMesh::build(&world, area, &GroundEdits::default());
    // Whether a triangle covers a point of this square that lies on neither diagonal.
    let has = |indices: &[u16], at: IVec2| {
        let place =
            |index: u16| Vertex(mesh.vertices[usize::from(index)]).position().xz().as_vec2();
        let point = at.as_vec2() + glam::Vec2::new(0.5, 0.2);
        let is_within = |from, to| (point - place(from)).perp_dot(place(to) - place(from)) > 0.0;
        let mut triangles = indices.as_chunks().0.iter();
        triangles.any(|&[a, b, c]| is_within(a, b) && is_within(b, c) && is_within(c, a))
    };
    let fine = world.columns_without_caves(Area { size: UVec2::splat(192), step: 4, ..area });
    let coarse = world.columns_without_caves(area);
    let mut missed_by_columns = 0;
    for at in span(IVec2::ZERO, IVec2::splat(23)) {
        let is_wet = span(at * 8, at * 8 + 7).any(|at| fine[at].level.is_some());
        assert_ne!(has(&mesh.solid, at), has(&mesh.liquid, at), "{at}");
        assert!(!is_wet || has(&mesh.liquid, at) || has(&mesh.shoreline, at), "{at}");
        missed_by_columns += usize::from(is_wet && coarse[at].level.is_none());
    }
    assert!(missed_by_columns > 10 && mesh.shoreline.len() < mesh.solid.len());
}

#[test]
fn a_distant_mesh_has_a_skirt_all_round_and_fewer_triangles_than_a_plain_grid() {
    let world = test_recipe("verdant", 1, 1024, &[]).generate().unwrap();
    let area = Area { min: IVec2::splat(-192), size: UVec2::splat(24), step: 16 };
    let mesh = DistantMesh::build(&world, area, &GroundEdits::default());
    let indices = [mesh.solid, mesh.liquid].concat();
    let triangles = indices.as_chunks().0.iter();
    let edges: Vec<_> = triangles.flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    let is_hem = |index: u16| [index % 27, index / 27].iter().any(|&at| at % 26 == 0);
    // So every side on the surface has a neighbour, which is wound the same way.
    assert!(edges.iter().all(|&(a, b)| is_hem(a) || is_hem(b) || edges.contains(&(b, a))));
    assert!(edges.len() / 3 < 2 * 25 * 25, "{}", edges.len() / 3);
}
