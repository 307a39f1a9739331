use glam::{Vec3, Vec3Swizzles};
use rand::RngExt;

use super::{
    pile::{Bed, SKY},
    *,
};
use crate::{
    voxel::{Beds, Chunk, Vertex},
    worldgen::{RandomStream, SEEDS, SIDES, columns::Tile, test_recipe},
};

fn ground(pile: impl Fn(IVec2) -> Pile + Send + Sync + 'static) -> Sand {
    Sand::new(9.81, move |area| Grid {
        width: area.size.x as usize,
        height: area.size.y as usize,
        cells: span(area.min, area.min + area.size.as_ivec2() - 1).map(&pile).collect(),
    })
}

fn real(planet: &str, seed: u64) -> (Arc<World>, Sand) {
    let world = Arc::new(test_recipe(planet, seed, 400, &[]).generate().unwrap());
    (world.clone(), Sand::on(world))
}

fn settle(sand: &mut Sand) -> u32 {
    let start = sand.steps;
    while !sand.is_at_rest() {
        sand.step();
        assert!(sand.steps - start < 20_000, "it never comes to rest");
    }
    sand.steps - start
}

fn pile(sand: &Sand, column: IVec2) -> Option<&Pile> {
    let patch = sand.numbers.get(&column.div_euclid(IVec2::splat(SIDE)))?;
    Some(&sand.piles[patch * CELLS + within_patch(column)])
}

/// In the patches that are loaded, and in the air.
fn grains(sand: &Sand) -> i64 {
    let lying = sand.piles.iter().flat_map(|pile| &pile.beds).map(Bed::grains);
    lying.chain(sand.clumps.iter().map(|clump| clump.grains)).map(i64::from).sum()
}

fn surface(sand: &Sand, x: i32, z: i32) -> i32 {
    pile(sand, IVec2::new(x, z)).unwrap().beds[0].surface
}

/// Grains now, less those that the loaded patches had when fresh.
fn gained(sand: &Sand) -> i64 {
    let fresh = sand.patches.iter().flat_map(|patch| (sand.land)(area_of(patch.at)).cells);
    grains(sand) - fresh.map(|pile| i64::from(pile.beds[0].grains())).sum::<i64>()
}

fn assert_sound(sand: &Sand) {
    let mut incoming = HashMap::new();
    for clump in &sand.clumps {
        let bed = sand.piles[clump.cell]
            .bed_at(clump.height.floor() as i32)
            .expect("a clump is inside rock");
        *incoming.entry((clump.cell, bed)).or_insert(0) += clump.grains;
    }
    for (cell, pile) in sand.piles.iter().enumerate().filter(|(_, pile)| pile.is_changed) {
        assert!(
            !pile.is_fixed
                && pile.beds[0].ceiling == SKY
                && pile.beds.is_sorted_by(|a, b| a.floor > b.ceiling),
            "{pile:?}"
        );
        for (index, bed) in pile.beds.iter().enumerate() {
            assert!(bed.floor <= bed.surface && bed.settled_surface() <= bed.ceiling, "{pile:?}");
            assert_eq!(bed.incoming, incoming.get(&(cell, index)).copied().unwrap_or(0));
        }
    }
}

