//! The map: shaded relief with liquids, forests, the mouths of caves, sites and a scale bar.

use glam::{IVec2, UVec2, Vec2, Vec3};
use rayon::prelude::*;

use crate::{
    planet::{LiquidKind, Rgb},
    voxel::VoxelMaterial,
    worldgen::{
        Grid, SiteKind, World,
        columns::{Area, Block, Column, Summit},
        ramp, span,
    },
};

const MAX_SIDE: u32 = 2048;
const BAND: u32 = 32;
/// With more sites than this on a map, those that are marked are this share of its side apart.
pub const FEW_SITES: usize = 12;
const SITE_GAP: f32 = 0.17;
/// Maps are lit from the north-west, or their relief reads inside out.
const LIGHT: Vec3 = Vec3::new(-0.55, 0.63, -0.55);
const INK: [u8; 3] = [16, 18, 24];
const PAPER: [u8; 3] = [255, 250, 235];

/// Letters of 3 × 5 dots, an octal digit to a row: the ten digits, then `m`.
const GLYPHS: [u16; 11] = [
    0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71222, 0o75757, 0o75717,
    0o00775,
];

pub fn draw(world: &World) -> Grid<[u8; 3]> {
    let step = world.layout.size.max_element().div_ceil(MAX_SIDE);
    let size = (world.layout.size / step).max(UVec2::ONE);
    let whole = Area { min: world.layout.corner(), size, step: step as i32 };
    let band = |top: u32| {
        let min = whole.min + IVec2::Y * (top * step) as i32;
        land(world, Area { min, size: size.with_y(BAND.min(size.y - top)), ..whole }).cells
    };
    let cells = (0..size.y).into_par_iter().step_by(BAND as usize).flat_map_iter(band).collect();
    let mut map = Grid { width: size.x as usize, height: size.y as usize, cells };
    mark_cave_mouths(&mut map, world, &whole);
    let dot = dot_size(size);
    let (min, max) = whole.bounds();
    for site in sites_to_mark(world, min, max, None).into_iter().map(|index| &world.sites[index]) {
        mark_site(&mut map, whole.column_at(site.centre()), site.kind, 3.0 + 3.0 * dot as f32);
    }
    draw_scale_bar(&mut map, step, dot);
    map
}

/// The indices of the sites that a map from `min` to `max` has room for. Where they crowd, `first` is kept,
/// and then those that come early in the world's list, so that marks stay put as the map moves.
pub fn sites_to_mark(world: &World, min: Vec2, max: Vec2, first: Option<usize>) -> Vec<usize> {
    let place = |index: usize| world.sites[index].centre();
    let is_inside =
        |&index: &usize| place(index).clamp(min, max) == place(index) && Some(index) != first;
    let inside: Vec<_> = (0..world.sites.len()).filter(is_inside).collect();
    let gap = if inside.len() > FEW_SITES { SITE_GAP * (max - min).max_element() } else { 0.0 };
    let mut marked = Vec::from_iter(first);
    for index in inside {
        if marked.iter().all(|&other| place(other).distance(place(index)) >= gap) {
            marked.push(index);
        }
    }
    marked
}

/// The land and the mouths of its caves, a pixel to a column.
pub fn shade(world: &World, area: Area) -> Grid<[u8; 3]> {
    let mut map = land(world, area);
    mark_cave_mouths(&mut map, world, &area);
    map
}

/// The width of the lines on a map of this size, in pixels.
fn dot_size(size: UVec2) -> i32 {
    (size.max_element() as i32 / 340).max(1)
}

fn land(world: &World, area: Area) -> Grid<[u8; 3]> {
    let wide = area.grown(1);
    let (columns, overlay) = (world.columns(wide).columns, world.overlay_without_caves(wide));
    let summits =
        Grid::from_fn(wide.size, |at| Summit::of(overlay.runs(at), columns[at].surface()));
    // Structures stand out in relief. Trees do not, since they would hide the land's own.
    let heights = Grid::from_fn(wide.size, |at| match summits[at].block {
        None | Some(Block::Leaves(_) | Block::Timber) => columns[at].height,
        Some(_) => summits[at].height as f32,
    });
    let is_lava = world.planet().liquid.kind == LiquidKind::Lava;
    Grid::from_fn(area.size, |at| {
        let (column, block) = (&columns[at + 1], summits[at + 1].block);
        let rise = heights.gradient(at + 1) / area.step as f32;
        let facing = Vec3::new(-rise.x, 1.0, -rise.y).normalize().dot(LIGHT).max(0.0);
        let altitude = world.terrain.share_of_peak(column.height);
        let light = Vec3::new(0.36, 0.4, 0.5) + Vec3::new(0.98, 0.92, 0.76) * facing;
        let color = match column.level.filter(|_| matches!(block, None | Some(Block::Leaves(_)))) {
            Some(level) => liquid_color(world, column, level as f32 - column.height, is_lava),
            // Basalt is too dark to show its relief without help.
            None if is_lava => land_color(world, column, block) * light * (1.1 + 0.7 * altitude),
            None => land_color(world, column, block) * light * (0.92 + 0.22 * altitude),
        };
        color.to_array().map(|channel| channel as u8)
    })
}

fn channels(color: Rgb) -> Vec3 {
    Vec3::from(color.0.map(f32::from))
}

fn land_color(world: &World, column: &Column, block: Option<Block>) -> Vec3 {
    let look = &world.planet().look;
    let material = block.and_then(VoxelMaterial::of_block);
    let color = channels(material.map_or(column.tile.color(look), |material| material.color(look)));
    match block {
        Some(Block::Leaves(_)) => color.lerp(channels(look.ground.leaves), 0.55),
        _ => color,
    }
}

