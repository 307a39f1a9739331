//! The parts of a temple: terraces, shrines, columns and obelisks.

use glam::IVec2;

use super::{
    crowns::crown,
    passages::{DOOR, Opening, PORTAL, arch, doorway},
};
use crate::{
    planet::BuildingStyle,
    worldgen::{
        columns::Block::{self, *},
        structures::{builder::Builder, footprint::Footprint},
    },
};

/// What glows in a temple's stone.
pub fn glow(b: &Builder) -> Block {
    if b.kit.style == BuildingStyle::Domes { Crystal } else { Lantern }
}

/// A solid block with a paved top, and faces in relief that reach 1 m in and 2 m out.
pub fn terrace(b: &mut Builder, plan: Footprint, height: i32) {
    b.prism(plan, -1..height, Masonry);
    b.prism(plan.grown(-2), height - 1..height, Paving);
    b.ring(plan.grown(1), height - 1..height, Carving);
    b.each_face(plan, |b, half| {
        b.both_sides(|b| {
            for x in (0..half - 3).step_by(5) {
                b.at(x + 2, 0, 0, |b| bay(b, height));
            }
        });
    });
    b.each_corner(plan, |b| {
        b.fill(-2..1, 0..height, -2..1, Masonry);
        b.fill(-1..1, height..height + 1, -1..1, Carving);
    });
}

/// 5 m of a terrace's face, from x = -2 to 3, which is what sets one style's temples apart.
fn bay(b: &mut Builder, height: i32) {
    match b.kit.style {
        // A sloping foot under a sunken, carved panel.
        BuildingStyle::Stilts => {
            b.fill(-2..3, 0..1, 0..2, Masonry);
            b.fill(-2..3, 1..2, 0..1, Masonry);
            b.clear(-1..2, 3..height - 1, -1..0);
            b.fill(-1..2, 3..height - 1, -2..-1, Carving);
            b.set(0, height, 0, Masonry);
        }
        // Fins, with a furnace's slit between them.
        BuildingStyle::Foundry => {
            b.post(2, 0..height + 2, 0, Masonry);
            b.post(2, 0..height / 2, 1, Masonry);
            b.clear(-1..1, 1..height - 2, -1..0);
            let slit = if b.chance(0.45) { Window } else { Carving };
            b.fill(-1..1, 1..height - 2, -2..-1, slit);
        }
        // A blind arcade under a balustrade.
        BuildingStyle::Coral => {
            let opening = Opening { half_width: 2, height: height - 2 };
            arch(b, opening, -1..0, Air);
            arch(b, opening, -2..-1, Carving);
            b.post(2, 0..height + 1, 0, Masonry);
        }
        // A rough plinth, and posts that carry a skirt of roof.
        BuildingStyle::Lodge => {
            b.fill(-2..3, 0..2, 0..1, Masonry);
            b.post(2, 2..height + 1, 0, Canvas);
            b.fill(-2..3, height - 2..height - 1, 0..2, Thatch);
            let pane = if b.chance(0.4) { Window } else { Carving };
            b.fill(-1..1, 2..height - 3, -1..0, pane);
        }
        // Battered buttresses, with a line of inlay.
        BuildingStyle::Domes => {
            b.fill(1..3, 0..height - 2, 0..1, Masonry);
            b.fill(1..3, 0..height / 2 - 1, 1..2, Masonry);
            b.fill(-2..1, height - 3..height - 2, -1..0, Carving);
            if b.chance(0.5) {
                b.post(-1, 1..height - 3, -1, Crystal);
            }
        }
    }
}

/// A square room with a door in each wall, under the style's crown. Returns its height.
pub fn shrine(b: &mut Builder, half: i32, height: i32) -> i32 {
    let (plan, opening) = (Footprint::square(half), if half > 4 { PORTAL } else { DOOR });
    b.prism(plan, -1..height, Masonry);
    b.prism(plan.grown(-1), -1..0, Paving);
    b.prism(plan.grown(-1), 0..height - 2, Air);
    b.ring(plan.grown(1), height - 1..height, Carving);
    b.each_face(plan, |b, _| {
        let jamb = opening.half_width;
        b.both_sides(|b| {
            b.post(half - 1, 0..height - 1, 0, Masonry);
            (jamb + 2..half - 2).step_by(2).for_each(|x| b.clear(x..x + 1, 1..height - 3, -1..0));
        });
        doorway(b, opening, 1, Carving);
        b.fill(-jamb - 1..jamb + 1, opening.height..opening.height + 1, 0..1, Carving);
    });
    if half > 4 {
        b.prism(Footprint::square(1), 0..1, Carving);
        b.prism(Footprint::square(1), height - 3..height - 2, glow(b));
    }
    b.set(0, height - 2, 0, Lantern);
    b.room(plan.grown(-1), height - 2, IVec2::new(0, half - 1), false);
    let mut top = 0;
    b.at(0, height, 0, |b| top = crown(b, half));
    height + top
}

/// A column 1 m thick, with a base and a capital.
pub fn column(b: &mut Builder, x: i32, z: i32, height: i32) {
    b.post(x, 0..height, z, Masonry);
    b.set(x, 0, z, Carving);
    b.set(x, height - 1, z, Carving);
}

/// An obelisk with a light at its tip, or the stump of one.
pub fn monument(b: &mut Builder, height: i32) {
    b.prism(Footprint::square(2), 0..1, Carving);
    if b.chance(0.35) {
        for at in Footprint::square(1).columns() {
            let stump = b.roll(2..=5);
            b.post(at.x, 1..stump, at.y, Masonry);
        }
        return;
    }
    b.prism(Footprint::square(1), 1..height, Masonry);
    b.prism(Footprint::square(1), height - 3..height - 2, Carving);
    b.set(0, height, 0, glow(b));
}

/// A seated guardian, 6 m wide and 8 m high, which faces +z.
pub fn guardian(b: &mut Builder) {
    b.fill(-3..3, 0..1, -2..3, Carving);
    b.fill(-1..1, 1..4, -2..0, Masonry);
    b.fill(-2..2, 4..7, -2..1, Masonry);
    b.fill(-2..2, 7..8, -2..1, Carving);
    b.fill(-1..1, 4..6, 1..2, Masonry);
    b.both_sides(|b| {
        b.fill(1..3, 1..2, -2..2, Masonry);
        b.fill(1..3, 3..4, -2..0, Masonry);
        b.post(2, 2..4, 0, Masonry);
        b.post(2, 5..7, -1, Carving);
        b.set(1, 6, 0, glow(b));
    });
}

/// A fire on a pedestal.
pub fn brazier(b: &mut Builder, x: i32, z: i32) {
    b.post(x, 0..2, z, Carving);
    b.set(x, 2, z, Lantern);
}

/// A walk of columns all round `plan`, under a flat roof with a pediment at its front.
pub fn peristyle(b: &mut Builder, plan: Footprint, height: i32) {
    b.ring(plan.grown(-1), height..height + 1, Masonry);
    b.ring(plan, height..height + 1, Masonry);
    b.each_face(plan, |b, half| {
        b.both_sides(|b| (2..half).rev().step_by(3).for_each(|x| column(b, x, -1, height)));
    });
    for step in 0..plan.half.x / 2 {
        let (half, y, front) = (plan.half.x - 2 * step, height + 1 + step, plan.half.y);
        b.fill(-half..half, y..y + 1, front - 3..front + 1, Masonry);
        b.fill(4 - half..half - 4, y..y + 1, front - 1..front, Carving);
        b.clear(4 - half..half - 4, y..y + 1, front..front + 1);
    }
}
