//! The mesh round every site of two worlds of each built-in planet.

use std::sync::{Arc, LazyLock};

use glam::{IVec2, IVec3, Vec2, Vec3, Vec3Swizzles};

use super::walker::{footing, length, walk};
use crate::{
    voxel::{
        VoxelQuery,
        navmesh::{Navmesh, SIDE, floor_reader, middle_of},
        sand::Sand,
    },
    worldgen::{RandomStream, Site, floor, span, structures::Structure, test_recipe},
};

const PLANETS: [&str; 5] = ["verdant", "cinder", "atoll", "rime", "dune"];

/// One site, and the mesh round it.
struct Case {
    name: String,
    ground: VoxelQuery,
    index: usize,
    mesh: Navmesh,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let recipes = PLANETS.into_iter().flat_map(|planet| [(planet, 700), (planet, 1400)]);
    let mut cases = Vec::new();
    for (seed, (planet, size)) in (0..).zip(recipes) {
        let world = Arc::new(test_recipe(planet, seed, size, &[]).generate().unwrap());
        for (index, site) in world.sites().iter().enumerate() {
            let ground = VoxelQuery::new(world.clone());
            let mesh = Navmesh::build(&ground, site.centre());
            let name = format!("{planet}, seed {seed}, {:?}", site.kind);
            cases.push(Case { name, ground, index, mesh });
        }
    }
    cases
});

impl Case {
    fn site(&self) -> &Site {
        &self.ground.world.sites()[self.index]
    }

    fn structure(&self) -> &Structure {
        self.ground.world.structure(self.index)
    }
}

/// The paths between `count` pairs of places on any level of a mesh, in the same row of tiles or so.
fn random_paths(mesh: &Navmesh, count: i32) -> Vec<Option<Vec<Vec3>>> {
    let (polygons, random) = (mesh.polygons().collect::<Vec<_>>(), RandomStream::new(0, "paths"));
    let path = |index| {
        let [first, gap, along, inward] = random.rolls(IVec2::splat(index));
        let [from, to] = [first, (first + gap / 12.0).fract()]
            .map(|share| &polygons[(share * polygons.len() as f32) as usize]);
        mesh.path(from[0], to[0].lerp(to[1], along).lerp(to[2], inward))
    };
    (0..count).map(path).collect()
}

#[test]
fn every_room_on_every_storey_is_walked_to_from_the_pad_and_the_entrance() {
    let (mut inner, mut upstairs) = (0, 0);
    for case @ Case { name, ground, mesh, .. } in CASES.iter() {
        let (pad, structure) = (case.site().position(), case.structure());
        for room in &structure.rooms {
            // The middle of a room may hold an altar.
            let places = span(room.min.xz(), room.max.xz() - 1);
            let goal = places
                .map(|at| middle_of(IVec3::new(at.x, room.min.y, at.y)))
                .filter(|&at| mesh.nearest(at, 0.0).is_some_and(|found| found.y == at.y))
                .min_by_key(|at| at.as_ivec3().distance_squared((room.min + room.max) / 2))
                .expect(name);
            for start in [pad, structure.entrance] {
                let path = mesh.path(start, goal).unwrap_or_else(|| panic!("{name}: {room:?}"));
                assert!(path[0].distance(start) < 1.5, "{name}");
                assert!(path[path.len() - 1].distance(goal) < 0.1, "{name}");
                assert_eq!(walk(ground, &path), Ok(()), "{name}");
            }
            inner += usize::from(room.is_inner);
            upstairs += usize::from(room.min.y as f32 >= pad.y + 4.0);
        }
    }
    assert!(inner == 20 && upstairs >= 20, "{inner}, {upstairs}");
}

#[test]
fn paths_between_random_places_can_be_walked_through_the_voxels() {
    for Case { name, ground, mesh, .. } in CASES.iter() {
        let paths: Vec<_> = random_paths(mesh, 100).into_iter().flatten().collect();
        assert!(paths.len() >= 10, "{name}: {}", paths.len());
        paths.iter().for_each(|path| assert_eq!(walk(ground, path), Ok(()), "{name}"));
    }
}

#[test]
fn the_walker_is_stopped_on_a_straight_line_to_most_inner_rooms() {
    let stopped = CASES.iter().filter(|case| {
        let inner = case.structure().rooms.iter().find(|room| room.is_inner);
        let line = inner.map(|room| [case.site().position(), middle_of(room.min + IVec3::X)]);
        line.is_some_and(|line| walk(&case.ground, &line).is_err())
    });
    assert!(stopped.count() > 15);
}

