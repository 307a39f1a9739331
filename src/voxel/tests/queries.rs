//! The cached query, against chunks that are built afresh.

use std::{collections::HashSet, sync::Arc};

use glam::{IVec3, UVec2, Vec2, Vec3, Vec3Swizzles};
use rand::{Rng, RngExt};

use super::voxels;
use crate::{
    voxel::{
        Beds, Chunk, RegionError, Voxel, VoxelMaterial, VoxelQuery,
        raycast::SWEEP_STEP,
        sand::{GroundEdits, Sand},
    },
    worldgen::{
        RandomStream, SEEDS, World,
        columns::{Area, Tile},
        floor, span, test_recipe,
    },
};

/// An edited place, with a chunk round it as the reference.
struct Fixture {
    query: VoxelQuery,
    world: Arc<World>,
    centre: Vec3,
    chunk: Chunk,
}

fn generate(planet: &str, seed: u64) -> World {
    test_recipe(planet, seed, 500, &["rivers.count=300"]).generate().unwrap()
}

fn chunk_around(world: &World, centre: Vec3, reach: i32, edits: &GroundEdits) -> Chunk {
    let area = Area::new(floor(centre.xz()) - reach, UVec2::splat(2 * reach as u32 + 1));
    Chunk::edited(world, area, Beds::Actual, edits)
}

fn offset(rng: &mut impl Rng, reach: f32) -> Vec3 {
    Vec3::from([(); 3].map(|()| rng.random_range(-reach..reach)))
}

/// Craters, heaps, tunnels and rock by a river, by each kind of site, and at the world's corner.
fn fixtures() -> Vec<Fixture> {
    let mut fixtures = Vec::new();
    for (planet, seed) in ["verdant", "dune", "rime", "atoll"].into_iter().zip(SEEDS) {
        let (world, mut rng) = (Arc::new(generate(planet, seed)), test_rng(seed));
        let river = world.rivers.first().map(|river| river.points[river.points.len() / 2].at);
        let sites = world.sites.iter().map(|site| site.centre() + site.kind.yard_radius());
        let places = sites.chain(river).chain([Vec2::splat(-245.0)]);
        let centres: Vec<_> = places.map(|at| at.extend(world.rough_height(at)).xzy()).collect();
        let mut sand = Sand::on(world.clone());
        for &centre in &centres {
            sand.crater(centre + offset(&mut rng, 6.0), 5.0);
            sand.dig(centre + offset(&mut rng, 8.0) - Vec3::Y * 8.0, 4.0);
            sand.build(centre + offset(&mut rng, 8.0) + Vec3::Y * 10.0, 3.0);
            for kind in [Tile::Sand, Tile::Snow].repeat(4) {
                sand.pour(centre + offset(&mut rng, 12.0), 250, kind);
            }
        }
        (0..40).for_each(|_| sand.step());
        let mut query = VoxelQuery::new(world.clone());
        // Filling the cache first shows that no edit is hidden by it.
        centres.iter().for_each(|&centre| drop(query.collision_shell(centre, 20)));
        query.set_edits(sand.report().edits);
        fixtures.extend(centres.into_iter().map(|centre| Fixture {
            chunk: chunk_around(&world, centre, 24, query.edits()),
            query: query.clone(),
            world: world.clone(),
            centre,
        }));
    }
    fixtures
}

fn test_rng(seed: u64) -> impl Rng {
    RandomStream::new(seed, "test").rng()
}

fn is_tree(voxel: Voxel) -> bool {
    use VoxelMaterial::{Blossom, DarkLeaves, LightLeaves, Timber};
    matches!(voxel.material(), Timber | DarkLeaves | LightLeaves | Blossom)
}

