//! Sealed domes, with their airlocks and the tubes between them.

use glam::IVec2;

use super::{
    fittings::furnish,
    passages::{DOOR, HEADROOM, doorway},
    roofs::{Roof, Roofing, roof},
};
use crate::worldgen::{
    columns::Block::*,
    structures::{builder::Builder, footprint::Footprint},
};

/// How far an airlock stands out from its dome, in m.
pub const AIRLOCK: i32 = 4;
/// The height of the upright wall under a dome, in m.
const DRUM: i32 = 3;

/// A dome whose airlock opens at the origin.
pub fn habitat(b: &mut Builder, radius: i32) {
    b.at(0, 0, -AIRLOCK - radius, |b| dome(b, radius));
    tube(b, AIRLOCK + 1);
    b.fill(-3..3, 0..4, -1..0, Canvas);
    b.fill(-2..2, 4..5, -1..0, Canvas);
    doorway(b, DOOR, 1, Steel);
    b.fill(-1..1, 4..5, -1..0, Beacon);
    b.fill(-2..2, -1..0, 0..1, Marking);
}

/// A lit room under a dome, with no way in yet.
pub fn dome(b: &mut Builder, radius: i32) {
    let plan = Footprint::circle(radius);
    b.prism(plan, -1..0, Paving);
    b.prism(plan.grown(-1), 0..DRUM, Air);
    b.ring(plan, 0..1, Steel);
    b.ring(plan, 1..DRUM, Plating);
    let trim = b.pick(&[Plating, Canvas, Steel]);
    let top = roof(
        b,
        plan,
        DRUM,
        Roofing { shape: Roof::Dome, eaves: 0, skin: Plating, trim, infill: Plating },
    );
    for at in plan.rim().filter(|at| at.x.max(!at.x).min(at.y.max(!at.y)) > 0) {
        b.set(at.x, DRUM - 1, at.y, Window);
    }
    b.prism(Footprint::circle(2), top - 1..top, Window);
    b.prism(Footprint::circle(2), top..top + 1, Steel);
    if b.chance(0.6) {
        b.post(0, top + 1..top + 4, 0, Steel);
        b.set(0, top + 4, 0, Beacon);
    }
    furnish(b, plan.grown(-1));
    b.room(plan.grown(-1), DRUM, IVec2::new(0, radius - 1), false);
}

/// A ribbed tube from the origin toward -z, which is open at both ends.
pub fn tube(b: &mut Builder, length: i32) {
    b.fill(-2..2, -1..0, -length..0, Paving);
    for step in 1..=length {
        let (z, is_rib) = (-step..1 - step, step % 3 == 0);
        let skin = if is_rib { Steel } else { Plating };
        b.fill(-2..2, 0..HEADROOM + 1, z.clone(), skin);
        b.fill(-1..1, HEADROOM + 1..HEADROOM + 2, z.clone(), skin);
        if !is_rib && step > 1 && step < length {
            b.fill(-2..2, 2..3, z, Window);
        }
    }
    b.clear(-1..1, 0..HEADROOM, -length - 1..1);
}
