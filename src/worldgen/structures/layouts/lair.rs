//! A lair: a keep that is dug into the crag, with gantries that run forward from it to two towers,
//! and a gated wall between those. The pad is in the yard that they enclose.

use glam::{IVec2, Vec2};

use crate::{
    planet::BuildingStyle,
    worldgen::{
        SiteKind,
        columns::Block::*,
        stages::sites::PlotSize,
        structures::{
            builder::Builder,
            footprint::Footprint,
            pieces::{
                defences::{
                    DECK, barricade, battlement, gantry, lookout, skirt, storey, tower, truss,
                },
                fittings::{chimney, crates, fuel_tank, lane},
                masts::{crane, dish, flagpole},
                passages::{HEADROOM, Opening, PORTAL, StairKind, doorway, stair},
                roofs::{Roofing, roof},
                ruin::worn_paving,
                stonework::brazier,
            },
        },
    },
};

/// The height of the keep's two storeys, in m.
const KEEP: i32 = 2 * DECK;
/// The height of the fence under the gantries, in m.
const FENCE: i32 = 2;

/// A lair's measurements, in m.
#[derive(Clone, Copy)]
struct Plan {
    size: PlotSize,
    /// The centre of a front tower, as x and z.
    tower_at: IVec2,
    tower: Footprint,
    /// The z of the keep's face.
    face: i32,
    keep: Footprint,
    vault: Footprint,
}

pub fn lay_out(b: &mut Builder, size: PlotSize) {
    let plan = match size {
        PlotSize::Full => Plan {
            size,
            tower_at: IVec2::new(b.roll(23..=26), b.roll(21..=24)),
            tower: Footprint::square(4),
            face: -21,
            keep: Footprint::rectangle(b.roll(12..=15), 8),
            vault: Footprint::square(6),
        },
        PlotSize::Compact => Plan {
            size,
            tower_at: IVec2::new(17, 18),
            tower: Footprint::square(3),
            face: -18,
            keep: Footprint::rectangle(8, 5),
            vault: Footprint::square(3),
        },
    };
    let Plan { tower_at, face, .. } = plan;
    b.at(0, 0, face + 2, |b| b.turned(2, |b| gantry(b, -tower_at.x - 2..tower_at.x + 2)));
    b.at(0, 0, face - plan.keep.half.y, |b| keep(b, plan));
    b.at(0, 0, tower_at.y, |b| front_wall(b, tower_at.x - plan.tower.half.x));
    b.both_sides(|b| flank(b, plan));
    if size == PlotSize::Full && b.chance(0.5) {
        b.at(0, 0, tower_at.y - 1, |b| hoist(b, tower_at.x - plan.tower.half.x - 2));
    }
    yard(b, plan);
}

/// The gantry down one side, with its fence, stair and tower.
fn flank(b: &mut Builder, Plan { tower_at, tower: shaft, face, size, .. }: Plan) {
    let kit = b.kit;
    b.at(tower_at.x, 0, 0, |b| {
        b.turned(1, |b| {
            let along = shaft.half.y - tower_at.y..-face;
            b.fill(along.start..along.end + 2, 0..FENCE, 3..4, kit.rampart);
            b.at(0, FENCE, 3, |b| battlement(b, along.start..along.end + 2, kit.rampart));
            gantry(b, along);
            b.clear(-2..2, 0..HEADROOM + 2, 3..5);
        });
    });
    let height = KEEP + b.roll(-1..=if size == PlotSize::Full { 5 } else { 0 });
    b.at(tower_at.x, 0, tower_at.y, |b| tower(b, shaft, height));
    let z = face + 5 + if size == PlotSize::Full { b.pick(&[0, 4]) } else { 0 };
    b.at(tower_at.x - 2 - DECK, 0, z, |b| {
        b.turned(3, |b| stair(b, 0..2, DECK, StairKind::Open(kit.deck)))
    });
}