#[test]
fn point_queries_agree_with_an_edited_chunk_in_caves_trees_liquid_and_moved_sand() {
    let (mut rng, mut seen) = (test_rng(0), HashSet::new());
    for Fixture { query, chunk, world, .. } in fixtures() {
        let area = Area::new(chunk.origin.xz(), chunk.size.xz().as_uvec2());
        let (edits, generated) = (query.edits(), world.columns(area).columns);
        let (columns, mut column_at) = (edits.columns(&world, area).columns, query.column_reader());
        for at in voxels(&chunk, 0) {
            let (voxel, place) = (chunk.get(at), chunk.origin + at);
            assert_eq!(column_at(place.xz()).voxel(place.y), voxel, "{place}");
            if !rng.random_ratio(1, 8) {
                continue;
            }
            let point = place.as_vec3() + 0.5 + offset(&mut rng, 0.49);
            let grains = edits.surface_under(point);
            let floor = match grains {
                Some(grains) => grains.max(chunk.surface_under(point, is_tree)),
                None => chunk.surface_under(point, Voxel::is_solid),
            };
            let liquid = chunk.surface_under(point, |voxel| voxel == Voxel::LIQUID);
            let column = columns[at.xz()];
            assert_eq!(query.floor_under(point).to_bits(), floor.to_bits(), "{point}");
            assert_eq!(query.liquid_under(point), liquid, "{point}");
            assert_eq!(query.is_liquid(point), voxel == Voxel::LIQUID);
            assert_eq!(query.voxel(point), voxel);
            assert_eq!(query.surface_at(point.xz()), column);
            let cases = [
                ("cave", voxel == Voxel::AIR && place.y < column.top && grains.is_none()),
                ("tunnel", voxel == Voxel::AIR && place.y < column.top && grains.is_some()),
                ("tree", is_tree(voxel)),
                ("tree over edits", is_tree(voxel) && grains.is_some()),
                ("liquid", voxel == Voxel::LIQUID),
                ("crater", column.top < generated[at.xz()].top),
                ("part of a voxel", floor.fract() != 0.0),
            ];
            seen.extend(cases.into_iter().filter_map(|(case, holds)| holds.then_some(case)));
        }
    }
    assert_eq!(seen.len(), 7, "{seen:?}");
}

#[test]
fn a_collision_shell_is_the_firm_voxels_of_a_chunk_within_three_of_open_space() {
    let (mut rng, mut total) = (test_rng(0), 0);
    for Fixture { query, world, centre, .. } in fixtures() {
        for reach in [0, 7, 12] {
            let centre = centre + offset(&mut rng, 8.0);
            let chunk = chunk_around(&world, centre, reach, query.edits());
            let is_firm = |at: IVec3| chunk.get(at.clamp(IVec3::NEG_ONE, chunk.size)).is_firm();
            let is_buried = |at: IVec3| {
                IVec3::AXES.iter().all(|&axis| (-3..=3).all(|far| is_firm(at + axis * far)))
            };
            let wanted: Vec<_> = voxels(&chunk, 0)
                .filter(|at| (at.y - chunk.locate(centre).y).abs() <= reach)
                .filter(|&at| is_firm(at) && !is_buried(at))
                .collect();
            let shell = query.collision_shell(centre, reach);
            assert!(shell.origin == chunk.origin && shell.voxels == wanted, "{centre} {reach}");
            total += wanted.len();
        }
    }
    assert!(total > 10_000);
}

#[test]
fn a_ray_stops_on_the_face_of_the_first_solid_voxel_that_tiny_steps_find() {
    const LENGTH: f32 = 14.0;
    const STEP: f32 = 0.004;
    let (mut rng, mut normals, mut misses) = (test_rng(0), HashSet::new(), 0);
    for Fixture { query, chunk, centre, .. } in fixtures() {
        let axes = IVec3::AXES.into_iter().flat_map(|axis| [axis.as_vec3(), -axis.as_vec3()]);
        let slanted: Vec<_> = (0..50).map(|_| offset(&mut rng, 3.0)).collect();
        for direction in axes.chain(slanted) {
            let origin = centre + offset(&mut rng, 9.0) + Vec3::Y * 4.0;
            let along = |far: f32| origin + direction.normalize() * far;
            let voxel = |point: Vec3| chunk.get(chunk.locate(point));
            let mut steps = (0..(LENGTH / STEP) as u32).map(|step| step as f32 * STEP);
            let marched = steps.find(|&far| voxel(along(far)).is_solid()).unwrap_or(f32::INFINITY);
            let Some(hit) = query.raycast(origin, direction, LENGTH) else {
                assert_eq!(marched, f32::INFINITY, "{origin} {direction}");
                misses += 1;
                continue;
            };
            // Steps can pass over a corner that the ray meets, so they give only an upper bound.
            let (point, normal) = (Vec3::from(hit.point), Vec3::from(hit.normal));
            assert!(hit.distance <= marched.min(LENGTH) + STEP, "{origin} {direction}");
            assert!(point.distance(along(hit.distance)) < 1e-3);
            let inside = voxel(point - 0.5 * normal);
            assert!(inside.is_solid() && inside.material() == hit.material);
            assert_eq!(normal == Vec3::ZERO, voxel(origin).is_solid());
            if normal != Vec3::ZERO {
                assert!(!voxel(point + 0.5 * normal).is_solid() && normal.dot(direction) < 0.0);
                assert!((point - point.round()).dot(normal).abs() < 1e-3);
            }
            normals.insert(normal.as_ivec3());
        }
    }
    assert!(normals.len() == 7 && misses > 50, "{normals:?} {misses}");
}

