//! What grows in caves, and where they open.

use std::{collections::HashSet, sync::Arc};

use glam::{IVec2, IVec3, UVec2, Vec3Swizzles};

use super::voxels;
use crate::{
    voxel::{Beds, Chunk, Voxel, VoxelMaterial, VoxelQuery, sand::Sand},
    worldgen::{
        SEEDS, World,
        columns::{Area, chambers},
        floor, span, test_recipe,
    },
};

const CRYSTAL: Voxel = Voxel::of(VoxelMaterial::Crystal);
const BARE: [&str; 2] = ["caves.pillars=0", "caves.crystals=0"];

fn dune(seed: u64, settings: &[&str]) -> World {
    test_recipe("dune", seed, 1200, settings).generate().unwrap()
}

/// The square of 120 m with the most cave in it, of a few.
fn hollowest(world: &World) -> Area {
    let corners = span(IVec2::splat(-2), IVec2::ONE).map(|at| at * 240);
    let volume = |&min: &IVec2| {
        let hollows = world.columns(Area { min, size: UVec2::splat(30), step: 4 }).hollows.unwrap();
        hollows.cells.iter().map(|hollow| hollow.count_ones()).sum::<u32>()
    };
    Area::new(corners.max_by_key(volume).unwrap(), UVec2::splat(120))
}

/// Takes `front` and all that is joined to it out of `voxels`, by faces and by upright edges.
fn take_joined(voxels: &mut HashSet<IVec3>, mut front: Vec<IVec3>) -> Vec<IVec3> {
    let mut taken = Vec::new();
    while let Some(at) = front.pop() {
        if voxels.remove(&at) {
            taken.push(at);
            front.extend(span(IVec2::NEG_ONE, IVec2::ONE).map(|way| at + way.extend(0).xzy()));
            front.extend([at + IVec3::Y, at - IVec3::Y]);
        }
    }
    taken
}

#[test]
fn formations_only_add_to_a_cave_take_little_of_it_and_are_all_joined_to_its_rock() {
    for seed in SEEDS {
        let (world, bare) = (dune(seed, &[]), dune(seed, &BARE));
        let area = hollowest(&bare);
        let [full, bare] = [&world, &bare].map(|world| Chunk::build(world, area, Beds::Actual));
        let is_solid = |at: IVec3| full.get(at + bare.origin - full.origin).is_solid();
        assert!(voxels(&bare, 0).all(|at| is_solid(at) || !bare.get(at).is_solid()));
        let mut added: HashSet<_> =
            voxels(&bare, 0).filter(|&at| is_solid(at) && !bare.get(at).is_solid()).collect();
        let left: u32 =
            world.columns(area).hollows.unwrap().cells.iter().map(|open| open.count_ones()).sum();
        assert!((500..left as usize / 6).contains(&added.len()), "{} of {left}", added.len());
        let is_held = |&at: &IVec3| {
            let is_at_edge = at.xz().min_element() == 0 || at.xz().max_element() == 119;
            is_at_edge || [IVec3::Y, IVec3::NEG_Y].iter().any(|&way| bare.get(at + way).is_solid())
        };
        let held = added.iter().copied().filter(is_held).collect();
        take_joined(&mut added, held);
        assert_eq!(added, HashSet::new(), "seed {seed}");
    }
}

#[test]
fn caves_have_pillars_stalactites_and_stalagmites() {
    for seed in SEEDS {
        let (world, bare) = (dune(seed, &["caves.crystals=0"]), dune(seed, &BARE));
        let area = hollowest(&bare);
        let [full, bare] = [world, bare].map(|world| world.columns(area).hollows.unwrap().cells);
        let mut seen = HashSet::new();
        for (&full, &bare) in full.iter().zip(&bare) {
            for chamber in chambers(bare).filter(|chamber| chamber.len() > 10) {
                let is_filled = |depth: u32| full >> depth & 1 == 0;
                let (hangs, stands) = (is_filled(chamber.start + 2), is_filled(chamber.end - 3));
                seen.insert((hangs, stands, chamber.into_iter().all(is_filled)));
            }
        }
        let kinds =
            [(true, true, true), (true, false, false), (true, true, false), (false, false, false)];
        assert!(kinds.iter().all(|kind| seen.contains(kind)), "seed {seed}: {seen:?}");
    }
}

#[test]
fn crystals_grow_in_separate_clusters_that_queries_see_and_digging_removes() {
    for seed in SEEDS {
        let world = Arc::new(dune(seed, &[]));
        let (area, mut query) = (hollowest(&world), VoxelQuery::new(world.clone()));
        let chunk = Chunk::build(&world, area, Beds::Actual);
        let mut column_at = query.column_reader();
        for at in span(IVec2::ZERO, area.size.as_ivec2() - 1) {
            let column = column_at(area.min + at);
            let agrees = |y| column.voxel(chunk.origin.y + y) == chunk.get(at.extend(y).xzy());
            assert!((0..chunk.size.y).all(agrees), "seed {seed} {at}");
        }
        drop(column_at);
        let mut crystals: HashSet<_> =
            voxels(&chunk, 0).filter(|&at| chunk.get(at) == CRYSTAL).collect();
        let mut clusters = Vec::new();
        while let Some(first) = crystals.iter().copied().min_by_key(|at| at.to_array()) {
            clusters.push(take_joined(&mut crystals, vec![first]));
        }
        assert!(
            clusters.len() >= 3 && clusters.iter().all(|cluster| cluster.len() < 200),
            "seed {seed}"
        );

        let mut places = clusters.iter().map(|cluster| chunk.origin + cluster[0]);
        let dug = places.find(|at| !world.has_structures_within(at.xz(), at.xz())).unwrap();
        let mut sand = Sand::on(world.clone());
        sand.dig(dug.as_vec3() + 0.5, 3.0);
        query.set_edits(sand.report().edits);
        let edited =
            Chunk::edited(&world, Area::new(dug.xz(), UVec2::ONE), Beds::Actual, query.edits());
        let found = [query.column_reader()(dug.xz()).voxel(dug.y), edited.get(dug - edited.origin)];
        assert_eq!(found, [Voxel::AIR; 2]);
    }
}

#[test]
fn each_mouth_leads_from_the_sky_under_a_roof() {
    for seed in SEEDS {
        let world = dune(seed, &[]);
        let mouths = world.cave_mouths();
        assert!(mouths.len() >= 3, "seed {seed}");
        for mouth in mouths {
            let near = world.columns(Area::new(floor(mouth) - 8, UVec2::splat(17)));
            let (columns, hollows) = (near.columns, near.hollows.unwrap());
            let is_opening = |at: IVec2| {
                let outside =
                    columns.within(at - 4, at + 4).map(|at| columns[at].top).min().unwrap();
                let roof = |depth: u32| columns[at].top - depth as i32;
                chambers(hollows[at]).any(|open| open.len() >= 3 && roof(open.start) >= outside + 3)
            };
            assert!(columns.within(IVec2::ZERO, IVec2::MAX).any(is_opening), "seed {seed} {mouth}");
        }
    }
    assert!(dune(0, &["caves.amount=0"]).cave_mouths().is_empty());
}
