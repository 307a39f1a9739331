use glam::Vec2;

use super::*;

/// The first way in which the liquid is unsound, if any. It may end only at one of `pools`.
fn fault(columns: &Grid<Column>, pools: &[IVec2]) -> Option<&'static str> {
    let mut seen = Grid::filled(columns.size(), false);
    for start in cells(columns) {
        let Some(level) = columns[start].level else { continue };
        let stretch = columns.flood([start], &mut seen, |_, column| column.level == Some(level));
        let around = || {
            stretch
                .iter()
                .flat_map(|&at| SIDES.map(|side| at + side))
                .filter_map(|at| columns.get(at))
        };
        let is_inland = !stretch.is_empty() && !stretch.iter().any(|&at| columns.is_edge(at));
        let is_fed = around().any(|column| column.level > Some(level));
        let is_drained = around().any(|column| column.level.is_some_and(|other| other < level));
        let is_pool = || pools.iter().any(|pool| stretch.contains(pool));
        let fault = match () {
            () if columns[start].top >= level => "no depth",
            () if around().any(|column| column.level.is_none() && column.top < level) => "a wall",
            () if is_inland && !is_fed && around().all(|column| column.level.is_some()) => {
                "a pillar"
            }
            () if is_inland && is_fed && !is_drained && !is_pool() => "a dead end",
            () => continue,
        };
        return Some(fault);
    }
    None
}

/// The columns of [`whole`] in which rivers end with no way out.
fn pools(world: &World) -> Vec<IVec2> {
    let pooling = world.rivers.iter().filter(|river| river.ends_in_pool);
    pooling.map(|river| whole(world).column_at(river.points.last().unwrap().at)).collect()
}

#[test]
fn liquid_is_banked_and_runs_to_the_sea_the_edge_or_a_pool_of_lava() {
    for planet in ["verdant", "cinder", "atoll", "rime"] {
        for (seed, count) in SEEDS.into_iter().zip([500, 1, 120, 1000]) {
            let world = world(planet, seed, 900, &[&format!("rivers.count={count}")]);
            let (columns, pools) = (world.columns(whole(&world)).columns, pools(&world));
            assert_eq!(world.rivers.len(), world.layout.scale_count(count), "{planet} {seed}");
            assert!(planet == "cinder" || pools.is_empty());
            assert_eq!(fault(&columns, &pools), None, "{planet} {seed}");
        }
    }
}

#[test]
fn lava_pools_are_banked_lakes_and_the_only_dead_ends() {
    for settings in [&[][..], &["rivers.pools=0"], &["rivers.pools=1", "rivers.count=400"]] {
        let mut dead_ends = 0;
        for seed in SEEDS {
            let world = world("cinder", seed, 1200, settings);
            let (columns, pools) = (world.columns(whole(&world)).columns, pools(&world));
            assert_eq!(fault(&columns, &pools), None, "{settings:?} {seed}");
            dead_ends += usize::from(fault(&columns, &[]) == Some("a dead end"));
            for pool in pools {
                let cell = world.layout.cell_at(whole(&world).centre_of(pool));
                let lake = world.standing.lakes.iter().find(|lake| lake.cells.contains(&cell));
                let level = lake.map(|lake| lake.level);
                assert!(level.is_some() && columns[pool].level == level, "{seed} {pool}");
            }
        }
        assert_eq!(dead_ends > 0, settings != ["rivers.pools=0"], "{settings:?}");
    }
}

#[test]
fn the_soundness_check_sees_each_fault() {
    let dry = Column { level: None, top: 9, ..world("dune", 0, 128, &[]).column_at(Vec2::ZERO) };
    let wet = |level| Column { level: Some(level), top: 0, ..dry };
    let with = |ground: Column, changes: &[(i32, Column)]| {
        let mut columns = Grid::filled(UVec2::splat(5), ground);
        changes.iter().for_each(|&(x, column)| columns[IVec2::new(x, 2)] = column);
        fault(&columns, &[])
    };
    assert_eq!(with(dry, &[(0, wet(4)), (1, wet(5))]), None);
    assert_eq!(with(dry, &[(2, wet(0))]), Some("no depth"));
    assert_eq!(with(dry, &[(2, wet(10))]), Some("a wall"));
    assert_eq!(with(wet(3), &[(2, wet(4))]), Some("a pillar"));
    assert_eq!(with(dry, &[(1, wet(5)), (2, wet(4))]), Some("a dead end"));
}

#[test]
fn no_rivers_means_no_liquid_but_the_sea() {
    for (planet, level) in [("verdant", None), ("atoll", Some(0))] {
        let world = world(planet, 0, 600, &["rivers.count=0"]);
        let columns = world.columns(whole(&world)).columns;
        assert_eq!(columns.cells.iter().filter_map(|column| column.level).max(), level);
        assert_eq!(fault(&columns, &[]), None);
    }
}

#[test]
fn rivers_never_climb_or_outgrow_their_cap_and_only_lava_pools() {
    let settings =
        ["rivers.count=300", "rivers.pools=1", "rivers.width=100", "rivers.max_width=12"];
    for (planet, seed) in
        ["verdant", "cinder"].into_iter().flat_map(|planet| SEEDS.map(|seed| (planet, seed)))
    {
        let world = world(planet, seed, 2000, &settings);
        for river in &world.rivers {
            assert!(river.points.windows(2).all(|pair| pair[1].level <= pair[0].level));
            assert!(river.points.iter().all(|point| point.half_width <= 6.001));
        }
        assert_eq!(world.rivers.iter().any(|river| river.ends_in_pool), planet == "cinder");
    }
}

