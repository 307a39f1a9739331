//! Checks that structures stand on the ground, and that every reader of voxels sees all of them.

use std::collections::HashSet;

use glam::UVec2;

use super::*;
use crate::{
    voxel::{Beds, Chunk},
    worldgen::columns::Area,
};

/// Every voxel of a structure in one column, air included.
fn blocks(structure: &Structure, at: IVec2) -> impl Iterator<Item = (IVec3, Block)> {
    let runs = structure.runs(at).iter();
    runs.flat_map(move |run| {
        (run.low..run.high).map(move |y| (IVec3::new(at.x, y, at.y), run.block))
    })
}

#[test]
fn every_block_is_joined_face_to_face_to_the_land() {
    for case in cases() {
        let all = case.columns().flat_map(|at| blocks(case.structure, at));
        let mut loose: HashSet<IVec3> =
            all.filter(|&(_, block)| block != Block::Air).map(|(at, _)| at).collect();
        let mut voxel = case.voxels();
        let rests_on_land =
            |&at: &IVec3| !loose.contains(&(at - IVec3::Y)) && voxel(at - IVec3::Y).is_solid();
        let mut pending: Vec<IVec3> = loose.iter().copied().filter(rests_on_land).collect();
        while let Some(at) = pending.pop() {
            if loose.remove(&at) {
                pending.extend(IVec3::AXES.into_iter().flat_map(|axis| [at + axis, at - axis]));
            }
        }

        assert!(
            loose.is_empty(),
            "{}: {} float, such as {:?}",
            case.name,
            loose.len(),
            loose.iter().next()
        );
    }
}

#[test]
fn chunks_hold_every_block_and_coarser_ones_leave_no_hole() {
    const SIDE: i32 = 62;
    for case in cases().step_by(2) {
        for step in [1, 2, 4] {
            let mut chunks = HashMap::new();
            for at in case.columns() {
                let min = at.div_euclid(IVec2::splat(SIDE * step)) * SIDE * step;
                let area = Area { min, size: UVec2::splat(SIDE as u32), step };
                let chunk = chunks
                    .entry(min)
                    .or_insert_with(|| Chunk::build(case.world, area, Beds::Actual));
                for (at, block) in blocks(case.structure, at) {
                    let voxel = |up: i32| chunk.get(chunk.locate(at.as_vec3()) + IVec3::Y * up);
                    let is_whole = match step {
                        1 => voxel(0) == Voxel::of_block(block),

                        // Heights are rounded to the layers.
                        _ => block == Block::Air || (-1..=1).any(|up| voxel(up).is_solid()),
                    };
                    assert!(is_whole, "{}: {block:?} at {at}, in steps of {step}", case.name);
                }
            }
        }
    }
}

#[test]
fn the_coarsest_chunks_still_cover_every_room() {
    for (case, step) in cases().zip([8, 16].into_iter().cycle()) {
        for room in &case.structure.rooms {
            let middle = (room.min + room.max) / 2;
            let min = middle.xz().div_euclid(IVec2::splat(step)) * step;
            let chunk =
                Chunk::build(case.world, Area { min, size: UVec2::ONE, step }, Beds::Actual);
            let top = chunk.surface_under(middle.as_vec3().with_y(1e4), Voxel::is_solid);
            // Heights are rounded to the layers.
            assert!(top >= (room.max.y - chunk.scale.y) as f32, "{}: {room:?}, {step}", case.name);
        }
    }
}

#[test]
fn only_ruins_have_blocks_that_fall_for_want_of_support() {
    for case in cases().filter(|case| case.site.kind != SiteKind::Temple) {
        assert_eq!(case.structure.fallen, [], "{}", case.name);
    }
}

#[test]
fn exported_ground_is_what_ground_at_gives_and_a_wet_column_reports_its_bed() {
    let mut spanned = 0;
    for case in cases().filter(|case| case.world.size()[0] < ROOMY) {
        let (min, max) = case.structure.bounds();
        let area = Area::new(min.xz(), (max - min).xz().as_uvec2());
        let (exported, land) =
            (case.world.columns_with_roofs(area), case.world.columns(area).columns);
        for at in case.columns() {
            let (column, ground) =
                (exported[at - area.min], case.world.ground_at(at.x as f32, at.y as f32));
            assert_eq!(column.top as f32, ground.height, "{}: {at}", case.name);
            if column.level.is_some() {
                assert_eq!(column, land[at - area.min]);
                spanned += case.structure.runs(at).len();
            }
        }
    }
    assert!(spanned > 0);
}

#[test]
fn only_what_is_joined_to_the_ground_outlasts_the_check_for_support() {
    let mut volume = volume::Volume::new(IVec2::ZERO, IVec2::splat(4), 0);
    let hook = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (2, 2)];
    let loose = [(3, 1), (1, 5), (1, 6)];
    let place = |&(x, y): &(i32, i32)| IVec3::new(x, y, 1);
    hook.iter().chain(&loose).for_each(|at| assert!(volume.add(place(at), Block::Steel)));
    assert_eq!(volume.drop_unsupported().len(), loose.len());
    assert!(hook.iter().all(|at| volume.is_solid(place(at))));
    assert!(!loose.iter().any(|at| volume.is_solid(place(at))));
}