#[test]
fn sight_stops_short_of_every_voxel_and_no_sooner_than_it_must() {
    let (mut rng, mut lengths) = (test_rng(0), Vec::new());
    for Fixture { query, chunk, centre, .. } in fixtures() {
        for radius in [0.0, 0.7].repeat(30) {
            let from = centre + Vec3::Y * 6.0;
            let to = from + offset(&mut rng, 1.0).normalize() * 20.0;
            let fits = |far: f32| {
                let tips = Vec3::AXES.map(|axis| [-radius, 0.0, radius].map(|out| axis * out));
                let is_air = |point: Vec3| chunk.get(chunk.locate(point)) == Voxel::AIR;
                tips.as_flattened().iter().all(|&tip| is_air(from.move_towards(to, far) + tip))
            };
            let clear = query.clear_distance(from, to, radius);
            assert!(
                (1..=(clear / SWEEP_STEP) as u8).all(|step| fits(f32::from(step) * SWEEP_STEP))
            );
            assert!(clear > 19.9 || !fits(clear + SWEEP_STEP), "{from} {to}");
            lengths.push(clear);
        }
    }
    assert!(lengths.iter().any(|clear| (2.0..15.0).contains(clear)));
    assert!(lengths.iter().any(|&clear| clear > 19.9));
}

#[test]
fn a_ray_from_the_sky_meets_the_backdrop_and_rock_built_above_all_generated_land() {
    for planet in ["verdant", "cinder", "atoll", "rime", "dune"] {
        let (query, mut rng) = (VoxelQuery::new(Arc::new(generate(planet, 1))), test_rng(1));
        for reach in [250.0, 30_000.0].repeat(40) {
            let sky = offset(&mut rng, reach).with_y(9000.0);
            let hit = query.raycast(sky, Vec3::NEG_Y, f32::INFINITY).unwrap();
            assert_eq!(hit.point[1], query.floor_under(sky), "{planet} {sky}");
        }
    }
    let low = ["relief.height=0", "relief.terraces=0", "caves.amount=0", "trees.height=5"];
    let world = Arc::new(test_recipe("dune", 1, 500, &low).generate().unwrap());
    let (mut sand, mut query) = (Sand::on(world.clone()), VoxelQuery::new(world.clone()));
    let rock = Vec3::new(240.5, world.ceiling() as f32 + 5.0, 240.5);
    sand.build(rock, 2.0);
    query.set_edits(sand.report().edits);
    let hit = query.raycast(rock - Vec3::X * 50.0, Vec3::X, 100.0).unwrap();
    assert_eq!(hit.point, (rock - Vec3::X * 1.5).to_array());
}

#[test]
fn a_ground_sample_is_the_top_voxel_under_any_liquid_or_tree_with_the_current_over_it() {
    let world = generate("verdant", 1);
    let river = &world.rivers[0].points;
    let centre = river[river.len() / 2].at.extend(0.0).xzy();
    let chunk = chunk_around(&world, centre, 30, &GroundEdits::default());
    let mut flowing = 0;
    for at in span(chunk.origin.xz(), chunk.origin.xz() + 60).map(|at| at.as_vec2() + 0.5) {
        let (sample, sky) = (world.ground_at(at.x, at.y), at.extend(9000.0).xzy());
        let ground = chunk.surface_under(sky, |voxel| voxel.is_solid() && !is_tree(voxel));
        let liquid = chunk.surface_under(sky, |voxel| voxel == Voxel::LIQUID);
        let top_voxel = chunk.get(chunk.locate(sky.with_y(ground - 0.5)));
        assert_eq!((sample.height, sample.material), (ground, top_voxel.material()));
        assert_eq!(sample.liquid_level, liquid.is_finite().then_some(liquid));
        let current = if liquid.is_finite() { world.column_at(at).flow } else { Vec2::ZERO };
        assert_eq!(sample.current, current.to_array());
        flowing += usize::from(current != Vec2::ZERO);
    }
    assert!(flowing > 100);
}