/// A thick wall to `half_length` each side of the gate, with a walk along its top.
fn front_wall(b: &mut Builder, half_length: i32) {
    let (kit, along) = (b.kit, -half_length..half_length);
    b.fill(along.clone(), -1..DECK, -1..2, kit.rampart);
    b.fill(along.clone(), DECK - 1..DECK, -2..2, kit.deck);
    b.fill(along.clone(), DECK - 1..DECK, 2..3, kit.frame);
    b.at(0, DECK, 2, |b| battlement(b, along, kit.rampart));
    b.both_sides(|b| {
        for x in (8..half_length - 1).step_by(4) {
            b.post(x, 0..DECK - 1, 2, kit.frame);
            b.post(x, 0..2, 3, kit.frame);
        }
        b.at(4, 0, 3, |b| {
            storey(b, Footprint::square(1), 0..DECK + 4, kit.frame);
            b.set(0, 3, 1, Lantern);
            b.fill(-1..1, 5..DECK + 3, 1..2, Canvas);
        });
        b.fill(3..5, 0..DECK + 4, -3..-2, kit.frame);
    });
    let roofing = Roofing {
        shape: kit.span,
        eaves: 1,
        skin: kit.roofing,
        trim: kit.pole(),
        infill: kit.frame,
    };
    b.ring(Footprint::rectangle(5, 3), DECK + 4..DECK + 5, kit.frame);
    b.turned(1, |b| _ = roof(b, Footprint::rectangle(3, 5), DECK + 5, roofing));
    b.at(0, 0, 2, |b| doorway(b, Opening { half_width: 3, height: 5 }, 3, kit.frame));
    b.fill(-4..4, DECK - 1..DECK, -2..2, kit.deck);
}

/// A portal crane over the front wall, whose legs stand `reach` m to each side.
fn hoist(b: &mut Builder, reach: i32) {
    const HEIGHT: i32 = 19;
    let pole = b.kit.pole();
    b.both_sides(|b| {
        b.post(reach - 3, 0..HEIGHT, -2, pole);
        b.post(reach - 3, DECK..HEIGHT, 3, pole);
        for y in [HEIGHT - 6, HEIGHT - 1] {
            b.fill(reach - 3..reach - 2, y..y + 1, -2..4, pole);
        }
    });
    b.at(0, HEIGHT, 1, |b| {
        truss(b, 1 - reach..reach - 1);
        let x = b.roll(8..=reach - 7);
        b.post(x, -3..0, 0, Steel);
        b.fill(x - 1..x + 2, -5..-3, -1..2, Canvas);
        b.fill(-1..1, -1..0, -1..1, Lantern);
    });
}

/// Two halls, one over the other, and the vault behind them. The origin is the keep's centre.
fn keep(b: &mut Builder, Plan { keep: plan, vault: vault_plan, size, .. }: Plan) {
    let (kit, half) = (b.kit, plan.half);
    storey(b, plan, -1..DECK, Masonry);
    storey(b, plan, DECK..KEEP, kit.wall);
    b.prism(plan.grown(1), KEEP - 1..KEEP, kit.frame);
    b.prism(plan, KEEP - 1..KEEP, kit.deck);
    b.each_face(plan.grown(1), |b, half| {
        b.at(0, KEEP, -1, |b| battlement(b, -half..half, kit.rampart))
    });
    b.at(0, KEEP, 0, |b| skyline(b, plan, size));
    // An awning over the balcony.
    for step in 1..=3 {
        let (y, z) = (KEEP - step, half.y + step);
        b.fill(-half.x - 1..half.x + 1, y..y + 1, z..z + 2, kit.roofing);
    }
    b.both_sides(|b| {
        for x in [3, half.x] {
            b.post(x, DECK..KEEP - 3, half.y + 4, kit.pole());
        }
    });
    let inside = plan.grown(-1);
    for y in [0, DECK] {
        b.at(0, y, 0, |b| {
            b.prism(inside, -1..0, if y == 0 { Paving } else { kit.deck });
            b.prism(inside, 0..DECK - 1, Air);
            b.both_sides(|b| {
                for x in (4..half.x - 2).step_by(4) {
                    b.post(x, 0..DECK - 1, half.y - 1, kit.frame);
                    b.fill(x + 1..x + 3, 2..4, half.y - 1..half.y, Window);
                    b.fill(x..x + 1, DECK - 2..DECK - 1, 1 - half.y..half.y - 1, kit.frame);
                }
                b.post(4, 0..DECK - 1, 0, kit.frame);
                b.set(4, 3, -1, Lantern);
                b.at(half.x - 3, 0, 3 - half.y, crates);
            });
            b.at(0, 0, half.y, |b| doorway(b, PORTAL, 1, kit.frame));
            b.room(inside, DECK - 2, IVec2::new(0, half.y - 1), false);
        });
    }
    b.at(0, 0, -half.y - 2 - vault_plan.half.y, |b| vault(b, vault_plan));
    b.at(0, 0, 1 - half.y, |b| {
        b.fill(-3..3, -1..0, -3..0, Paving);
        doorway(b, PORTAL, 3, kit.frame);
    });
}

