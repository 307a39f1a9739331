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

/// Four horns that curve in round a burning spire.
fn horns(b: &mut Builder, half: i32) -> i32 {
    let (height, core) = (3 * half, Footprint::square((half / 3).max(1)));
    b.each_corner(Footprint::square(half), |b| {
        for y in 0..height {
            let share = y as f32 / height as f32;
            let out = (half as f32 * share * (1.3 - 1.6 * share)).round() as i32;
            let thickness = if share < 0.3 && half > 4 { 3 } else { 2 };
            let block = if share > 0.8 { Carving } else { Masonry };
            b.fill(out - thickness..out, y..y + 2, out - thickness..out, block);
        }
    });
    b.prism(core.grown(1), 0..2, Carving);
    b.prism(core, 2..height / 2, Masonry);
    b.prism(core, height / 2..height / 2 + 2, Lantern);
    if half > 4 {
        b.prism(core, height / 2 + 2..height - 3, Masonry);
        b.prism(Footprint::square(1), height - 3..height + 5, Carving);
        b.prism(Footprint::square(1), height + 5..height + 7, Lantern);
    }
    height + 1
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
