use glam::Vec2;

use super::*;
use crate::worldgen::{
    Grid,
    columns::Block,
    rivers::{Fall, WATERFALL},
};

/// Small worlds with many falls, under the usual settings and some far from them.
fn worlds() -> impl Iterator<Item = World> {
    let cases: [(&str, &[&str]); 4] = [
        ("verdant", &["rivers.width=60"]),
        ("cinder", &[]),
        ("rime", &["rivers.fall_height=12"]),
        ("verdant", &["rivers.count=200", "rivers.speed=6", "flight.gravity=0.05"]),
    ];
    cases.into_iter().zip(SEEDS).map(|((planet, set), seed)| world(planet, seed, 1400, set))
}

fn height(fall: &Fall) -> i32 {
    fall.top - fall.bottom
}

fn middle(fall: &Fall) -> Vec2 {
    fall.lip[fall.lip.len() / 2]
}

#[test]
fn a_lip_is_a_sheer_edge_over_a_pool_that_catches_what_is_thrown_from_it() {
    for world in worlds() {
        let gravity = 9.81 * world.planet().flight.gravity;
        assert!(world.falls().count() >= 5);
        for fall in world.falls() {
            let tallest = world.planet().rivers.fall_height as i32;
            assert!((WATERFALL..=tallest).contains(&height(&fall)), "{fall:?}");
            assert!(
                fall.lip.windows(2).all(|pair| (0.7..1.3).contains(&pair[0].distance(pair[1])))
            );
            let area = Area::new(floor(middle(&fall)) - 80, UVec2::splat(160));
            let columns = world.columns_without_caves(area);
            let level = |at: Vec2| columns[area.column_at(at)].level;
            let throw = fall.speed * (2.0 * height(&fall) as f32 / gravity).sqrt();
            // The two ends lie on the banks, where a column may be wet or dry.
            for three in fall.lip.windows(3) {
                let outward = (three[2] - three[0]).normalize().perp();
                let outward = outward * outward.dot(fall.heading).signum();
                let at = three[1].move_towards(middle(&fall), 0.5);
                assert_eq!(level(at - 0.9 * outward), Some(fall.top), "{fall:?}");
                for flown in (0..=throw as i32).map(|metres| metres as f32) {
                    let under = at + 0.9 * outward + flown * fall.heading;
                    assert_eq!(level(under), Some(fall.bottom), "{flown} m from {fall:?}");
                }
            }
        }
    }
}

#[test]
fn away_from_lips_and_lakes_rivers_descend_by_low_steps() {
    for world in worlds() {
        let (area, lips) = (whole(&world), world.falls().flat_map(|fall| fall.lip));
        let (columns, lips) = (world.columns_without_caves(area), lips.collect::<Vec<_>>());
        let mut steps = Vec::new();
        for at in cells(&columns) {
            let Some(level) = columns[at].level else { continue };
            let lowest = SIDES.iter().filter_map(|&side| columns.get(at + side)?.level).min();
            let (step, at) = (level - lowest.unwrap_or(level), area.centre_of(at));
            let is_by_lake = world.standing.shore.distance[world.layout.cell_at(at)] < 20.0;
            if step > 0 && !is_by_lake && lips.iter().all(|lip| lip.distance(at) > 1.5) {
                assert!(step < WATERFALL, "{step} m at {at}");
                steps.push(step);
            }
        }
        let high = steps.iter().filter(|&&step| step > 1).count();
        assert!(steps.len() > 100 && 50 * high < steps.len(), "{high} of {}", steps.len());
    }
}

#[test]
fn falls_leave_no_river_above_the_land_that_it_drains() {
    for (planet, seed) in ["verdant", "cinder", "rime", "cinder"].into_iter().zip(SEEDS) {
        let (recipe, mut grids) =
            (test_recipe(planet, seed, 1400, &[]), IntermediateGrids::default());
        let world = run(&recipe, &Progress::default(), &mut grids).unwrap();
        let filled = grids.drainage.unwrap().filled;
        for point in world.rivers.iter().flat_map(|river| &river.points) {
            let land = filled.bilinear(world.layout.on_grid(point.at));
            assert!(point.level as f32 - land < 8.0, "{planet} {point:?} over {land}");
        }
    }
}

#[test]
fn most_worlds_have_a_tall_wide_fall_that_can_be_seen_from_three_sides() {
    for planet in ["verdant", "cinder"] {
        let has_set_piece = |&seed: &u64| {
            let world = world(planet, seed, 2400, &[]);
            let is_seen_from = |fall: &Fall, turn: f32| {
                let (side, height) =
                    (fall.heading.rotate(Vec2::from_angle(turn)), height(fall) as f32);
                (2..2 * height as i32).step_by(2).map(|metres| metres as f32).all(|away| {
                    let sight = fall.bottom as f32 + 0.3 * height + 0.3 * away;
                    world.skyline_at(middle(fall) + side * away) < sight
                })
            };
            let mut grand = world.falls().filter(|fall| height(fall) > 25 && fall.lip.len() > 8);
            grand.any(|fall| [-0.4, 0.0, 0.4].iter().all(|&turn| is_seen_from(&fall, turn)))
        };
        assert!((1..=5).filter(has_set_piece).count() >= 4, "{planet}");
    }
}

#[test]
fn no_tree_overhangs_a_lip_or_its_pool() {
    let world = world("verdant", 1, 1400, &["trees.cover=1"]);
    let (area, overlay) = (whole(&world), world.overlay_without_caves(whole(&world)));
    let is_leaves = |block| matches!(block, Block::Leaves(_));
    let canopy = Grid::par_from_fn(area.size, |at| {
        overlay.runs(at).iter().any(|placed| is_leaves(placed.run.block))
    });
    assert!(
        canopy.cells.iter().filter(|&&is_wooded| is_wooded).count() > 100_000
            && world.falls().count() >= 5
    );
    for (pair, _) in world.rivers.iter().flat_map(|river| river.waterfalls()) {
        let (centre, radius) = (area.column_at(pair[1].at), pair[1].wet_half_width() as i32);
        let mut square = canopy.within(centre - radius, centre + radius);
        assert!(square.all(|at| !canopy[at] || at.distance_squared(centre) > radius.pow(2)));
    }
}