/// The towers and stacks on the keep's roof, which is at y = 0.
fn skyline(b: &mut Builder, keep: Footprint, size: PlotSize) {
    let (kit, half) = (b.kit, keep.half);
    let (shaft, storeys) = match size {
        PlotSize::Full => (5, b.roll(2..=3)),
        PlotSize::Compact => (3, 1),
    };
    let is_round = matches!(kit.style, BuildingStyle::Coral | BuildingStyle::Domes);
    let shaft = Footprint { is_round, ..Footprint::square(shaft) };
    let x = b.roll(0..=half.x - shaft.half.x - 1);
    b.at(x, 0, half.y - shaft.half.y - 3, |b| {
        for y in (0..storeys).map(|storey| storey * DECK) {
            storey(b, shaft, y..y + DECK, if y == 0 { kit.rampart } else { kit.wall });
            b.each_face(shaft, |b, _| b.fill(-1..1, y + 2..y + 4, -1..0, Window));
            if y > 0 && kit.frame == Timber {
                skirt(b, shaft, y - 1);
            }
        }
        b.at(0, storeys * DECK, 0, |b| lookout(b, shaft));
    });
    b.at(3 - half.x, 0, half.y - 3, |b| match (kit.style, size) {
        (_, PlotSize::Compact) => flagpole(b, 7),
        (BuildingStyle::Domes, _) => b.at(0, 0, -1, dish),
        (BuildingStyle::Foundry, _) => (0..3).for_each(|stack| {
            let height = b.roll(14..=22);
            b.at(3 * stack - 1, 0, -stack, |b| chimney(b, height, Steel));
        }),
        _ => crane(b, 9, 9),
    });
}

/// A strongroom, with bare rock overhead and a hoard of crystals.
fn vault(b: &mut Builder, plan: Footprint) {
    let (height, frame) = (plan.half.x + 1, b.kit.frame);
    b.prism(plan.grown(1), -1..height + 2, Rock);
    b.prism(plan.grown(1), 0..2, Masonry);
    b.prism(plan, -1..0, Paving);
    b.prism(plan, 0..height, Air);
    b.prism(plan.grown(-2), height..height + 1, Air);
    b.each_corner(plan, |b| {
        b.post(-1, 0..height, -1, frame);
        b.set(-2, 3, -1, Lantern);
    });
    let back = -plan.half.y;
    for x in 1 - plan.half.x..plan.half.x - 1 {
        let (rise, block) = (b.roll(0..=plan.half.x / 2), b.pick(&[Crystal, Marking, Rock]));
        b.post(x, 0..rise, back, block);
    }
    if plan.half.x > 3 {
        b.prism(Footprint::circle(2), 0..1, Carving);
        b.both_sides(|b| b.at(plan.half.x - 1, 0, 1, crates));
    }
    b.room(plan, height, IVec2::new(0, plan.half.y), true);
}

/// Cover and stores round the pad, and the ways across to the gates.
fn yard(b: &mut Builder, Plan { tower_at, face, size, .. }: Plan) {
    let radius = SiteKind::Lair.pad_radius() + 0.8;
    b.each_corner(Footprint::square(0), |b| {
        let at = Vec2::splat(radius * std::f32::consts::FRAC_1_SQRT_2).as_ivec2();
        b.set(at.x, -1, at.y, Beacon);
    });
    let mut has_tank = false;
    b.both_sides(|b| {
        b.turned(1, |b| lane(b, 2, tower_at.x + 9));
        brazier(b, 3, face + 5);
        if size == PlotSize::Compact {
            b.at(9, 0, 12, barricade);
            return;
        }
        for (x, z) in [(7, 15), (16, 5), (16, -5), (9, -12)] {
            let (x, z) = (x + b.roll(0..=1), z + b.roll(0..=1));
            let (piece, quarters) =
                (b.pick(&[barricade as fn(&mut Builder), barricade, crates]), i32::from(x > 12));
            b.at(x, 0, z, |b| b.turned(quarters, piece));
        }
        if !std::mem::replace(&mut has_tank, true) {
            b.at(15, 0, 13, |b| b.turned(2, fuel_tank));
        } else {
            b.at(16, 0, 15, crates);
        }
    });
    b.at(0, 0, face, |b| lane(b, 2, tower_at.y + 9 - face));
    worn_paving(b, IVec2::new(-tower_at.x - 3, face), IVec2::new(tower_at.x + 3, tower_at.y));
}
