//! What people live in, in each style. A dwelling's way in starts at the origin, and it reaches at
//! most `2 * half.y + 9` m back and `half.x + 2` m to each side.

use glam::IVec2;

use super::{
    domes,
    fittings::{chimney, furnish},
    passages::{DOOR, Opening, StairKind, arch, doorway, stair},
    roofs::{Roof, Roofing, roof},
};
use crate::{
    planet::BuildingStyle,
    worldgen::{
        columns::Block::{self, *},
        structures::{builder::Builder, footprint::Footprint},
    },
};

/// The height of a dwelling's walls, in m.
const WALLS: i32 = 5;
/// The depth of a porch, in m.
const PORCH: i32 = 3;

pub fn dwelling(b: &mut Builder, half: IVec2) {
    let plan = Footprint::rectangle(half.x, half.y);
    let is_round = half.x <= 5 && b.chance(0.6);
    match b.kit.style {
        BuildingStyle::Stilts => stilt_house(b, plan),
        BuildingStyle::Foundry => shed(b, plan),
        BuildingStyle::Coral if is_round => round_hut(b, half.min_element() + 1),
        BuildingStyle::Coral => villa(b, plan),
        BuildingStyle::Lodge => cabin(b, plan),
        BuildingStyle::Domes => domes::habitat(b, half.min_element() + 2),
    }
}

/// One lit room round the origin, with windows, and a door at the front.
fn room(b: &mut Builder, plan: Footprint, wall: Block, frame: Block) {
    b.prism(plan, -1..0, b.kit.deck);
    b.prism(plan, 0..WALLS, wall);
    b.prism(plan.grown(-1), 0..WALLS, Air);
    if !plan.is_round {
        b.each_corner(plan, |b| b.post(-1, 0..WALLS, -1, frame));
    }
    b.each_face(plan, |b, half| match half {
        _ if half < 5 || plan.is_round => b.fill(-1..1, 1..3, -1..0, Window),
        _ => b.both_sides(|b| b.fill(half / 2..half / 2 + 1 + half / 7, 1..3, -1..0, Window)),
    });
    furnish(b, plan.grown(-1));
    b.at(0, 0, plan.half.y, |b| doorway(b, DOOR, 1, frame));
    b.room(plan.grown(-1), WALLS - 1, IVec2::new(0, plan.half.y - 1), false);
}

/// Draws with the origin at the centre of a house and its porch, taken together.
fn with_porch(
    b: &mut Builder,
    plan: Footprint,
    depth: i32,
    draw: impl FnOnce(&mut Builder, Footprint),
) {
    let whole = Footprint::rectangle(plan.half.x, plan.half.y + depth / 2);
    b.at(0, 0, depth / 2, |b| draw(b, whole));
}

fn stilt_house(b: &mut Builder, plan: Footprint) {
    let (lift, half) = (if plan.half.y > 4 { b.roll(3..=4) } else { 2 }, plan.half);
    let (shape, skin, trim) = match half.x > 6 {
        true => (Roof::Saddle, Thatch, Canvas),
        false => b.pick(&[
            (Roof::Saddle, Thatch, Timber),
            (Roof::Tent, Canvas, Plating),
            (Roof::Saddle, Canvas, Timber),
        ]),
    };
    b.at(0, lift, -lift - 4 - half.y, |b| {
        with_porch(b, plan, 4, |b, whole| {
            b.prism(Footprint::rectangle(half.x + 1, whole.half.y), -1..0, Planks);
            b.each_face(whole, |b, half| {
                b.both_sides(|b| {
                    (2..half).rev().step_by(4).for_each(|x| b.post(x, -lift..0, -1, Timber))
                });
            });
        });
        room(b, plan, Planks, Timber);
        let ridge = roof(b, plan, WALLS, Roofing { shape, eaves: 2, skin, trim, infill: Planks });
        match shape {
            Roof::Tent => b.post(0, ridge..ridge + 2, 0, Timber),
            _ => b.fill(-1..1, WALLS + 1..WALLS + 3, half.y - 1..half.y, Window),
        }
        b.both_sides(|b| {
            b.post(half.x, 0..2, half.y + PORCH, Timber);
            b.set(half.x, 2, half.y + PORCH, Lantern);
            b.fill(2..half.x, 0..1, half.y + PORCH..half.y + PORCH + 1, Timber);
        });
    });
    stair(b, -1..1, lift, StairKind::Open(Timber));
}

