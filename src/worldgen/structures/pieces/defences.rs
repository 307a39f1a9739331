//! Walls, towers, gantries and cover.

use std::ops::Range;

use glam::IVec2;

use super::{
    masts::flagpole,
    passages::{DOOR, HEADROOM, doorway},
    roofs::{Roof, Roofing, roof},
};
use crate::worldgen::{
    columns::Block::{self, *},
    structures::{builder::Builder, footprint::Footprint},
};

/// The height of gantries, wall walks and upper floors, in m.
pub const DECK: i32 = 6;

/// A parapet along x, with gaps to shoot through. It stands on the voxels under y = 0, at z = 0.
pub fn battlement(b: &mut Builder, x: Range<i32>, block: Block) {
    for x in x {
        let height = match block {
            Timber => 1 + x.rem_euclid(2) * b.roll(1..=2),
            _ => 1 + i32::from((x + 1).rem_euclid(4) < 2),
        };
        b.post(x, 0..height, 0, block);
    }
}

/// A roofed platform that overhangs the top of `shaft`, which is at y = 0.
pub fn lookout(b: &mut Builder, shaft: Footprint) {
    let (kit, plan) = (b.kit, shaft.grown(1));
    b.prism(plan, 0..1, kit.frame);
    b.ring(plan, 1..2, if kit.is_industrial() { Canvas } else { kit.wall });
    if kit.is_industrial() {
        b.ring(plan, 2..4, Window);
        b.ring(plan, 3..5, kit.wall);
    }
    if plan.is_round {
        b.each_face(plan, |b, _| b.both_sides(|b| b.post(1, 1..5, -1, kit.frame)));
        b.ring(plan, 4..5, kit.wall);
    } else {
        b.each_corner(plan, |b| b.post(-1, 1..5, -1, kit.frame));
    }
    b.post(0, 1..3, 0, kit.pole());
    b.set(0, 3, 0, Lantern);
    let (eaves, trim) = match kit.cap {
        Roof::Dome => (0, Canvas),
        Roof::Tent => (1, Plating),
        Roof::Low => (1, Canvas),
        _ => (1, kit.pole()),
    };
    let roofing = Roofing { shape: kit.cap, eaves, skin: kit.roofing, trim, infill: kit.frame };
    let peak = roof(b, plan, 5, roofing);
    if b.chance(0.6) {
        b.at(0, peak, 0, |b| flagpole(b, 5));
    }
}

/// An open platform that overhangs the top of `shaft`, with a swivel gun that faces outward.
fn gun_platform(b: &mut Builder, shaft: Footprint) {
    let (kit, plan) = (b.kit, shaft.grown(1));
    b.prism(plan, 0..1, kit.frame);
    b.prism(shaft, 0..1, kit.deck);
    b.each_face(plan, |b, half| b.at(0, 1, -1, |b| battlement(b, -half..half, kit.rampart)));
    b.prism(Footprint::square(1), 1..3, Steel);
    b.prism(Footprint::square(1), 3..4, Steel);
    b.fill(-2..2, 4..6, -2..1, Plating);
    b.fill(-1..1, 6..7, -2..0, Canvas);
    b.both_sides(|b| b.fill(1..2, 5..6, 1..plan.half.y + 1, Steel));
    b.fill(-1..1, 5..6, 0..1, Beacon);
}

/// Solid walls over `plan`, with posts at the corners and a course at the top.
pub fn storey(b: &mut Builder, plan: Footprint, y: Range<i32>, wall: Block) {
    let frame = b.kit.frame;
    b.prism(plan, y.clone(), wall);
    b.ring(plan, y.end - 1..y.end, frame);
    if !plan.is_round {
        b.each_corner(plan, |b| b.post(-1, y.clone(), -1, frame));
    }
}

