//! A camp: dwellings and stores in lots round the pad, with a hall at the back.

use glam::{IVec2, Vec2};

use crate::{
    planet::BuildingStyle,
    worldgen::{
        SiteKind,
        columns::Block::*,
        stages::sites::{Extent, PlotSize},
        structures::{
            builder::Builder,
            footprint::Footprint,
            pieces::{
                defences::lookout,
                domes::{AIRLOCK, dome, habitat, tube},
                dwellings::dwelling,
                fittings::{crates, depot, field, fuel_tank, hearth, hedge, lamp_post, lane},
                masts::{dish, flagpole, mast, trestle},
            },
        },
    },
};

/// How far from the pad's centre the lots begin, in m.
const FRONTAGE: i32 = 22;
/// Lights round the pad.
const PAD_LIGHTS: i32 = 12;

/// What may stand in a lot.
#[derive(Clone, Copy)]
enum Lot {
    Dwelling,
    Depot,
    Field,
    Hearth,
    FuelTank,
    Mast,
    Watchtower,
}

pub fn lay_out(b: &mut Builder, size: PlotSize) {
    let edge = Extent::of(SiteKind::Camp, size).front;
    match size {
        PlotSize::Full => village(b),
        PlotSize::Compact => outpost(b),
    }
    for quarters in [0, 1, 3] {
        b.turned(quarters, |b| {
            lane(b, 2, edge);
            b.at(2, 0, FRONTAGE + 2, |b| b.turned(3, lamp_post));
        });
    }
    b.at(0, 0, edge - 2, gateway);
    apron(b);
}

fn village(b: &mut Builder) {
    let spare = b.pick(&[Lot::Dwelling, Lot::Field, Lot::Hearth]);
    let mut sides = [Lot::Dwelling, Lot::Dwelling, Lot::Dwelling, Lot::Dwelling, Lot::Depot, spare];
    b.shuffle(&mut sides);
    for (index, lot) in (0..).zip(sides) {
        let (aside, setback) = (12 + b.roll(0..=1), b.roll(0..=1));
        b.turned(index / 2 - 1, |b| {
            b.mirrored(index % 2 == 1, |b| {
                b.at(aside, 0, FRONTAGE + setback, |b| b.turned(2, |b| occupy(b, lot, 5)))
            });
        });
    }
    let mut corners = [
        Lot::FuelTank,
        Lot::Mast,
        Lot::Watchtower,
        b.pick(&[Lot::Field, Lot::Hearth, Lot::FuelTank]),
    ];
    b.shuffle(&mut corners);
    for (quarters, lot) in (0..).zip(corners) {
        b.turned(quarters, |b| b.at(31, 0, 24, |b| b.turned(2, |b| occupy(b, lot, 5))));
    }
    b.at(0, 0, -FRONTAGE, hall);
    b.each_face(Footprint::square(43), |b, _| {
        b.both_sides(|b| {
            if b.chance(0.7) {
                let length = b.roll(8..=18);
                b.at(5, 0, -1, |b| hedge(b, length));
            }
        })
    });
}

/// A camp with room only in the corners of its yard.
fn outpost(b: &mut Builder) {
    let mut corners = [Lot::Dwelling, Lot::Dwelling, Lot::FuelTank, Lot::Mast];
    b.shuffle(&mut corners);
    for (quarters, lot) in (0..).zip(corners) {
        b.turned(quarters, |b| b.at(23, 0, 13, |b| b.turned(2, |b| occupy(b, lot, 4))));
    }
}

/// Fills a lot that lies behind the origin. A dwelling's half side is at most `largest`, and a
/// mast is in proportion.
fn occupy(b: &mut Builder, lot: Lot, largest: i32) {
    let centred = |b: &mut Builder, piece: fn(&mut Builder)| b.at(0, 0, -7, piece);
    match lot {
        Lot::Dwelling => {
            let half = IVec2::new(b.roll(4..=largest), b.roll(largest - 1..=largest).max(4));
            dwelling(b, half);
            lane(b, 1, 8);
            if b.chance(0.6) {
                b.at(6, 0, 0, crates);
            }
        }
        Lot::Depot => centred(b, depot),
        Lot::Field => centred(b, field),
        Lot::Hearth => centred(b, hearth),
        Lot::FuelTank => centred(b, fuel_tank),
        Lot::Mast => {
            let height = 4 * largest + b.roll(1..=largest);
            b.at(0, 0, -7, |b| mast(b, height));
        }
        Lot::Watchtower if b.kit.style == BuildingStyle::Domes => centred(b, dish),
        Lot::Watchtower => centred(b, |b| {
            let (plan, height) = (Footprint::square(3), b.roll(10..=13));
            trestle(b, plan, height, b.kit.pole());
            b.at(0, height, 0, |b| lookout(b, plan.grown(-1)));
        }),
    }
}

/// The largest building. Domes join theirs to a smaller one on each side.
fn hall(b: &mut Builder) {
    lane(b, 2, 4);
    if b.kit.style != BuildingStyle::Domes {
        let half = IVec2::new(b.roll(7..=8), 6);
        // A lodge's gable is tall, and must stand clear of the way down to the pad.
        let setback = if b.kit.style == BuildingStyle::Lodge { 2 } else { 0 };
        b.at(0, 0, -setback, |b| {
            dwelling(b, half);
            lane(b, 2, setback);
        });
        b.both_sides(|b| {
            let lot = b.pick(&[Lot::Depot, Lot::Field, Lot::Hearth]);
            b.at(18, 0, -2, |b| occupy(b, lot, 4));
            b.at(10, 0, 0, |b| flagpole(b, 10));
        });
        return;
    }
    let (radius, small, gap) = (8, 5, 4);
    habitat(b, radius);
    b.at(0, 0, -AIRLOCK - radius, |b| {
        b.both_sides(|b| {
            b.at(radius + gap + small, 0, 0, |b| b.turned(3, |b| dome(b, small)));
            b.at(radius + gap + 1, 0, 0, |b| b.turned(1, |b| tube(b, gap + 2)));
        });
    });
}

/// Two posts and a beam, with lanterns.
fn gateway(b: &mut Builder) {
    let pole = b.kit.pole();
    b.fill(-5..5, 6..7, 0..1, pole);
    b.fill(-2..2, 5..6, 0..1, Canvas);
    b.both_sides(|b| {
        b.post(3, 0..8, 0, pole);
        b.set(4, 5, 0, Lantern);
    });
}

/// A walk round the pad, with lights set in it.
fn apron(b: &mut Builder) {
    let radius = SiteKind::Camp.pad_radius();
    let (plan, lane) = (Footprint::circle(radius as i32 + 2), b.kit.lane);
    plan.columns().for_each(|at| b.add(at.x, -1, at.y, lane));
    for light in 0..PAD_LIGHTS {
        let angle = (light as f32 + 0.5) / PAD_LIGHTS as f32 * std::f32::consts::TAU;
        let at = (Vec2::from_angle(angle) * (radius + 0.8)).floor().as_ivec2();
        b.set(at.x, -1, at.y, Beacon);
    }
}