#[test]
fn whatever_is_done_to_real_ground_no_grain_is_lost_no_site_or_bank_gives_and_all_settles() {
    for (planet, seed) in ["dune", "verdant", "rime", "dune"].into_iter().zip(SEEDS) {
        let ((world, mut sand), mut rng, mut added) =
            (real(planet, seed), RandomStream::new(seed, "test").rng(), 0);
        let river = world
            .rivers
            .first()
            .map_or(glam::Vec2::ZERO, |river| river.points[river.points.len() / 2].at);
        for _ in 0..60 {
            let near = [river, world.sites[0].centre() + 22.0, glam::Vec2::splat(195.0)]
                [rng.random_range(0..3)];
            let at = near + glam::Vec2::from([(); 2].map(|()| rng.random_range(-8.0..8.0)));
            let (point, radius) = (
                Vec3::new(at.x, world.rough_height(at) + rng.random_range(-9.0..5.0), at.y),
                rng.random_range(1.0..6.0),
            );
            match rng.random_range(0..6) {
                0 => added -= sand.dig(point, radius),
                1 => added += 200 * i64::from(sand.pour(point, 200, Tile::Snow)),
                2 => sand.build(point, radius),
                3 => sand.crater(point, radius),
                4 => sand.scour(point, 50),
                _ => sand.set_off(point, radius),
            }
            for _ in 0..rng.random_range(0..6) {
                sand.step();
                assert_sound(&sand);
            }
        }
        settle(&mut sand);
        assert_sound(&sand);
        assert_eq!(gained(&sand), added, "{planet}");
        let edits = sand.report().edits;
        assert!(edits.areas().len() > 3);
        for area in edits.areas() {
            let (fresh, now) = (
                world.columns(area.grown(1)).columns,
                edits.columns(&world, area.grown(1)).columns,
            );
            for at in span(IVec2::ONE, IVec2::splat(SIDE)) {
                assert!(SIDES.iter().all(|&side| {
                    now[at + side].level.is_none_or(|level| {
                        now[at].level.is_some() || now[at].top >= level.min(fresh[at].surface())
                    })
                }));
                let place = area.centre_of(at - 1);
                if world.layout.beyond_edge(place) > 0.0
                    || world
                        .sites
                        .iter()
                        .any(|site| site.centre().distance(place) < site.kind.yard_radius())
                {
                    assert_eq!(now[at], fresh[at]);
                }
            }
        }
    }
}

#[test]
fn a_pile_leans_to_no_side_even_across_patches_and_stops_at_its_slope() {
    let mut sand = ground(|_| Pile::plain(0, 0));
    for _ in 0..600 {
        assert!(sand.pour(Vec3::new(0.5, 12.0, 0.5), 12, Tile::Sand));
        sand.step();
    }
    settle(&mut sand);
    assert_eq!(grains(&sand), 7200);
    for IVec2 { x, y: z } in span(IVec2::ZERO, IVec2::splat(14)) {
        assert_eq!(
            [surface(&sand, -x, z), surface(&sand, x, -z), surface(&sand, z, x)],
            [surface(&sand, x, z); 3]
        );
    }
    let slope = (surface(&sand, 0, 0) - surface(&sand, 8, 0)) as f32 / 8.0 / GRAINS as f32;
    assert!((27.0..36.0).contains(&slope.atan().to_degrees()), "{slope}");
}

#[test]
fn the_order_in_which_columns_are_looked_at_makes_no_difference() {
    let [forward, backward] = [false, true].map(|is_reversed| {
        let (world, mut sand) = real("dune", 1);
        sand.crater(Vec3::new(90.0, world.rough_height(glam::Vec2::splat(90.0)), 90.0), 8.0);
        for _ in 0..200 {
            if is_reversed {
                sand.awake.reverse();
                sand.clumps.reverse();
            }
            sand.step();
        }
        span(IVec2::splat(60), IVec2::splat(120))
            .map(|at| pile(&sand, at).cloned())
            .collect::<Vec<_>>()
    });
    assert!(forward == backward);
    assert!(forward.iter().flatten().filter(|pile| pile.is_changed).count() > 200);
}

#[test]
fn a_slip_face_holds_until_it_is_touched_and_a_gentle_slope_holds_even_then() {
    let slide = |rise: f32| {
        let mut sand =
            ground(move |at| Pile::plain((at.x.clamp(0, 40) as f32 * rise) as i32, 3 * GRAINS));
        sand.cell(IVec2::new(30, 0));
        sand.step();
        assert!(sand.is_at_rest() && sand.moving == 0 && sand.report().changed_areas.is_empty());
        sand.set_off(Vec3::new(30.0, 0.0, 0.0), 3.0);
        (0..400)
            .map(|_| {
                sand.step();
                sand.moving
            })
            .sum::<u64>()
    };
    let (steep, gentle) = (slide(0.75), slide(0.3));
    assert!(steep > 5000 && gentle < 100, "{steep} {gentle}");
}

