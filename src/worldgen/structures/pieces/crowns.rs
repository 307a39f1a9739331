//! What tops a temple's towers. One shape serves at every size, so a temple looks all of a piece.

use super::roofs::{Roof, Roofing, roof};
use crate::{
    planet::BuildingStyle,
    worldgen::{
        columns::Block::*,
        structures::{builder::Builder, footprint::Footprint},
    },
};

/// Draws on a square of this half side, and returns the height that it reaches.
pub fn crown(b: &mut Builder, half: i32) -> i32 {
    match b.kit.style {
        BuildingStyle::Stilts => lotus_tower(b, half),
        BuildingStyle::Foundry => horns(b, half),
        BuildingStyle::Coral => rotunda(b, half),
        BuildingStyle::Lodge => pagoda(b, half),
        BuildingStyle::Domes => ringed_dome(b, half),
    }
}

/// Storeys with notched corners, which close in like a bud.
fn lotus_tower(b: &mut Builder, half: i32) -> i32 {
    let mut y = 0;
    for half in (2..=half).rev() {
        let height = (half - 1).clamp(2, 4);
        b.prism(Footprint::square(half - 1), y..y + height, Masonry);
        b.each_face(Footprint::square(half), |b, _| {
            let bay = (half - 1) / 2 + 1;
            b.fill(-bay..bay, y..y + height - 1, -1..0, Masonry);
            b.fill(1 - half..half - 1, y + height - 1..y + height, -1..0, Carving);
            if half > 3 {
                b.clear(-1..1, y..y + height - 2, -1..0);
            }
        });
        b.each_corner(Footprint::square(half), |b| {
            b.post(-1, y..y + (half > 3) as i32 * 2, -1, Carving)
        });
        y += height;
    }
    b.prism(Footprint::square(1), y..y + 2, Marking);
    y + 2
}

/// A beacon fire between four blades. A large one burns on a spire.
fn horns(b: &mut Builder, half: i32) -> i32 {
    let is_large = half > 4;
    let blade = if is_large { 2 * half + 2 } else { half + 2 };
    b.each_corner(Footprint::square(half), |b| {
        for y in 0..blade {
            let share = y as f32 / blade as f32;
            let out = (0.45 * half as f32 * share * share).round() as i32;
            let thickness = 1 + ((1.0 - share) * 0.55 * half as f32).round() as i32;
            let block = if share > 0.75 { Carving } else { Masonry };
            b.fill(out - thickness..out, y..y + 2, out - thickness..out, block);
        }
    });
    if !is_large {
        b.prism(Footprint::square(half - 1), 0..2, Masonry);
        b.prism(Footprint::square(1), 2..4, Lantern);
        return blade;
    }
    let mut y = 0;
    for core in (1..=3).rev().map(Footprint::square) {
        b.prism(core, y..y + half, Masonry);
        b.ring(core, y + half - 1..y + half, Carving);
        if core.half.x > 1 {
            b.each_face(core, |b, _| b.fill(-1..1, y + 1..y + half - 2, -1..0, Window));
        }
        y += half;
    }
    b.prism(Footprint::square(2), y..y + 1, Carving);
    b.prism(Footprint::square(1), y + 1..y + 3, Lantern);
    y + 3
}

/// A ring of columns under a painted dome.
fn rotunda(b: &mut Builder, half: i32) -> i32 {
    let (plan, height) = (Footprint::circle(half), half / 2 + 3);
    b.prism(plan, 0..1, Masonry);
    let count = if half > 5 { 16 } else { 8 };
    for turn in 0..count {
        let angle = (turn as f32 + 0.5) / count as f32 * std::f32::consts::TAU;
        let at = (glam::Vec2::from_angle(angle) * (half as f32 - 0.9)).floor().as_ivec2();
        b.post(at.x, 1..height, at.y, Masonry);
    }
    b.prism(Footprint::square(1), 1..2, Lantern);
    b.prism(plan, height..height + 2, Masonry);
    b.ring(plan.grown(1), height + 1..height + 2, Carving);
    let dome = Roofing { shape: Roof::Dome, eaves: 0, skin: Canvas, trim: Canvas, infill: Canvas };
    let top = roof(b, plan, height + 2, dome);
    b.prism(Footprint::square(1), top..top + half / 4, Masonry);
    b.prism(Footprint::square(1), top + half / 4..top + half / 4 + 1, Marking);
    top
}

/// Lit timber storeys, each under a roof that turns up at the corners.
fn pagoda(b: &mut Builder, half: i32) -> i32 {
    let roofing =
        |shape, eaves| Roofing { shape, eaves, skin: Thatch, trim: Timber, infill: Canvas };
    let (mut y, mut half) = (0, half);
    while half > 3 {
        roof(b, Footprint::square(half), y + 1, roofing(Roof::Pagoda, 2));
        half -= if half > 5 { 2 } else { 1 };
        let plan = Footprint::square(half);
        b.prism(plan, y..y + 7, Canvas);
        b.each_corner(plan, |b| b.post(-1, y..y + 7, -1, Timber));
        b.each_face(plan, |b, _| b.fill(-1..1, y + 4..y + 5, -1..0, Window));
        y += 6;
    }
    let top = roof(b, Footprint::square(half), y + 1, roofing(Roof::Spire, 1));
    b.post(0, top..top + 2, 0, Marking);
    top
}

/// A ribbed dome. A large one carries an upright ring, with a crystal in its eye.
fn ringed_dome(b: &mut Builder, half: i32) -> i32 {
    let plan = Footprint::circle(half);
    b.prism(plan, 0..2, Masonry);
    let dome =
        Roofing { shape: Roof::Dome, eaves: 0, skin: Masonry, trim: Carving, infill: Masonry };
    let top = roof(b, plan, 2, dome);
    if half < 6 {
        b.prism(Footprint::square(1), top..top + 1, Carving);
        b.post(0, top + 1..top + 4, 0, Crystal);
        return top;
    }
    let (ring, centre) = (Footprint::circle(half - 1), top + half - 2);
    for at in ring.columns().filter(|&at| !ring.grown(-2).contains(at)) {
        let block = if ring.grown(-1).contains(at) { Carving } else { Masonry };
        b.fill(at.x..at.x + 1, centre + at.y..centre + at.y + 1, -1..1, block);
    }
    b.prism(Footprint::square(1), top..centre + 2, Crystal);
    top
}