#[test]
fn a_region_wider_than_a_chunk_lists_its_solid_voxels_and_no_others() {
    for planet in ["verdant", "dune"] {
        let world = generate(planet, 1);
        let chunk = chunk_around(&world, Vec3::ZERO, 70, &GroundEdits::default());
        let height = world.ground_at(0.0, 0.0).height as i32;
        let (min, max) = ([-70, height - 30, -3], [65, height + 12, 40]);
        let mut wanted: Vec<_> = voxels(&chunk, 0)
            .map(|at| at.with_y(at.y + min[1] - chunk.origin.y))
            .filter(|&at| chunk.get(at).is_solid())
            .map(|at| at + chunk.origin)
            .filter(|at| at.cmpge(min.into()).all() && at.cmplt(max.into()).all())
            .map(<[i32; 3]>::from)
            .collect();
        wanted.sort_by_key(|&[x, y, z]| (z, x, y));
        assert!(wanted.len() > 1000 && world.solid_voxels(min, max).unwrap() == wanted, "{planet}");
    }
}

#[test]
fn regions_are_refused_just_past_each_limit() {
    let world = generate("verdant", 0);
    let count = |min, max| world.solid_voxels(min, max).map(|solid| solid.len());
    assert_eq!(count([0, 9000, 0], [256, 9256, 256]), Ok(0));
    assert_eq!(count([0, 9000, 0], [256, 9257, 256]), Err(RegionError::TooLarge));
    assert_eq!(count([0, -9000, 0], [2048, -8999, 1]), Ok(2048));
    assert_eq!(count([0, -9000, 0], [2049, -8999, 1]), Err(RegionError::TooLarge));
    assert_eq!(count([i32::MIN; 3], [i32::MAX; 3]), Err(RegionError::TooLarge));
    assert_eq!(count([-1_000_000; 3], [-999_999; 3]), Ok(1));
    assert_eq!(count([-1_000_001; 3], [-999_999; 3]), Err(RegionError::TooFar));
    assert_eq!(count([i32::MAX - 1; 3], [i32::MAX; 3]), Err(RegionError::TooFar));
    assert_eq!(count([0; 3], [2048, 0, 2048]), Ok(0));
    assert_eq!(count([0; 3], [5, -1, 5]), Err(RegionError::Inverted));
}

#[test]
fn nonsense_and_far_away_arguments_get_an_answer() {
    let (down, sky) = ([0.0, -1.0, 0.0], [0.0, 5000.0, 0.0]);
    for planet in ["verdant", "atoll", "dune"] {
        let world = generate(planet, 0);
        for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 2e6] {
            let read_as = if odd.is_nan() { 0.0 } else { 1e6_f32.copysign(odd) };
            assert_eq!(world.ground_at(odd, odd), world.ground_at(read_as, read_as));
            assert!(world.ground_at(odd, 0.0).height.abs() < 5000.0);
            assert_eq!(world.cast_ray([0.0, odd, 0.0], down, f32::INFINITY), None);
            assert_eq!(world.cast_ray([odd, -9000.0, 0.0], down, 1.0), None);
            assert_eq!(world.cast_ray(sky, down, odd).is_some(), odd > 0.0);
        }
        for direction in [[0.0; 3], [f32::NAN; 3], [0.0, f32::NEG_INFINITY, 0.0], [1.0, 0.0, 0.0]] {
            assert_eq!(world.cast_ray(sky, direction, f32::INFINITY), None);
        }
        for length in [f32::MAX, f32::MIN_POSITIVE] {
            let hit = world.cast_ray(sky, [0.0, -length, 0.0], 9000.0);
            assert_eq!(hit, world.cast_ray(sky, down, 9000.0));
        }
        assert!(world.cast_ray([1e6, 5000.0, -1e6], [1.0, -1.0, -1.0], f32::INFINITY).is_some());
    }
}

#[test]
fn a_query_can_be_shared_between_threads() {
    let query = VoxelQuery::new(Arc::new(generate("verdant", 0)));
    let profile = |query: &VoxelQuery| -> Vec<f32> {
        (-300..300).map(|x| query.floor_under(Vec3::new(x as f32, 9000.0, 0.0))).collect()
    };
    let alone = profile(&VoxelQuery::new(Arc::new(generate("verdant", 0))));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(profile(&query), alone));
        }
    });
}