#[test]
fn floors_from_spans_are_those_that_a_look_at_every_voxel_finds() {
    let (mut layered, mut waded, mut drowned) = (0, 0, 0);
    for Case { name, ground, mesh, .. } in CASES.iter() {
        let (mut column_at, mut read_floors) = (ground.column_reader(), floor_reader(ground));
        let liquid = ground.world.planet().liquid.kind;
        for at in span(mesh.corner, mesh.corner + SIDE).step_by(23) {
            let (column, mut floors) = (column_at(at), Vec::new());
            read_floors(at, &mut floors);
            let heights = column.ground.top - 130..=column.skyline();
            let expected = heights.filter(|&y| footing(&column, liquid, y) == Some(y));
            assert!(floors.iter().map(|floor| floor.height).eq(expected), "{name}: {at}");
            layered += usize::from(floors.len() > 1);
            waded += usize::from(column.ground.level.is_some() && !floors.is_empty());
            drowned += usize::from(floors.is_empty());
        }
    }
    assert!(layered.min(waded).min(drowned) > 50, "{layered}, {waded}, {drowned}");
}

#[test]
fn the_polygons_have_the_area_of_the_walkable_cells() {
    for Case { name, mesh, .. } in CASES.iter() {
        let mut doubled_area = 0.0;
        for corners in mesh.polygons() {
            let spokes: Vec<Vec2> = corners.iter().map(|&at| (at - corners[0]).xz()).collect();
            doubled_area += spokes.windows(2).map(|pair| pair[1].perp_dot(pair[0])).sum::<f32>();
        }
        let cells = span(mesh.corner, mesh.corner + SIDE - 1);
        let levels = cells.flat_map(|cell| mesh.tile_at(cell).unwrap().levels(cell));
        assert_eq!(doubled_area / 2.0, levels.count() as f32, "{name}");
    }
}

/// Whether two meshes have the same polygons and give the same paths.
fn are_alike(a: &Navmesh, b: &Navmesh) -> bool {
    a.polygons().eq(b.polygons()) && random_paths(a, 30) == random_paths(b, 30)
}

#[test]
fn a_pit_turns_a_path_aside_and_a_rebuilt_mesh_equals_a_new_one() {
    let mut dug = 0;
    for Case { name, ground, mesh, .. } in CASES.iter().step_by(3) {
        let on_ground = |at: Vec2| Vec3::new(at.x, ground.surface_at(at).top as f32, at.y);
        let places = span(IVec2::splat(-4), IVec2::splat(4));
        let found = places.map(|place| mesh.centre() + 17.0 * place.as_vec2()).find(|&at| {
            let is_natural = !ground.world.has_structures_within(floor(at) - 8, floor(at) + 8);
            let is_open = |at: Vec2| mesh.nearest(on_ground(at), 0.0) == Some(on_ground(at));
            is_natural && span(floor(at) - 7, floor(at) + 7).all(|at| is_open(at.as_vec2()))
        });
        let Some(middle) = found else { continue };
        let [from, to] = [-6.0, 6.0].map(|x| on_ground(middle + x * Vec2::X));
        let straight = mesh.path(from, to).expect(name);
        dug += 1;

        let (mut sand, mut ground) = (Sand::on(ground.world.clone()), ground.clone());
        sand.dig(on_ground(middle) - Vec3::Y, 3.5);
        let report = sand.report();
        ground.set_edits(report.edits);
        let rebuilt = mesh.rebuilt(&ground, mesh.centre(), &report.changed_areas);
        let detour = rebuilt.path(from, to).expect(name);
        assert!(walk(&ground, &straight).is_err() && length(&detour) > length(&straight), "{name}");
        assert_eq!(walk(&ground, &detour), Ok(()), "{name}");
        assert!(are_alike(&rebuilt, &Navmesh::build(&ground, mesh.centre())), "{name}");
    }
    assert!(dug >= 5, "{dug}");
}

#[test]
fn a_mesh_that_moves_over_craters_equals_a_new_one_and_reuses_the_tiles_it_can() {
    for Case { name, ground, mesh, .. } in CASES.iter().step_by(4) {
        let (mut sand, mut ground) = (Sand::on(ground.world.clone()), ground.clone());
        // Each just reaches a patch's first column, which the tile before it reads as well.
        for offset in [Vec2::new(51.0, 56.0), Vec2::new(-40.0, -61.0), Vec2::new(67.0, -29.0)] {
            let at = mesh.centre() + offset;
            sand.dig(Vec3::new(at.x, ground.surface_at(at).height - 1.0, at.y), 3.0);
        }
        let report = sand.report();
        ground.set_edits(report.edits);
        let centre = mesh.centre() + Vec2::new(20.0, -10.0);
        let moved = mesh.rebuilt(&ground, centre, &report.changed_areas);
        assert!(moved.centre().distance(centre) < 12.0, "{name}");
        assert!(are_alike(&moved, &Navmesh::build(&ground, centre)), "{name}");
        assert!(!are_alike(&moved, &mesh.rebuilt(&ground, centre, &[])), "{name}");
        let is_reused = |tile: &&Arc<_>| mesh.tiles.iter().any(|old| Arc::ptr_eq(old, tile));
        assert!(moved.tiles.iter().filter(is_reused).count() > 100, "{name}");
    }
}
