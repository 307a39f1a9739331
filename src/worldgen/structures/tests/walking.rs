//! Walks a figure through the real voxels. It is 2 m tall and steps 1 m up or down, so every walk
//! can also be made backward.

use std::collections::HashSet;

use glam::Vec3;

use super::*;
use crate::{voxel::VoxelMaterial, worldgen::SIDES};

fn can_stand(voxel: &mut impl FnMut(IVec3) -> Voxel, at: IVec3) -> bool {
    voxel(at - IVec3::Y).is_solid() && voxel(at) == Voxel::AIR && voxel(at + IVec3::Y) == Voxel::AIR
}

/// Every place that the figure's feet can reach from the pad, over the columns that are `allowed`.
fn reachable(case: &Case, allowed: impl Fn(IVec2) -> bool) -> HashSet<IVec3> {
    let (mut voxel, start) = (case.voxels(), case.site.position().as_ivec3());
    let (mut reached, mut pending) = (HashSet::from([start]), vec![start]);
    while let Some(at) = pending.pop() {
        for side in SIDES.into_iter().filter(|&side| allowed(at.xz() + side)) {
            for rise in -1..=1 {
                let to = at + IVec3::new(side.x, rise, side.y);
                let over_lower = if rise > 0 { at } else { to } + 2 * IVec3::Y;
                if can_stand(&mut voxel, to)
                    && (rise == 0 || voxel(over_lower) == Voxel::AIR)
                    && reached.insert(to)
                {
                    pending.push(to);
                }
            }
        }
    }
    reached
}

fn layer(min: IVec3, max: IVec3, y: i32) -> impl Iterator<Item = IVec3> {
    span(min.xz(), max.xz() - 1).map(move |at| IVec3::new(at.x, y, at.y))
}

#[test]
fn a_figure_walks_from_the_pad_to_every_room_and_both_ends_of_every_stair() {
    for case in cases() {
        let (name, plot) = (&case.name, case.site.plot());
        let reached = reachable(&case, |at| plot.distance(at.as_vec2() + 0.5) <= 0.0);
        for room in &case.structure.rooms {
            let floor = || layer(room.min, room.max, room.min.y);
            let walked = floor().filter(|at| reached.contains(at)).count();
            assert!(reached.contains(&room.door), "{name}: {room:?}");
            assert!(walked >= 12 && 3 * walked >= 2 * floor().count(), "{name}: {room:?}");
        }
        // A whole landing can be stood on, so no stair ends at a drop or at a wall.
        for &(min, max) in case.structure.stairs.as_flattened() {
            assert!(layer(min, max, min.y).all(|at| reached.contains(&at)), "{name}: {min}");
        }
    }
    assert!(cases().map(|case| case.structure.stairs.len()).sum::<usize>() > 100);
}

#[test]
fn every_room_has_a_roof_a_lantern_and_a_door_2_m_wide_and_3_m_high() {
    for case in cases() {
        let mut voxel = case.voxels();
        for room @ &Room { min, max, door, .. } in &case.structure.rooms {
            let mut is_open = |at: IVec3| (0..3).all(|up| voxel(at + IVec3::Y * up) == Voxel::AIR);
            let outward = (door - (min + max) / 2).xz() * (max - min).zx();
            let across = if outward.x.abs() > outward.y.abs() { IVec3::Z } else { IVec3::X };
            let is_wide = is_open(door) && (is_open(door + across) || is_open(door - across));
            let mut inside = (min.y..=max.y).flat_map(|y| layer(min, max, y));
            let is_lit = inside.any(|at| voxel(at) == Voxel::of(VoxelMaterial::Lantern));
            // A corner of a ruin's hall may have fallen in.
            let is_bare = |&at: &IVec3| !(0..20).any(|up| voxel(at + IVec3::Y * up).is_solid());
            let bare = layer(min, max, max.y).filter(is_bare).count();
            let is_ruin = case.site.kind == SiteKind::Temple && !room.is_inner;
            let is_roofed = bare <= usize::from(is_ruin) * layer(min, max, 0).count() / 10;
            assert_eq!([is_wide, is_lit, is_roofed], [true; 3], "{}: {room:?}", case.name);
        }
    }
}

#[test]
fn a_figure_walks_each_path_to_level_open_ground_where_a_lander_fits() {
    for case in cases().filter(|case| !case.paths.is_empty()) {
        let (name, yard) = (&case.name, case.site.yard());
        let points = case.paths.iter().flat_map(|path| &path.points).map(|at| floor(at.xz()));
        let tread: HashSet<IVec2> = points.flat_map(|at| span(at - 2, at + 2)).collect();
        let reached =
            reachable(&case, |at| tread.contains(&at) || yard.distance(at.as_vec2() + 0.5) <= 0.0);
        let entrance = case.structure.entrance.floor().as_ivec3();
        assert!((-1..=1).any(|up| reached.contains(&(entrance + IVec3::Y * up))), "{name}");
        for end in case.paths.iter().map(Path::end) {
            assert!(reached.contains(&end.floor().as_ivec3()), "{name}: {end}");
            let mut reader = ColumnReader::new(case.world);
            for at in span(floor(end.xz()) - 5, floor(end.xz()) + 5) {
                let column = reader.get(at);
                let found = (column.ground.top, column.skyline());
                assert_eq!(found, (end.y as i32, end.y as i32), "{name}: {end}");
            }
        }
    }
}

#[test]
fn every_pad_is_flat_and_open_to_the_sky_and_nothing_tall_is_built_close_by() {
    let mut too_tall = Vec::new();
    for case in cases() {
        let (Case { name, site, world, .. }, mut reader) = (&case, ColumnReader::new(case.world));
        let ground = world.ground_at(site.x, site.z);
        assert_eq!((ground.height, ground.material), (site.y, VoxelMaterial::Marking), "{name}");
        for at in case.columns() {
            let beyond = (at.as_vec2() + 0.5).distance(site.centre()) - site.kind.pad_radius();
            let built = case.structure.runs(at).iter().rfind(|run| run.block != Block::Air);
            let height = built.map_or(0.0, |run| run.high as f32 - site.y);
            if height > 3.0 + 3.0 * beyond.max(0.0) {
                too_tall.push(format!("{name}: {height} m at {beyond} m"));
            }
            if beyond < 0.0 {
                let column = reader.get(at);
                assert_eq!([column.ground.top, column.skyline()], [site.y as i32; 2], "{name}");
            }
        }
        let top = case.structure.bounds().1.y as f32;
        let across = [-80.0, 80.0].map(|x| (site.position() + Vec3::X * x).xz());
        assert!(crate::flight::approach::clear_height(world, across[0], across[1]) > top + 5.0);
    }
    assert!(too_tall.is_empty(), "{too_tall:#?}");
}