#[test]
fn grains_speed_up_in_air_sink_slowly_in_liquid_and_stop_on_the_thinnest_roof() {
    let fall = |metres: f32, liquid: i32| {
        let mut sand = ground(move |_| {
            let mut pile = Pile { liquid, ..Pile::plain(0, 0) };
            pile.beds.push(Bed::bare(-900, -GRAINS));
            pile
        });
        sand.pour(Vec3::Y * metres, 1, Tile::Sand);
        let steps = settle(&mut sand);
        assert_eq!(surface(&sand, 0, 0), 1);
        steps as f32 * STEP_SECONDS
    };
    for metres in [5.0_f32, 500.0] {
        assert!((fall(metres, i32::MIN) - (2.0 * metres / 9.81).sqrt()).abs() < 0.15);
    }
    assert!(fall(12.0, 9 * GRAINS) > 6.0);
}

#[test]
fn a_wall_holds_sand_back_even_where_its_rocks_only_touch_at_corners() {
    let mut sand = ground(|at| Pile::plain(if at.abs().element_sum() == 4 { 30 } else { 0 }, 0));
    sand.pour(Vec3::splat(0.5), 700, Tile::Sand);
    settle(&mut sand);
    let inside = span(IVec2::splat(-3), IVec2::splat(3)).filter(|at| at.abs().element_sum() < 4);
    assert_eq!(inside.map(|at| surface(&sand, at.x, at.y)).sum::<i32>(), 700);
}

#[test]
fn an_undercut_dune_pours_into_the_cave_below() {
    let mut sand = ground(|_| {
        let mut pile = Pile::plain(0, 3 * GRAINS);
        pile.beds.push(Bed::bare(-14 * GRAINS, -2 * GRAINS));
        pile
    });
    assert_eq!(sand.dig(Vec3::Y * -2.0, 2.4), 0);
    settle(&mut sand);
    let in_cave: i32 = sand
        .piles
        .iter()
        .flat_map(|pile| &pile.beds)
        .filter(|bed| bed.floor < -80)
        .map(Bed::grains)
        .sum();
    assert!(in_cave > 600 && gained(&sand) == 0, "{in_cave}");
}

#[test]
fn the_engine_heaps_a_ring_and_leaves_the_ground_under_the_pads_level() {
    let mut sand = ground(|_| Pile::plain(-3, 3 * GRAINS));
    for _ in 0..300 {
        sand.scour(Vec3::ZERO, 6);
        sand.step();
    }
    settle(&mut sand);
    let ring = span(IVec2::splat(-8), IVec2::splat(8)).filter(|at| at.length_squared() > 25);
    assert!(
        surface(&sand, 0, 0) == -5 && ring.map(|at| surface(&sand, at.x, at.y)).sum::<i32>() > 90
    );
    assert_eq!([surface(&sand, 2, 2), surface(&sand, -3, 2), surface(&sand, -3, -3)], [0; 3]);
}

#[test]
fn chunks_and_loose_meshes_that_meet_at_a_corner_all_show_a_crater_there() {
    let (world, mut sand) = real("dune", 1);
    let corner = IVec2::splat(96);
    sand.crater(Vec3::new(96.0, world.rough_height(corner.as_vec2()), 96.0), 6.0);
    settle(&mut sand);
    for offset in span(IVec2::NEG_ONE, IVec2::ZERO) {
        let area = Area::new(corner + offset * 24, UVec2::splat(24));
        let edits = sand.report().edits;
        let chunk = Chunk::edited(&world, area, Beds::Actual, &edits);
        let meshes = LooseMesh::build(&edits, area);
        let tops = meshes[0]
            .quads
            .0
            .chunks(4)
            .map(|quad| Vertex(quad[0]))
            .filter(|corner| corner.get(Vertex::FACE) == 2);
        let tops: Vec<_> = tops
            .map(|corner| {
                corner.position().as_ivec3() + meshes[0].origin * glam::IVec3::new(1, GRAINS, 1)
            })
            .collect();
        assert!(edits.within(area).count() > 30);
        for (at, pile) in edits.within(area) {
            let (column, bed) = (area.min + at, pile.beds[0]);
            let sky = area.centre_of(at).extend(9000.0).xzy();
            assert_eq!(
                chunk.surface_under(sky, |voxel| voxel.is_solid()),
                bed.surface.div_euclid(GRAINS) as f32
            );
            assert_eq!(tops.contains(&column.extend(bed.surface).xzy()), bed.grains() > 0);
        }
    }
}

