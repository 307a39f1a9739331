//! A temple's inner chamber, and how it is furnished.

use glam::IVec2;

use super::{
    idols::idol,
    passages::{PORTAL, doorway},
    stonework::{brazier, column},
};
use crate::{
    planet::BuildingStyle,
    worldgen::{
        columns::Block::*,
        stages::sites::PlotSize,
        structures::{builder::Builder, footprint::Footprint},
    },
};

/// A corbelled vault round an altar, at the end of a passage that starts at z = 0.
pub fn inner_chamber(b: &mut Builder, size: PlotSize) {
    let (plan, passage, walls, corbels) = match size {
        PlotSize::Full => (Footprint::rectangle(b.roll(7..=11), 7), 3, 7, 5),
        PlotSize::Compact => (Footprint::rectangle(5, 3), 2, 4, 1),
    };
    let depth = plan.half.y;
    b.at(0, 0, -passage - depth, |b| {
        b.prism(plan.grown(1), 0..1, Carving);
        b.prism(plan.grown(1), walls - 1..walls, Carving);
        b.prism(plan, -1..0, Paving);
        b.prism(plan, 0..walls, Air);
        for step in 0..corbels {
            let (opening, y) = (plan.grown(-1 - step), walls + step);
            if step % 2 == 1 {
                b.ring(opening.grown(1), y..y + 1, Carving);
            }
            b.prism(opening, y..y + 1, Air);
        }
        match size {
            PlotSize::Full => sanctum(b, plan, walls, walls + corbels),
            PlotSize::Compact => {
                b.fill(-1..1, 0..1, -depth..1 - depth, Marking);
                b.both_sides(|b| brazier(b, 2, -depth));
            }
        }
        b.room(plan, walls, IVec2::new(0, depth), true);
    });
    doorway(b, PORTAL, passage, Carving);
}

/// Furnishes a great inner chamber: an idol behind the altar, and an arcade down each side.
fn sanctum(b: &mut Builder, plan: Footprint, walls: i32, apex: i32) {
    let half = plan.half;
    b.fill(-2..2, -1..0, 0..half.y, Carving);
    let inlay = b.pick(&[Footprint::circle(4), Footprint::circle(5), Footprint::square(3)]);
    b.ring(inlay, -1..0, Marking);
    b.fill(-1..1, 0..1, 0..1, Carving);
    b.fill(-1..1, apex - 2..apex, 0..1, Crystal);
    b.at(0, 0, 2 - half.y, idol);
    b.both_sides(|b| {
        local_touch(b, plan, walls);
        brazier(b, 3, 3 - half.y);
        b.at(half.x, 0, 0, |b| {
            b.turned(3, |b| {
                for x in [-4, 0, 4] {
                    b.clear(x - 1..x + 1, 1..walls - 2, -1..0);
                    b.fill(x - 1..x + 1, 1..walls - 2, -2..-1, Carving);
                }
                b.fill(-half.y..half.y, walls - 1..walls, 0..2, Carving);
                for x in [-3, 2] {
                    column(b, x, 1, walls - 1);
                }
                let (x, height) = (b.pick(&[-4, -1, 0, 3]), b.roll(2..=3));
                b.post(x, 1..height + 1, -1, Crystal);
            });
        });
    });
}

/// What the style adds to one side of the chamber.
fn local_touch(b: &mut Builder, plan: Footprint, walls: i32) {
    let half = plan.half;
    match b.kit.style {
        // Roots have broken through the back wall.
        BuildingStyle::Stilts => {
            for x in (4..half.x).step_by(2) {
                let length = b.roll(2..=walls);
                b.post(x, walls - length..walls, -half.y, Timber);
            }
        }
        // A trough of fire runs along the floor, from a steel flue.
        BuildingStyle::Foundry => {
            b.fill(5..6, -1..0, -half.y..half.y, Lantern);
            b.fill(4..7, 2..walls, -half.y..1 - half.y, Steel);
        }
        // Windows glow in the back wall.
        BuildingStyle::Coral => b.fill(4..6, 2..walls - 2, -half.y - 1..-half.y, Window),
        // Beams with cloths on them span a floor of planks.
        BuildingStyle::Lodge => {
            b.fill(5..half.x, -1..0, -half.y..half.y, Planks);
            for z in [-4, 0, 4] {
                b.fill(0..half.x, walls - 1..walls, z..z + 1, Timber);
                b.post(4, walls - 3..walls - 1, z, Canvas);
            }
        }
        // Plating seals the back wall and the floor.
        BuildingStyle::Domes => {
            b.fill(0..half.x, 0..walls, -half.y - 1..-half.y, Plating);
            b.fill(5..half.x, -1..0, -half.y..half.y, Plating);
            b.post(4, 1..walls - 1, -half.y - 1, Beacon);
        }
    }
}
