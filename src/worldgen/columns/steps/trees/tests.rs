//! Properties of every model, and of the forests that are stamped from them.

use std::collections::HashSet;

use glam::{IVec3, UVec2, Vec3Swizzles};

use super::{
    growth::HEADROOM,
    species::{GIANT_SIZES, SIZES, Species, TreeShape},
    *,
};
use crate::worldgen::{
    SEEDS,
    columns::{ColumnReader, TALLEST_OVERLAY, Tile},
    test_recipe,
};

/// Calls `check` with every model of worlds whose trees run from the least height to the greatest.
fn for_every_model(check: impl Fn(&World, Species)) {
    for (seed, height) in SEEDS.into_iter().zip([5, 10, 13, 18]) {
        let setting = format!("trees.height={height}");
        let world = test_recipe("verdant", seed, 128, &[&setting]).generate().unwrap();
        for shape in TreeShape::ALL {
            (0..SIZES).for_each(|size| check(&world, Species { shape, size, is_giant: false }));
            for size in (0..GIANT_SIZES).filter(|_| shape != TreeShape::Palm) {
                check(&world, Species { shape, size, is_giant: true });
            }
        }
    }
}

/// The voxels that no chain of others joins to a root. A link is a face, or an upright edge.
fn floating(mut voxels: HashSet<IVec3>, is_root: impl Fn(IVec3) -> bool) -> HashSet<IVec3> {
    let mut front: Vec<_> = voxels.extract_if(|&at| is_root(at)).collect();
    while let Some(at) = front.pop() {
        let beside = span(IVec2::NEG_ONE, IVec2::ONE).map(|way| way.extend(0).xzy());
        let around = beside.chain([IVec3::Y, IVec3::NEG_Y]).map(|way| at + way);
        front.extend(around.filter(|at| voxels.remove(at)));
    }
    voxels
}

#[test]
fn every_model_is_one_piece_on_its_roots_and_within_its_bounds_at_every_level_of_detail() {
    for_every_model(|world, species| {
        let reach = species.reach(&world.planet().trees) as i32;
        for step in 1..=model::WIDEST_STEP {
            let (runs, mut voxels) = (TreeModel::of(world, species).runs(step), HashSet::new());
            for run in runs {
                assert!(run.column.abs().max_element() * step < reach + step, "{species:?} {step}");
                assert!((run.high as f32) < 0.8 * TALLEST_OVERLAY);
                let heights = run.low.unwrap_or(-1)..run.high;
                voxels.extend(heights.map(|y| run.column.extend(y).xzy()));
            }
            assert!(runs.iter().any(|run| run.part == TreePart::Leaves));
            assert_eq!(floating(voxels, |at| at.y == -1), HashSet::new(), "{species:?} {step}");
        }
    });
}

#[test]
fn crowns_leave_headroom_and_all_but_palms_are_layered() {
    for_every_model(|world, species| {
        let runs = TreeModel::of(world, species).runs(1);
        let leaves = runs.iter().filter(|run| run.part == TreePart::Leaves);
        let undersides: HashSet<_> = leaves.map(|run| run.low.unwrap()).collect();
        assert!(undersides.iter().all(|&low| low as f32 >= HEADROOM), "{species:?}");
        let is_grown = species.height(&world.planet().trees) > 12.0;
        let is_layered = undersides.len() >= 3 || species.shape == TreeShape::Palm;
        assert!(is_layered || !is_grown, "{species:?}");
    });
}

/// Thick forests among many rivers, and the middle of each world.
fn forests() -> impl Iterator<Item = (World, Area)> {
    ["verdant", "atoll", "rime", "verdant"].into_iter().zip(SEEDS).map(|(planet, seed)| {
        let settings = ["trees.cover=1", "trees.giants=1", "rivers.count=400", "relief.height=90"];
        let world = test_recipe(planet, seed, 800, &settings).generate().unwrap();
        (world, Area::new(IVec2::splat(-300), UVec2::splat(600)))
    })
}

#[test]
fn trees_stand_on_dry_ground_off_paths_and_structures_and_a_figure_can_walk_under_them() {
    for (world, area) in forests() {
        let mut reader = ColumnReader::new(&world);
        let (mut roots, mut shaded, mut open) = (0, 0, 0);
        for at in span(area.min, area.min + area.size.as_ivec2() - 1) {
            let column = reader.get(at);
            let mut trees =
                column.runs.iter().filter(|run| run.placement == Placement::AboveGround);
            assert!(trees.clone().next().is_none() || world.structure_runs(at).is_empty(), "{at}");
            let ground = column.ground;
            if trees.any(|placed| placed.run.low == Run::BOTTOMLESS) {
                assert!(ground.tile.is_bare_ground() || ground.tile == Tile::Boulder, "{at}");
                roots += 1;
            }
            if column.is_under_leaves() {
                let is_blocked = |y| column.runs.iter().any(|placed| placed.run.holds(y));
                shaded += 1;
                open += usize::from(!is_blocked(ground.top) && !is_blocked(ground.top + 1));
            }
        }
        assert!(roots > 100 && open as f32 > 0.93 * shaded as f32, "{roots} {open} {shaded}");
    }
}

#[test]
fn a_few_giants_stand_over_the_rest_unless_the_planet_has_none() {
    for (world, area) in forests() {
        let (planter, trees) = (Planter::new(&world, &area), &world.planet().trees);
        let heights = |all: &mut dyn Iterator<Item = Tree>| -> Vec<i32> {
            let top = |tree: Tree| {
                TreeModel::of(&world, tree.species).runs(1).iter().map(|run| run.high).max()
            };
            all.filter_map(top).collect()
        };
        let (giants, others) = (heights(&mut planter.giants()), heights(&mut planter.trees()));
        assert!((1..others.len() / 20).contains(&giants.len()), "{} {trees:?}", giants.len());
        assert!(giants.iter().min() > others.iter().max());
    }
    let world = test_recipe("verdant", 0, 800, &["trees.giants=0"]).generate().unwrap();
    let area = Area::new(world.layout.corner(), world.layout.size);
    assert_eq!(Planter::new(&world, &area).giants().count(), 0);
}

#[test]
fn overlapping_rectangles_have_the_same_trees_at_every_level_of_detail() {
    for (world, _) in forests() {
        for step in [1, 2, 4, 8, 16] {
            let large =
                Area { min: IVec2::splat(-192), size: UVec2::splat(384) / step as u32, step };
            let all = world.overlay(large);
            for corner in span(IVec2::ZERO, large.size.as_ivec2() / 12 - 1).map(|at| at * 12) {
                let small = Area { min: large.min + corner * step, size: UVec2::splat(12), step };
                let part = world.overlay(small);
                for at in span(IVec2::ZERO, IVec2::splat(11)) {
                    assert_eq!(part.runs(at), all.runs(corner + at), "{small:?} {at}");
                }
            }
        }
    }
}