#[test]
fn the_current_is_fastest_midstream() {
    let world = world("verdant", 1, 1500, &["rivers.width=60"]);
    let reaches = world.rivers.iter().flat_map(|river| river.points.windows(2));
    let is_open = |at: Vec2| world.standing.shore.distance[world.layout.cell_at(at)] > 40.0;
    let faster: Vec<bool> = reaches
        .filter(|pair| pair[0].half_width > 6.0 && is_open(pair[0].at))
        .map(|pair| {
            let bank = pair[0].at
                + (pair[1].at - pair[0].at).normalize().perp() * (pair[0].half_width - 1.0);
            world.column_at(pair[0].at).flow.length() > 1.1 * world.column_at(bank).flow.length()
        })
        .collect();
    assert!(faster.len() > 50 && faster.iter().filter(|&&is| is).count() * 10 > faster.len() * 9);
}

#[test]
fn a_lake_s_current_leads_round_a_headland_to_its_outlet() {
    let layout = GridLayout::square(160);
    let is_headland = |at: IVec2| (18..22).contains(&at.x) && at.y < 30;
    let mut shore = lakes::Shore::dry(layout.grid);
    let wet: Vec<_> = span(IVec2::ONE, IVec2::splat(38)).filter(|&at| !is_headland(at)).collect();
    for dry in cells(&shore.distance).filter(|at| !wet.contains(at)) {
        shore.offer(dry, 0.0, 0);
    }
    shore.spread(layout.cell);
    shore.distance.cells.iter_mut().for_each(|distance| *distance = 2.0 - *distance);
    let outlet = layout.centre_of(IVec2::new(3, 3));
    let lakes = vec![lakes::Lake { level: 0, cells: wet, outlet }];
    let currents = currents::steer(&lakes::StandingLiquid { lakes, shore }, &layout, 1.0);
    let mut cork = layout.centre_of(IVec2::new(35, 3));
    for _ in 0..1000 {
        cork += 0.5 * currents.bilinear(layout.on_grid(cork)).normalize_or_zero();
        assert!(!is_headland(layout.cell_at(cork)));
    }
    assert!(cork.distance(outlet) < 6.0, "{cork}");
}

/// Ridges and valleys with 2 km of relief, in cells of 230 m.
fn massif(planet: &str) -> Recipe {
    let stream = RandomStream::new(1, "massif");
    let heights = Grid::from_fn(UVec2::splat(48), |at| {
        let ridges =
            |size: f32| size * (1.0 - 2.0 * stream.perlin(at.as_vec2() / size + size).abs());
        90.0 * (ridges(17.3) + ridges(7.1) + ridges(3.3))
    });
    let land = Imported {
        heights: heights.into(),
        cell: 230.0,
        is_relative: false,
        asked_for: Vec::new(),
    };
    Recipe { land: Land::Imported(land), ..test_recipe(planet, 1, 128, &[]) }
}

#[test]
fn on_a_coarse_grid_rivers_lie_in_the_land_and_are_sound() {
    for planet in ["verdant", "cinder"] {
        let world = massif(planet).generate().unwrap();
        let points = world.rivers.iter().flat_map(|river| &river.points);
        let over_land = |point: &rivers::RiverPoint| {
            let at = world.layout.on_grid(point.at);
            point.level as f32 - world.terrain.height.monotone_bicubic(at).max(world.lake_rim(at))
        };
        let mut heights: Vec<_> = points.map(over_land).collect();
        heights.sort_by(f32::total_cmp);
        let (median, highest) = (heights[heights.len() / 2], heights[heights.len() - 1]);
        assert!(
            highest < 5.0 && median > -20.0,
            "{planet}: {median} m and {highest} m over the land"
        );

        let middle = world.rivers[0].points[world.rivers[0].points.len() / 2].at;
        let area = Area::new(middle.as_ivec2() - 400, UVec2::splat(800));
        let ends = world.rivers.iter().filter(|river| river.ends_in_pool);
        let pools: Vec<_> =
            ends.map(|river| area.column_at(river.points.last().unwrap().at)).collect();
        assert_eq!(fault(&world.columns(area).columns, &pools), None, "{planet}");
    }
}

#[test]
fn corks_from_all_round_a_lake_s_outlet_leave_by_it() {
    let rime = test_recipe("rime", 810_022, 1500, &["erosion.strength=0"]);
    for world in [rime, massif("verdant")].map(|recipe| recipe.generate().unwrap()) {
        let (mut floated, mut left) = (0, 0);
        for lake in world.standing.lakes.iter().take(8) {
            let area = Area::new(lake.outlet.as_ivec2() - 100, UVec2::splat(200));
            let columns = world.columns_without_caves(area);
            let is_wet =
                |at: Vec2| columns.clamped(floor(at)).level.is_some_and(|it| it <= lake.level);
            let starts =
                span(IVec2::splat(-4), IVec2::splat(4)).map(|at| 100.5 + 7.0 * at.as_vec2());
            for mut cork in starts.filter(|&at| columns[floor(at)].level == Some(lake.level)) {
                floated += 1;
                left += usize::from((0..1000).any(|_| {
                    let step = 0.5 * columns[floor(cork)].flow.normalize_or_zero();
                    for step in [step.with_y(0.0), step.with_x(0.0)] {
                        cork += if is_wet(cork + step) { step } else { Vec2::ZERO };
                    }
                    columns.is_edge(floor(cork)) || columns[floor(cork)].level < Some(lake.level)
                }));
            }
        }
        assert!(floated > 50 && 100 * left >= 97 * floated, "{left} of {floated}");
    }
}
