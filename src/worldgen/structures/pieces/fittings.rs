//! The small things that show a place is lived in. None reaches more than 6 m from its origin.

use super::roofs::{Roof, Roofing, roof};
use crate::worldgen::{
    columns::{
        Block::{self, *},
        Foliage,
    },
    structures::{builder::Builder, footprint::Footprint},
};

/// A bunk, a chest and a lantern along the back of a room, whose inside is `plan`.
pub fn furnish(b: &mut Builder, plan: Footprint) {
    let (half, is_left, pole) = (plan.inscribed(), b.chance(0.5), b.kit.pole());
    b.mirrored(is_left, |b| {
        b.fill(half.x - 1..half.x, 0..1, -half.y..2 - half.y, Canvas);
        b.set(-half.x, 0, -half.y, pole);
        b.set(-half.x, 1, -half.y, Lantern);
        if half.x > 5 {
            b.fill(-2..2, 0..1, -2..0, pole);
            b.set(0, 1, -1, Lantern);
        }
    });
}

/// A stack 2 m square, with a glow at its mouth.
pub fn chimney(b: &mut Builder, height: i32, block: Block) {
    let plan = Footprint::square(1);
    b.prism(plan, 0..height, block);
    if block == Steel {
        b.prism(plan, height - 4..height - 3, Plating);
        b.prism(plan, height - 3..height - 2, Canvas);
        b.prism(plan, height..height + 1, Lantern);
    } else {
        b.prism(plan, height..height + 1, Carving);
    }
}

/// A lantern that hangs toward +z from a post.
pub fn lamp_post(b: &mut Builder) {
    let pole = b.kit.pole();
    b.post(0, 0..5, 0, pole);
    b.set(0, 4, 1, pole);
    b.set(0, 3, 1, Lantern);
}

/// A few boxes, none over 2 m high.
pub fn crates(b: &mut Builder) {
    let blocks =
        if b.kit.is_industrial() { [Plating, Canvas, Steel] } else { [Planks, Timber, Canvas] };
    for (x, z, side) in [(-2, -2, 2), (0, -1, 1), (-1, 0, 1), (1, -2, 1)] {
        if side == 2 || b.chance(0.65) {
            let block = b.pick(&blocks);
            b.fill(x..x + side, 0..side, z..z + side, block);
        }
    }
}

/// Stores under an awning.
pub fn depot(b: &mut Builder) {
    let (plan, pole) = (Footprint::rectangle(b.roll(3..=4), 4), b.kit.pole());
    b.prism(plan, -1..0, b.kit.deck);
    b.each_corner(plan, |b| b.post(-1, 0..5, -1, pole));
    let shape = if b.kit.is_industrial() { Roof::Barrel } else { Roof::Tent };
    roof(b, plan, 5, Roofing { shape, eaves: 1, skin: Canvas, trim: Plating, infill: Air });
    b.at(0, 0, -1, crates);
    b.set(plan.half.x - 2, 3, 3, Lantern);
}

/// A fuel tank, upright on legs or lying in cradles, with its pipe and pump toward +z.
pub fn fuel_tank(b: &mut Builder) {
    let section = Footprint::circle(3);
    if b.chance(0.5) {
        let top = b.roll(8..=10);
        b.each_corner(Footprint::square(2), |b| b.post(-1, 0..3, -1, Steel));
        b.prism(section.grown(-1), 2..top + 1, Plating);
        b.prism(section, 3..top, Plating);
        b.prism(section, top - 3..top - 2, Canvas);
        b.prism(section, 3..4, Steel);
        b.set(0, top + 1, 0, Beacon);
        b.post(0, 0..top - 3, 3, Steel);
    } else {
        for x in -5..5_i32 {
            let (is_end, is_strap) = (x == -5 || x == 4, x == -3 || x == 2);
            let block = if is_strap { Canvas } else { Plating };
            section
                .grown(-i32::from(is_end))
                .columns()
                .for_each(|at| b.set(x, 4 + at.x, at.y, block));
            if is_strap {
                b.fill(x..x + 1, 0..2, -3..3, Steel);
            }
        }
        b.fill(-1..1, 7..8, -1..1, Steel);
        b.post(0, 0..4, 3, Steel);
    }
    b.set(0, 0, 4, Steel);
    b.post(0, 0..2, 5, Marking);
}

/// Rows of crops; where nothing grows, solar panels or stacked logs.
pub fn field(b: &mut Builder) {
    if b.kit.is_industrial() {
        return b.both_sides(|b| {
            b.post(3, 0..3, -1, Steel);
            for (y, z) in [(4, -5..-1), (3, -2..2), (2, 1..4)] {
                b.fill(1..6, y..y + 1, z.clone(), Steel);
                b.fill(3..4, y..y + 1, z, Plating);
            }
        });
    }
    for z in [-5, -1, 3] {
        if b.is_green {
            b.fill(-5..5, -1..0, z..z + 2, Timber);
            let crop = Leaves(b.pick(&[Foliage::Light, Foliage::Dark, Foliage::Blossom]));
            for x in -5..5 {
                let height = b.pick(&[0, 1, 1, 1, 2]);
                b.post(x, 0..height, z, crop);
            }
        } else if b.chance(0.8) {
            let (start, end) = (b.roll(-5..=-2), b.roll(2..=5));
            b.fill(start..end, 0..1, z - 1..z + 2, Timber);
            b.fill(start + 1..end, 1..2, z..z + 1, Planks);
        }
    }
}

/// A fire with seats round it, or a generator.
pub fn hearth(b: &mut Builder) {
    b.prism(Footprint::circle(5), -1..0, b.kit.lane);
    if b.kit.is_industrial() {
        b.prism(Footprint::circle(3), 0..1, Steel);
        b.prism(Footprint::square(1), 1..4, Beacon);
        b.each_corner(Footprint::square(2), |b| b.post(-1, 1..4, -1, Plating));
        b.prism(Footprint::square(2), 4..5, Steel);
    } else {
        b.ring(Footprint::circle(2), -1..0, Rock);
        b.prism(Footprint::square(1), -1..0, Lantern);
        b.set(0, 0, 0, Lantern);
        b.each_face(Footprint::square(5), |b, _| {
            if b.chance(0.8) {
                b.fill(-2..1, 0..1, -1..0, Timber);
            }
        });
    }
}

/// Ragged ground to walk on, `half_width` to each side, from the origin toward +z.
pub fn lane(b: &mut Builder, half_width: i32, length: i32) {
    let block = b.kit.lane;
    for z in 0..length {
        let frays = [(); 2].map(|()| i32::from(block == Gravel && b.chance(0.35)));
        (-half_width - frays[0]..half_width + frays[1]).for_each(|x| b.add(x, -1, z, block));
    }
}

/// A boundary from the origin toward +x: bushes where they grow, and elsewhere a low wall. It
/// gives way to whatever is already there.
pub fn hedge(b: &mut Builder, length: i32) {
    for x in (0..length).step_by(3) {
        if b.is_green {
            let (plan, z) = (Footprint::circle(b.roll(1..=2)), b.roll(-1..=0));
            let leaves = Leaves(b.pick(&[Foliage::Dark, Foliage::Light, Foliage::Light]));
            for at in plan.columns() {
                (0..=plan.inset(at) as i32).for_each(|y| b.add(x + 1 + at.x, y, z + at.y, leaves));
            }
        } else {
            let (rail, pole) = (b.kit.rampart, b.kit.pole());
            (0..2).for_each(|y| b.add(x, y, 0, pole));
            (1..3).for_each(|along| b.add(x + along, 0, 0, rail));
        }
    }
}
