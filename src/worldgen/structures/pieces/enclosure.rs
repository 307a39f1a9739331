//! What encloses a temple's court: broken walls, cloisters, colonnades and gates.

use std::ops::Range;

use super::{
    crowns::crown,
    passages::{Opening, PORTAL, doorway},
    ruin::{collapse, rubble, weathering},
    stonework::{column, terrace},
};
use crate::worldgen::{
    columns::Block::*,
    structures::{builder::Builder, footprint::Footprint},
};

/// The height of the court's wall where it is whole, in m.
const WALL: i32 = 5;
/// The width of a cloister, and the distance between its columns, in m.
const CLOISTER: i32 = 6;
const COLUMN_PITCH: usize = 3;

/// The main way into a full court.
pub const GREAT_GATE: Opening = Opening { half_width: 3, height: 7 };

/// How much of its height is left to a wall or a column at this place, from 0 to 1.
fn soundness(b: &Builder, x: i32, z: i32) -> f32 {
    (1.15 + 1.7 * weathering(b, x, z, 13.0)).clamp(0.0, 1.0)
}

/// A wall along x with its outer face at z = 0, broken down in places.
pub fn wall(b: &mut Builder, along: Range<i32>) {
    for x in along {
        let sound = soundness(b, x, 0);
        if sound == 1.0 {
            b.post(x, 0..WALL - 1, -1, Masonry);
            b.fill(x..x + 1, WALL - 1..WALL, -1..1, Carving);
            if x.rem_euclid(4) == 0 {
                b.post(x, 0..WALL + 1, 0, Masonry);
            }
        } else {
            let height = (sound * WALL as f32) as i32 + b.roll(0..=1);
            b.post(x, 0..height.min(WALL - 1), -1, Masonry);
            if b.chance(0.2) {
                let z = b.roll(-3..=1);
                b.at(x, 0, z, |b| rubble(b, 2));
            }
        }
        b.add(x, 0, 0, Masonry);
    }
}

/// Columns inside a wall, which carry a roof wherever the wall still stands.
pub fn cloister(b: &mut Builder, along: Range<i32>) {
    let z = -CLOISTER;
    for x in along.clone() {
        if soundness(b, x, 0) == 1.0 {
            b.fill(x..x + 1, WALL - 1..WALL, z - 1..-1, Carving);
            b.fill(x..x + 1, WALL..WALL + 1, z..0, Masonry);
            b.fill(x..x + 1, WALL + 1..WALL + 2, z + 2..-2, Masonry);
        }
    }
    for x in along.step_by(COLUMN_PITCH).filter(|x| !(-2..2).contains(x)) {
        if soundness(b, x, 0) > 0.7 {
            column(b, x, z, WALL - 1);
        } else {
            let (stump, fallen) = (b.roll(1..=3), b.roll(0..=4));
            b.post(x, 0..stump, z, Masonry);
            b.fill(x + 1..x + 2, 0..1, z - 1 - fallen..z - 1, Masonry);
        }
    }
}

/// Tall, free columns inside a wall. An architrave joins those that are whole.
pub fn colonnade(b: &mut Builder, along: Range<i32>) {
    const HEIGHT: i32 = 10;
    const PITCH: i32 = 6;
    let mut was_whole = false;
    for x in along.filter(|x| x.rem_euclid(PITCH) == PITCH / 2) {
        let is_whole = b.chance(0.7);
        b.at(x, 0, -CLOISTER - 1, |b| {
            let shaft = Footprint::square(1);
            for at in shaft.columns() {
                let height = if is_whole { HEIGHT } else { b.roll(3..=6) };
                b.post(at.x, 0..height, at.y, Masonry);
            }
            b.prism(shaft, 0..1, Carving);
            if is_whole {
                b.fill(-2..2, HEIGHT - 1..HEIGHT, -1..1, Carving);
            } else {
                b.fill(-1..1, 0..2, -6..-3, Masonry);
            }
            if is_whole && was_whole {
                b.fill(-PITCH - 1..1, HEIGHT..HEIGHT + 1, -1..1, Masonry);
            }
        });
        was_whole = is_whole;
    }
}

/// A small gate in a wall whose outer face is at z = 0.
pub fn side_gate(b: &mut Builder) {
    b.fill(-4..4, 0..WALL + 1, -2..1, Masonry);
    b.fill(-5..5, WALL + 1..WALL + 2, -2..2, Carving);
    b.fill(-3..3, WALL + 2..WALL + 3, -2..1, Masonry);
    b.at(0, 0, 1, |b| doorway(b, PORTAL, 3, Carving));
    b.clear(-2..2, 0..3, -CLOISTER - 1..5);
}

/// A tower with a way through it.
pub fn gate(b: &mut Builder, plan: Footprint, height: i32, opening: Opening) {
    let depth = plan.half.y;
    terrace(b, plan, height);
    b.at(0, height, 0, |b| _ = crown(b, depth.max(3)));
    b.at(0, 0, depth + 1, |b| doorway(b, opening, 2 * depth + 2, Carving));
    b.both_sides(|b| b.set(opening.half_width, 2, 0, Lantern));
}

/// Two tapering towers, with an arch between them that may have fallen.
pub fn pylons(b: &mut Builder, height: i32) {
    b.both_sides(|b| {
        b.at(7, 0, 0, |b| {
            b.prism(Footprint::square(4), -1..3, Masonry);
            b.ring(Footprint::square(4), 2..3, Carving);
            b.prism(Footprint::square(3), 3..height, Masonry);
            b.each_face(Footprint::square(3), |b, _| {
                b.clear(-1..1, 4..height - 3, -1..0);
                b.fill(-1..1, 4..height - 3, -2..-1, Carving);
            });
            b.prism(Footprint::square(4), height - 1..height, Carving);
            b.at(0, height, 0, |b| _ = crown(b, 3));
        });
    });
    b.fill(-4..4, GREAT_GATE.height + 1..GREAT_GATE.height + 3, -2..2, Masonry);
    b.at(0, 0, 2, |b| doorway(b, GREAT_GATE, 4, Carving));
    b.both_sides(|b| b.set(3, 3, 2, Lantern));
    if b.chance(0.4) {
        b.at(1, GREAT_GATE.height + 2, 0, |b| collapse(b, 4));
    }
}
