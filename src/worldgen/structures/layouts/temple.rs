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
            enclosure::{GREAT_GATE, cloister, colonnade, gate, pylons, side_gate, wall},
            passages::PORTAL,
            ruin::{collapse, overgrow, rubble, worn_paving},
            stonework::{brazier, guardian, monument, shrine},
        },
    },
};

/// The height of the walls of a corner shrine, in m.
const SHRINE: i32 = 6;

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
    let (Court { side, front, back }, has_cloisters) = (court, b.chance(0.55));
    b.both_sides(|b| {
        b.at(0, 0, front, |b| wall(b, 0..side));
        b.at(0, 0, back, |b| b.turned(2, |b| wall(b, -side..0)));
        b.at(side, 0, 0, |b| {
            b.turned(1, |b| {
                wall(b, -front..-back);
                match size {
                    PlotSize::Full if has_cloisters => cloister(b, 6 - front..-back - 1),
                    PlotSize::Full => colonnade(b, 10 - front..-back - 4),
                    PlotSize::Compact => {}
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

/// What only a full court has: a great gate with its guardians, corner shrines and obelisks.
fn outworks(b: &mut Builder, Court { side, front, .. }: Court) {
    let (plan, height) = (Footprint::rectangle(b.roll(7..=9), 3), b.roll(9..=10));
    b.at(0, 0, front - 1, |b| match b.chance(0.5) {
        true => gate(b, plan, height, GREAT_GATE),
        false => pylons(b, height + 3),
    });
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
        b.at(15, 0, front + 4, guardian);
        brazier(b, 4, front - 8);
    });
    let height = b.roll(9..=12);
    b.both_sides(|b| b.at(17, 0, 14, |b| monument(b, height)));
}