fn liquid_color(world: &World, column: &Column, depth: f32, is_lava: bool) -> Vec3 {
    let look = &world.planet().look.liquid;
    if is_lava {
        return channels(look.shallow)
            .lerp(channels(look.bright), ramp(0.3, 2.5, column.flow.length()));
    }
    channels(look.shallow).lerp(channels(look.deep), 1.0 - (-depth / 9.0).exp())
}

/// A ring for a camp, a diamond for a temple, a square for a lair.
fn mark_site(map: &mut Grid<[u8; 3]>, centre: IVec2, kind: SiteKind, radius: f32) {
    let reach = (2.0 * radius) as i32;
    for at in map.within(centre - reach, centre + reach) {
        let offset: Vec2 = (at - centre).as_vec2().abs() / radius;
        let out = match kind {
            SiteKind::Camp => offset.length(),
            SiteKind::Temple => offset.element_sum() * 0.78,
            SiteKind::Lair => offset.max_element() * 1.12,
        };
        match (out - 1.0).abs() {
            ..0.13 => map[at] = PAPER,
            ..0.26 => map[at] = INK,
            _ => {}
        }
    }
}

/// A dark arch in a pale frame.
fn mark_cave_mouths(map: &mut Grid<[u8; 3]>, world: &World, area: &Area) {
    let radius = 2.0 + 1.2 * dot_size(area.size) as f32;
    let reach = (2.0 * radius) as i32;
    for centre in world.cave_mouths().into_iter().map(|mouth| area.column_at(mouth)) {
        for at in map.within(centre - reach, centre + reach) {
            let offset = (at - centre).as_vec2() / radius;
            let out = if offset.y < 0.0 { offset.length() } else { offset.x.abs() };
            match out {
                _ if offset.y > 0.8 => {}
                ..0.7 => map[at] = INK,
                ..1.05 => map[at] = PAPER,
                _ => {}
            }
        }
    }
}

fn draw_scale_bar(map: &mut Grid<[u8; 3]>, step: u32, dot: i32) {
    let round =
        [1, 10, 100, 1000, 10_000].into_iter().flat_map(|power| [power, 2 * power, 5 * power]);
    let metres =
        round.take_while(|&metres| metres <= map.width as u32 * step / 4).last().unwrap_or(1);
    let (length, start) =
        ((metres / step) as i32, IVec2::new(6 * dot, map.height as i32 - 7 * dot));
    let mut blocks = vec![(start, IVec2::new(length, dot))];
    blocks.extend([0, length - dot].map(|end| (start + IVec2::new(end, -dot), IVec2::splat(dot))));
    for (place, letter) in
        (0..).zip(format!("{metres} m").chars()).filter(|(_, letter)| *letter != ' ')
    {
        let glyph = GLYPHS[letter.to_digit(10).unwrap_or(10) as usize];
        let lit = span(IVec2::ZERO, IVec2::new(2, 4))
            .filter(|at| glyph >> (14 - 3 * at.y - at.x) & 1 == 1);
        blocks.extend(
            lit.map(|at| (start + (at + IVec2::new(4 * place, -8)) * dot, IVec2::splat(dot))),
        );
    }
    for (color, outline) in [(INK, (dot + 1) / 2), (PAPER, 0)] {
        for &(min, size) in &blocks {
            map.within(min - outline, min + size - 1 + outline).for_each(|at| map[at] = color);
        }
    }
}

#[test]
fn the_map_marks_each_cave_mouth_and_shows_what_roofs_are_made_of() {
    let world = crate::worldgen::test_recipe("dune", 1, 900, &[]).generate().unwrap();
    let area = Area { min: world.layout.corner(), size: world.layout.size / 3, step: 3 };
    let (mouths, map) = (world.cave_mouths(), shade(&world, area));
    assert!(!mouths.is_empty() && mouths.iter().all(|&mouth| map[area.column_at(mouth)] == INK));
    // The land is rust red, and the domes of the camp are white.
    let (min, max) = world.structure(0).bounds();
    let [min, max] = [min, max].map(|at| area.column_at(IVec2::new(at.x, at.z).as_vec2()));
    let is_white = |[red, _, blue]: [u8; 3]| blue > 150 && red.abs_diff(blue) < 40;
    assert!(map.within(min, max).filter(|&at| is_white(map[at])).count() > 10);
}

#[test]
fn a_crowded_map_marks_the_target_and_a_few_sites_far_apart_and_a_closer_one_marks_them_all() {
    let flat = Grid::filled(UVec2::splat(400), 0.0).into();
    let land = crate::worldgen::Imported {
        heights: flat,
        cell: 24.0,
        is_relative: false,
        asked_for: Vec::new(),
    };
    let recipe = crate::worldgen::test_recipe("dune", 1, 128, &["sites.count=12"]);
    let world =
        crate::Recipe { land: crate::worldgen::Land::Imported(land), ..recipe }.generate().unwrap();
    let whole = sites_to_mark(&world, Vec2::splat(-4800.0), Vec2::splat(4800.0), Some(59));
    assert!(whole[0] == 59 && (5..30).contains(&whole.len()), "{whole:?}");
    let hidden = (0..60).find(|index| !whole.contains(index)).unwrap();
    let centre = world.sites[hidden].centre();
    assert!(sites_to_mark(&world, centre - 500.0, centre + 500.0, None).contains(&hidden));
}