/// A skirt of roof round `plan`, which is what gives timber towers their tiers.
pub fn skirt(b: &mut Builder, plan: Footprint, y: i32) {
    let roofing = b.kit.roofing;
    b.ring(plan.grown(1), y..y + 2, roofing);
    b.ring(plan.grown(2), y..y + 1, roofing);
}

/// A truss along `x`, 3 m deep and 2 m wide, with its foot at y = 0.
pub fn truss(b: &mut Builder, x: Range<i32>) {
    let (pole, chord) = (b.kit.pole(), if b.kit.is_industrial() { Canvas } else { Planks });
    b.fill(x.clone(), 0..1, -1..1, pole);
    b.fill(x.clone(), 3..4, -1..1, chord);
    for x in x {
        match x.rem_euclid(4) {
            0 => b.post(x, 1..3, 0, pole),
            2 => b.post(x, 1..3, -1, pole),
            _ => {}
        }
    }
}

/// A tower with a room on the ground and one at [`DECK`]. Its outer sides are +x and +z.
pub fn tower(b: &mut Builder, plan: Footprint, height: i32) {
    let (kit, half) = (b.kit, plan.half.x);
    b.prism(plan.grown(1), -1..2, Masonry);
    storey(b, plan, 0..DECK, if kit.rampart == Timber { Masonry } else { kit.rampart });
    storey(b, plan, DECK..height, kit.wall);
    b.each_face(plan, |b, _| b.fill(-1..1, DECK + 2..DECK + 4, -1..0, Window));
    b.at(0, height, 0, |b| match b.chance(0.65) {
        true => lookout(b, Footprint { is_round: kit.cap == Roof::Dome, ..plan }),
        false => gun_platform(b, plan),
    });
    for (y, doors) in [(0, &[2][..]), (DECK, &[2, 3])] {
        b.at(0, y, 0, |b| {
            b.prism(plan.grown(-1), -1..0, kit.deck);
            b.prism(plan.grown(-1), 0..4, Air);
            b.set(0, 4, 0, Lantern);
            for &quarters in doors {
                b.turned(quarters, |b| b.at(0, 0, half, |b| doorway(b, DOOR, 1, kit.frame)));
            }
            b.room(plan.grown(-1), 4, IVec2::new(0, -half), false);
        });
    }
}

/// A walkway 4 m wide on legs, at [`DECK`], which runs along `x`. Its parapet is toward +z.
pub fn gantry(b: &mut Builder, x: Range<i32>) {
    let (kit, pole) = (b.kit, b.kit.pole());
    b.fill(x.clone(), DECK - 1..DECK, -2..2, kit.deck);
    b.fill(x.clone(), DECK - 1..DECK, 2..3, pole);
    b.clear(x.clone(), DECK..DECK + HEADROOM, -2..2);
    let plate = if kit.is_industrial() { Canvas } else { Planks };
    for along in x.clone() {
        // Legs are 7 m apart, and none stands in the way at x = 0.
        match (along.max(!along) + 4) % 7 {
            0 => {
                b.post(along, 0..DECK + 2, 2, pole);
                b.post(along, 0..DECK - 1, -2, pole);
                b.fill(along..along + 1, DECK - 2..DECK - 1, -2..3, pole);
                for z in [-2, 2] {
                    b.fill(
                        (along - 1).max(x.start)..(along + 2).min(x.end),
                        DECK - 2..DECK - 1,
                        z..z + 1,
                        pole,
                    );
                }
                if b.chance(0.5) {
                    b.set(along, DECK + 2, 2, Lantern);
                }
            }
            2..=5 => b.set(along, DECK, 2, plate),
            _ => {}
        }
    }
}

/// A wall to crouch behind, with one end high enough to hide a standing figure.
pub fn barricade(b: &mut Builder) {
    let (block, length) = (b.kit.rampart, b.roll(1..=2));
    b.fill(-2..length, 0..1, 0..1, block);
    b.fill(-2..0, 1..2, 0..1, block);
    b.set(-2, 0, -1, b.kit.frame);
}
