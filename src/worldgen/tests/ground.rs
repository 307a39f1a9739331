use std::collections::HashSet;

use glam::{IVec3, Vec3Swizzles};

use super::*;
use crate::worldgen::columns::{Block, Run, Summit, Tile};

#[test]
fn every_world_has_a_flat_dry_clear_camp_temple_and_lair() {
    for planet in PLANETS {
        for (seed, size) in SEEDS.into_iter().zip([256, 700, 1100, 1500]) {
            let world = world(planet, seed, size, &[]);
            assert!(world.sites.iter().map(|site| site.kind).eq([
                SiteKind::Camp,
                SiteKind::Temple,
                SiteKind::Lair
            ]));
            for site in &world.sites {
                let area = Area::new(site.centre().as_ivec2() - 20, UVec2::splat(40));
                let (columns, overlay) = (world.columns(area).columns, world.overlay(area));
                for at in cells(&columns).filter(|&at| {
                    area.centre_of(at).distance(site.centre()) < site.kind.pad_radius()
                }) {
                    let summit = Summit::of(overlay.runs(at), columns[at].top);
                    let found = (columns[at].top as f32, columns[at].level, summit.height as f32);
                    assert_eq!(found, (site.y, None, site.y), "{planet} {seed} {site:?}");
                }
            }
        }
    }
}

#[test]
fn no_tree_stands_in_or_beside_liquid_or_on_a_cliff() {
    for (planet, seed) in ["verdant", "atoll", "rime", "verdant"].into_iter().zip(SEEDS) {
        let world = world(planet, seed, 1000, &["trees.cover=1", "rivers.count=400"]);
        let (columns, overlay) =
            (world.columns(whole(&world)).columns, world.overlay(whole(&world)));
        let is_trunk = |run: Run| run.low == Run::BOTTOMLESS && run.block == Block::Timber;
        let trunks: Vec<_> = cells(&columns)
            .filter(|&at| overlay.runs(at).iter().any(|placed| is_trunk(placed.run)))
            .collect();
        assert!(trunks.len() > 100);
        for trunk in trunks {
            assert_ne!(columns[trunk].tile, Tile::Cliff, "{planet}");
            assert!(
                columns.within(trunk - 2, trunk + 2).all(|at| columns[at].level.is_none()),
                "{planet}"
            );
        }
    }
}

#[test]
fn the_island_has_all_its_classes_and_hardly_a_stray_tile() {
    let world = world("atoll", 1, 1500, &["ground.cliff_slope=80"]);
    let tiles = world.columns(whole(&world)).columns;
    use Tile::*;
    for class in [DeepLiquid, ShallowLiquid, Sand, LushGrass, DryGrass, SmoothRock, RawRock] {
        assert!(tiles.cells.iter().any(|column| column.tile == class), "{class:?}");
    }
    let is_stray = |&at: &IVec2| {
        let around = || SIDES.iter().map(|&side| tiles.clamped(at + side).tile);
        tiles[at].tile.is_bare_ground()
            && around().all(|tile| tile.is_bare_ground() && tile != tiles[at].tile)
    };
    assert!(cells(&tiles).filter(is_stray).count() <= 2);
}

#[test]
fn snow_starts_at_its_share_of_the_peak() {
    let world = world("rime", 0, 800, &["ground.snow_line=0.75"]);
    let columns = world.columns(whole(&world)).columns;
    let snow = columns.cells.iter().filter(|column| column.tile == Tile::Snow);
    let lowest = snow.map(|column| world.terrain.share_of_peak(column.height)).fold(1.0, f32::min);
    assert!((0.67..0.76).contains(&lowest), "{lowest}");
}

#[test]
fn the_lander_can_fly_from_the_sky_into_a_roofed_cave() {
    const CRAFT: IVec3 = IVec3::new(10, 8, 10);
    for seed in SEEDS {
        let world = world("dune", seed, 1200, &[]);
        let land = world.columns(whole(&world));
        let (tops, hollows) = (land.columns, land.hollows.unwrap());
        let is_air = |at: IVec3| {
            tops.get(at.xz()).is_some_and(|column| {
                at.y >= column.top
                    || hollows[at.xz()].checked_shr((column.top - 1 - at.y) as u32).unwrap_or(0) & 1
                        == 1
            })
        };
        let footprint = |at: IVec3| span(at.xz(), at.xz() + CRAFT.xz() - 1);
        let fits = |at: IVec3| {
            footprint(at).all(|on| (0..CRAFT.y).all(|up| is_air(IVec3::new(on.x, at.y + up, on.y))))
        };
        let is_roofed = |at: IVec3| footprint(at).all(|on| tops[on].top > at.y + CRAFT.y);
        let in_open = |at: IVec3| footprint(at).all(|on| tops[on].top <= at.y);

        // Search outward from every roofed place where the craft fits, until one meets the sky.
        let lattice = cells(&tops).filter(|at| at.x % 8 == 0 && at.y % 8 == 0 && hollows[*at] != 0);
        let floors = lattice.map(|on| {
            IVec3::new(on.x, tops[on].top - 126 + hollows[on].leading_zeros() as i32, on.y)
        });
        let mut front: std::collections::VecDeque<_> =
            floors.filter(|&at| fits(at) && is_roofed(at)).collect();
        let mut seen: HashSet<_> = front.iter().copied().collect();
        let way_out = std::iter::from_fn(|| {
            let at = front.pop_front()?;
            let steps = IVec3::AXES.into_iter().flat_map(|axis| [at + 2 * axis, at - 2 * axis]);
            front.extend(steps.filter(|&to| seen.insert(to) && fits(to)));
            Some(at)
        })
        .find(|&at| in_open(at));
        assert!(way_out.is_some(), "seed {seed}");
    }
}
