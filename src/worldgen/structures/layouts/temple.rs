//! A temple: the pad on a dais in a ruined court, between the gate and the sanctuary.

use glam::IVec2;

use super::sanctuary;
use crate::worldgen::{
    SiteKind,
    columns::Block::*,
    stages::sites::PlotSize,
    structures::{
        builder::Builder,
        footprint::Footprint,
        pieces::{
            crowns::crown,
            passages::{Opening, PORTAL, doorway},
            ruin::{collapse, overgrow, rubble, weathering, worn_paving},
            stonework::{brazier, column, guardian, monument, shrine, terrace},
        },
    },
};

/// The height of the court's wall where it is whole, in m.
const WALL: i32 = 5;
/// The height of the walls of a corner shrine, in m.
const SHRINE: i32 = 6;
/// The width of a cloister, and the distance between its columns, in m.
const CLOISTER: i32 = 6;
const COLUMN_PITCH: usize = 3;

/// Where the court's walls stand, in m from the pad's centre.
#[derive(Clone, Copy)]
struct Court {
    side: i32,
    front: i32,
    back: i32,
}

pub fn lay_out(b: &mut Builder, size: PlotSize) {
    let court = match size {
        PlotSize::Full => Court { side: b.roll(30..=31), front: b.roll(25..=26), back: -28 },
        PlotSize::Compact => Court { side: 17, front: 18, back: -23 },
    };
    let Court { side, front, back } = court;
    b.both_sides(|b| {
        b.at(0, 0, front, |b| wall(b, 0..side));
        b.at(0, 0, back, |b| b.turned(2, |b| wall(b, -side..0)));
        b.at(side, 0, 0, |b| {
            b.turned(1, |b| {
                wall(b, -front..-back);
                if size == PlotSize::Full {
                    cloister(b, 6 - front..-back - 1);
                }
                side_gate(b);
            })
        });
    });
    match size {
        PlotSize::Full => outworks(b, court),
        PlotSize::Compact => b.at(0, 0, front, |b| gate(b, Footprint::rectangle(5, 2), 7, PORTAL)),
    }
    dais(b);
    sanctuary::raise(b, size);
    b.fill(-3..3, -1..0, 13..front + 7, Masonry);
    b.fill(-2..2, -1..0, 13..front + 7, Paving);
    worn_paving(b, IVec2::new(-side, back), IVec2::new(side, front));
    if b.is_green {
        overgrow(b);
    }
}

/// Steps up to the pad on every side, with a light at each corner.
fn dais(b: &mut Builder) {
    let (radius, height) = (SiteKind::Temple.pad_radius() as i32, SiteKind::Temple.pad_height());
    let top = Footprint { is_round: b.chance(0.5), ..Footprint::square(radius + 1) };
    b.prism(top.grown(height), 0..height + 2, Air);
    for step in 0..height {
        b.prism(top.grown(step), -1..height - step, Masonry);
    }

    b.ring(top, height - 1..height, Carving);

    b.each_corner(top, |b| {
        b.fill(0..2, 0..height, 0..2, Masonry);
        b.set(0, height, 0, Beacon);
    });
}

/// How much of its height is left to a wall or a column at this place, from 0 to 1.
fn soundness(b: &Builder, x: i32, z: i32) -> f32 {
    (1.15 + 1.7 * weathering(b, x, z, 13.0)).clamp(0.0, 1.0)
}

/// A wall along x with its outer face at z = 0, broken down in places.
fn wall(b: &mut Builder, along: std::ops::Range<i32>) {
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
fn cloister(b: &mut Builder, along: std::ops::Range<i32>) {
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

fn side_gate(b: &mut Builder) {
    b.fill(-4..4, 0..WALL + 1, -2..1, Masonry);
    b.fill(-5..5, WALL + 1..WALL + 2, -2..2, Carving);
    b.fill(-3..3, WALL + 2..WALL + 3, -2..1, Masonry);
    b.at(0, 0, 1, |b| doorway(b, PORTAL, 3, Carving));
    b.clear(-2..2, 0..3, -CLOISTER - 1..5);
}

/// A tower with a way through it.
fn gate(b: &mut Builder, plan: Footprint, height: i32, opening: Opening) {
    let depth = plan.half.y;
    terrace(b, plan, height);
    b.at(0, height, 0, |b| drop(crown(b, depth.max(3))));
    b.at(0, 0, depth + 1, |b| doorway(b, opening, 2 * depth + 2, Carving));
    b.both_sides(|b| b.set(opening.half_width, 2, 0, Lantern));
}

/// What only a full court has: a great gate with its guardians, corner shrines and obelisks.
fn outworks(b: &mut Builder, Court { side, front, .. }: Court) {
    let (plan, height) = (Footprint::rectangle(b.roll(7..=9), 3), b.roll(9..=10));
    b.at(0, 0, front - 1, |b| gate(b, plan, height, Opening { half_width: 3, height: 7 }));
    let mut is_fallen = b.chance(0.75);
    b.both_sides(|b| {
        b.at(side - 2, 0, front - 2, |b| {
            let top = shrine(b, 4, SHRINE);
            if std::mem::take(&mut is_fallen) {
                let radius = (top - SHRINE).max(6);
                b.at(1, SHRINE + radius, 2, |b| collapse(b, radius));
                b.at(-7, 0, 4, |b| rubble(b, 4));
            }
        });
        b.at(plan.half.x + 5, 0, front + 4, guardian);
        brazier(b, 4, front - 8);
    });
    let height = b.roll(9..=12);
    b.both_sides(|b| b.at(17, 0, 14, |b| monument(b, height)));
}