fn cabin(b: &mut Builder, plan: Footprint) {
    let half = plan.half;
    b.at(0, 1, -5 - half.y, |b| {
        with_porch(b, plan, 4, |b, whole| b.prism(whole, -1..0, Masonry));
        room(b, plan, Planks, Timber);
        // Logs cross at the corners.
        b.each_corner(plan, |b| {
            (0..WALLS - 1).for_each(|y| b.set(y % 2 - 1, y, -(y % 2), Timber));
        });
        let shape =
            if half.x > 6 { Roof::Gable } else { b.pick(&[Roof::Steep, Roof::Steep, Roof::Gable]) };
        let roofing = Roofing { shape, eaves: 2, skin: Thatch, trim: Timber, infill: Planks };
        b.at(0, 0, 1, |b| {
            let covered = Footprint::rectangle(half.x, half.y + 1);
            let ridge = roof(b, covered, WALLS, roofing);
            let front = covered.half.y;
            b.fill(-half.x..half.x, WALLS - 1..WALLS, front - 1..front, Timber);
            b.fill(-1..1, WALLS + 1..WALLS + 3, front - 1..front, Window);
            b.both_sides(|b| {
                b.post(half.x - 1, 0..WALLS, front - 1, Timber);
                b.set(half.x - 2, WALLS - 2, front - 1, Lantern);
                // The gable's boards cross in a pair of horns.
                b.fill(0..2, ridge..ridge + 1, front + 1..front + 2, Timber);
                b.set(1, ridge + 1, front + 1, Canvas);
            });
            let is_left = b.chance(0.5);
            b.mirrored(is_left, |b| b.at(half.x + 1, -1, -2, |b| chimney(b, ridge - 1, Masonry)));
        });
    });
    stair(b, -2..2, 1, StairKind::Open(Planks));
}

fn shed(b: &mut Builder, plan: Footprint) {
    let half = plan.half;
    b.at(0, 1, -4 - half.y, |b| {
        b.fill(-half.x..half.x, -1..0, -half.y..half.y + PORCH, Paving);
        room(b, plan, Masonry, Steel);
        b.ring(plan, WALLS - 1..WALLS, Steel);
        let (shape, skin) =
            b.pick(&[(Roof::Barrel, Canvas), (Roof::Barrel, Plating), (Roof::Sawtooth, Plating)]);
        let eaves = i32::from(shape == Roof::Barrel);
        roof(b, plan, WALLS + eaves, Roofing { shape, eaves, skin, trim: Steel, infill: Masonry });
        b.ring(plan, WALLS..WALLS + 1, Steel);
        b.fill(-2..2, WALLS + 1..WALLS + 2, half.y - 1..half.y, Window);
        b.fill(-3..3, 4..5, half.y..half.y + PORCH, Canvas);
        b.both_sides(|b| {
            b.post(2, 0..4, half.y + PORCH - 1, Steel);
            b.set(2, 3, half.y, Lantern);
            b.set(2, -1, half.y + PORCH - 1, Marking);
        });
        let is_left = b.chance(0.5);
        b.mirrored(is_left, |b| {
            for z in (1 - half.y..0).step_by(4) {
                let height = b.roll(12..=17);
                b.at(half.x + 1, -1, z, |b| chimney(b, height, Steel));
            }
        });
    });
    stair(b, -2..2, 1, StairKind::Open(Steel));
}

fn round_hut(b: &mut Builder, radius: i32) {
    let plan = Footprint::circle(radius);
    b.at(0, 0, -3 - radius, |b| {
        room(b, plan, Masonry, Canvas);
        let roofing =
            Roofing { shape: Roof::Hip, eaves: 1, skin: Thatch, trim: Timber, infill: Masonry };
        let peak = roof(b, plan, WALLS, roofing);
        b.post(0, peak..peak + 2, 0, Timber);
        b.fill(-3..3, 4..5, radius..radius + 3, Thatch);
        b.both_sides(|b| b.post(2, 0..4, radius + 2, Timber));
        b.set(2, 3, radius, Lantern);
    });
}

/// A white house with an arcade along its front, under thatch or a painted dome.
fn villa(b: &mut Builder, plan: Footprint) {
    let half = plan.half;
    b.at(0, 1, -5 - half.y, |b| {
        with_porch(b, plan, 4, |b, whole| {
            b.prism(whole, -1..0, Paving);
            b.ring(whole, 0..WALLS, Masonry);
            b.prism(whole, WALLS..WALLS + 1, Masonry);
        });
        b.at(0, 0, half.y + 2, |b| {
            b.clear(-half.x..half.x, 0..3, -2..1);
            arch(b, Opening { half_width: 2, height: 4 }, 1..2, Air);
            b.both_sides(|b| {
                (3..half.x - 2).step_by(3).for_each(|x| b.clear(x..x + 2, 0..3, 1..2));
                b.set(2, 3, -2, Lantern);
            });
        });
        room(b, plan, Masonry, Masonry);
        b.at(0, 0, half.y, |b| doorway(b, DOOR, 1, Canvas));
        if b.chance(0.4) {
            let roofing =
                Roofing { shape: Roof::Hip, eaves: 1, skin: Thatch, trim: Timber, infill: Masonry };
            with_porch(b, plan, 4, |b, whole| _ = roof(b, whole, WALLS + 1, roofing));
        } else {
            with_porch(b, plan, 4, |b, whole| {
                b.each_corner(whole, |b| b.set(-1, WALLS + 1, -1, Masonry))
            });
            let drum = Footprint::circle(half.min_element() - i32::from(half.x > 4));
            b.prism(drum, WALLS + 1..WALLS + 3, Masonry);
            b.each_face(drum, |b, _| b.fill(-1..1, WALLS + 1..WALLS + 2, -1..0, Window));
            let dome =
                Roofing { shape: Roof::Dome, eaves: 0, skin: Canvas, trim: Canvas, infill: Canvas };
            let top = roof(b, drum, WALLS + 3, dome);
            b.fill(-1..1, top..top + 1, -1..1, Masonry);
        }
    });
    stair(b, -2..2, 1, StairKind::Open(Paving));
}