#[test]
fn coarse_areas_get_the_middle_of_each_wide_column_and_no_other() {
    let mut sand = ground(|at| Pile::plain(100 * at.x + at.y, 0));
    for column in span(IVec2::splat(-21), IVec2::splat(20)) {
        assert!(sand.pour((column.as_vec2() + 0.5).extend(0.0).xzy(), 1, Tile::Sand));
    }
    let edits = sand.report().edits;
    for step in [1, 2, 8, 32] {
        let area = Area { min: IVec2::new(-32, -8), size: UVec2::new(50, 9), step };
        let mut found: Vec<_> =
            edits.within(area).map(|(at, pile)| (at, pile.original / GRAINS)).collect();
        found.sort_by_key(|(at, _)| (at.y, at.x));
        let wanted = span(IVec2::ZERO, area.size.as_ivec2() - 1).filter_map(|at| {
            let middle = crate::worldgen::floor(area.centre_of(at));
            (middle.min_element() >= -21 && middle.max_element() <= 20)
                .then_some((at, 100 * middle.x + middle.y))
        });
        assert!(!found.is_empty() && found.into_iter().eq(wanted), "{step}");
    }
}

#[test]
fn the_thread_reports_each_step_at_a_fixed_lag_however_slow_it_is_and_then_sleeps() {
    let (centre, flat) = (Vec3::new(3.0, 0.0, 3.0), || ground(|_| Pile::plain(-3, 3 * GRAINS)));
    let seen = |report: &SandReport| {
        let tops = span(IVec2::splat(-12), IVec2::splat(18))
            .map(|at| report.edits.surface_under(at.as_vec2().extend(50.0).xzy()));
        (tops.collect::<Vec<_>>(), report.moving, report.falling)
    };
    let (mut sand, mut wanted) = (flat(), vec![seen(&SandReport::default()); thread::LAG]);
    sand.crater(centre, 4.0);
    while !sand.is_at_rest() {
        sand.step();
        wanted.push(seen(&sand.report()));
    }
    assert!(wanted.len() > 10);
    for delay in [0, 30] {
        let mut sand_thread = SandThread::new(flat());
        assert!(!(0..5).any(|_| sand_thread.step()));
        sand_thread.order(move |sand| {
            std::thread::sleep(std::time::Duration::from_millis(delay));
            sand.crater(centre, 4.0);
        });
        for wanted in &wanted {
            assert!(!sand_thread.is_at_rest());
            sand_thread.step();
            assert!(seen(sand_thread.report()) == *wanted);
        }
        assert!(
            sand_thread.is_at_rest()
                && (0..20).filter(|_| sand_thread.step()).count() < thread::LAG
        );
    }
}

#[test]
fn reverting_brings_back_an_earlier_report_to_the_grain_and_the_sand_goes_on_from_there() {
    let mut sand = ground(|_| Pile::plain(10, 24));
    sand.dig(Vec3::new(3.0, 13.0, 3.0), 3.0);
    settle(&mut sand);
    let (dug, gained_then) = (sand.report().edits, gained(&sand));
    let surfaces = |sand: &Sand| {
        span(IVec2::splat(-6), IVec2::splat(12))
            .map(|at| surface(sand, at.x, at.y))
            .collect::<Vec<_>>()
    };
    let hollow = surfaces(&sand);

    sand.crater(Vec3::new(8.0, 13.0, 3.0), 5.0);
    sand.step();
    sand.revert_to(&GroundEdits::default());
    assert!(
        sand.is_at_rest()
            && gained(&sand) == 0
            && !sand.report().edits.has_changed(IVec2::splat(3))
    );
    sand.revert_to(&dug);
    assert_eq!((surfaces(&sand), gained(&sand)), (hollow, gained_then));
    sand.crater(Vec3::new(8.0, 13.0, 3.0), 5.0);
    settle(&mut sand);
    assert_sound(&sand);
}
