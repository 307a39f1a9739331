//! Properties of every structure on every planet, from the smallest world to one with room.

mod soundness;
mod walking;

use std::sync::LazyLock;

use glam::{IVec3, Vec3Swizzles};

use super::{layouts::build, *};
use crate::{
    voxel::Voxel,
    worldgen::{
        SiteKind, World,
        columns::{Block, ColumnReader, FullColumn},
        test_recipe,
    },
};

const PLANETS: [&str; 5] = ["verdant", "cinder", "atoll", "rime", "dune"];
/// The size at which every planet has room for everything, in m.
const ROOMY: u32 = 2048;
const SIZES: [u32; 5] = [128, 128, 300, 700, ROOMY];

static WORLDS: LazyLock<Vec<(String, World)>> = LazyLock::new(|| {
    let recipes = PLANETS.into_iter().flat_map(|planet| SIZES.map(|size| (planet, size)));
    let generate = |(seed, (planet, size))| {
        let world = test_recipe(planet, seed, size, &[]).generate().unwrap();
        (format!("{planet}, seed {seed}, {size} m"), world)
    };
    (0..).zip(recipes).map(generate).collect()
});

/// One site of one of the worlds.
struct Case {
    name: String,
    world: &'static World,
    site: &'static Site,
    structure: &'static Structure,
    paths: &'static [Path],
}

fn cases() -> impl Iterator<Item = Case> {
    WORLDS.iter().flat_map(|(name, world)| {
        world.sites.iter().enumerate().map(move |(index, site)| Case {
            name: format!("{name}: {site:?}"),
            world,
            site,
            structure: world.structure(index),
            paths: &world.structures.paths[index],
        })
    })
}

impl Case {
    fn columns(&self) -> impl Iterator<Item = IVec2> + use<> {
        let (min, max) = self.structure.bounds();
        span(min.xz(), max.xz() - 1)
    }

    /// The world's voxels, as queries see them.
    fn voxels(&self) -> impl FnMut(IVec3) -> Voxel + use<> {
        let (mut reader, mut columns) =
            (ColumnReader::new(self.world), HashMap::<_, FullColumn>::new());
        move |at| columns.entry(at.xz()).or_insert_with(|| reader.get(at.xz())).voxel(at.y)
    }
}

#[test]
fn a_temple_with_room_is_60_m_each_way_and_has_halls_on_three_levels() {
    let roomy = cases().filter(|case| case.world.size()[0] == ROOMY);
    for Case { name, structure, .. } in roomy.filter(|case| case.site.kind == SiteKind::Temple) {
        let (min, max) = structure.bounds();
        let mut floors: Vec<i32> = structure.rooms.iter().map(|room| room.min.y).collect();
        floors.sort_unstable();
        floors.dedup();
        assert!((max - min).xz().min_element() >= 60 && floors.len() >= 3, "{name}");
    }
}

#[test]
fn every_site_has_rooms_and_all_but_a_camp_have_one_inner_room() {
    for Case { name, site, structure, .. } in cases() {
        let inner = structure.rooms.iter().filter(|room| room.is_inner).count();
        assert!(structure.rooms.len() >= 2, "{name}");
        assert_eq!(inner, usize::from(site.kind != SiteKind::Camp), "{name}");
    }
}

#[test]
fn a_site_with_room_has_landing_ground_150_to_300_m_away() {
    for Case { name, site, paths, .. } in cases().filter(|case| case.world.size()[0] == ROOMY) {
        let away: Vec<f32> =
            paths.iter().map(|path| path.end().xz().distance(site.centre())).collect();
        assert!(away.iter().any(|away| (150.0..=300.0).contains(away)), "{name}: {away:?}");
    }
}

#[test]
fn three_plots_fit_apart_in_the_smallest_world() {
    for (planet, seed) in PLANETS.into_iter().cycle().zip(0..100) {
        let sites = test_recipe(planet, seed, 128, &[]).generate().unwrap().sites;
        for (a, b) in [(0, 1), (0, 2), (1, 2)] {
            assert!(sites[a].plot().gap_to(&sites[b].plot()) > 0.0, "{planet} {seed}");
        }
        assert!(
            sites.iter().all(|site| site.centre().abs().max_element() < 64.0),
            "{planet} {seed}"
        );
    }
}

fn inputs<'a>(world: &'a World, sites: &'a [Site]) -> StructureInputs<'a> {
    let World { layout, terrain, recipe, .. } = world;
    StructureInputs { planet: world.planet(), layout, terrain, sites, seed: recipe.seed }
}

#[test]
fn two_sites_differ_in_many_columns_even_on_the_same_plot() {
    for case in cases().filter(|case| case.world.size()[0] == ROOMY) {
        let twins = [*case.site; 4];
        let built = [0, 1, 2, 3].map(|index| build(&inputs(case.world, &twins), index, &[]));
        for pair in built.windows(2) {
            let unlike = case.columns().filter(|&at| pair[0].runs(at) != pair[1].runs(at));
            assert!(unlike.count() > 500, "{}", case.name);
        }
    }
}

#[test]
fn each_style_builds_differently_and_changes_the_hash() {
    let worlds = ["stilts", "foundry", "coral", "lodge", "domes"].map(|style| {
        test_recipe("dune", 0, 400, &[&format!("sites.style={style}")]).generate().unwrap()
    });
    for (index, a) in worlds.iter().enumerate() {
        for b in &worlds[..index] {
            assert_ne!(a.hash(), b.hash());
            assert!(
                (0..3).all(|site| a.structure(site).blocks.runs != b.structure(site).blocks.runs)
            );
        }
    }
}

#[test]
fn a_large_world_builds_its_later_structures_on_demand_and_keeps_its_hash() {
    let flat = ["sites.count=12", "erosion.strength=0"];
    let world = test_recipe("dune", 0, 4400, &flat).generate().unwrap();
    let (hash, last) = (world.hash(), world.sites.len() - 1);
    assert!(world.structures.built[last].get().is_none());
    let expected = build(&inputs(&world, &world.sites), last, &[]);
    let at = expected.rooms[0].door.xz();
    assert!(!world.structure_runs(at).is_empty() && world.structure_runs(at) == expected.runs(at));
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_world_finds_each_room_from_within_and_none_over_a_pad() {
    for Case { name, world, site, structure, .. } in cases() {
        for room in &structure.rooms {
            let found = world.room_at((room.min + room.max) / 2).map(|found| found.door);
            assert_eq!(found, Some(room.door), "{name}");
        }
        assert!(world.room_at(site.position().as_ivec3() + IVec3::Y).is_none(), "{name}");
    }
}
