//! The tall, thin things that give a site its skyline.

use glam::Vec3;

use crate::worldgen::{
    columns::Block::{self, *},
    structures::{builder::Builder, footprint::Footprint},
};

/// An aerial on a splayed foot, with a beacon at its tip.
pub fn mast(b: &mut Builder, height: i32) {
    let pole = b.kit.pole();
    b.each_corner(Footprint::square(2), |b| b.post(-1, 0..4, -1, pole));
    b.prism(Footprint::square(2), 4..5, pole);
    b.prism(Footprint::square(1), 5..height / 2, pole);
    b.post(0, height / 2..height, 0, pole);
    if b.kit.is_industrial() {
        b.prism(Footprint::square(1), height / 2 - 2..height / 2, Canvas);
        b.fill(-2..3, height - 6..height - 5, 0..1, Plating);
        b.fill(0..1, height - 4..height - 3, -1..2, Plating);
    } else {
        b.fill(0..1, height - 8..height - 7, -3..4, pole);
        [-3, 3].into_iter().for_each(|z| b.set(0, height - 9, z, Lantern));
        b.at(0, height - 1, 0, pennant);
    }
    b.set(0, height, 0, Beacon);
}

/// A tapering flag that flies toward +x from the pole at the origin, and hangs below it.
pub fn pennant(b: &mut Builder) {
    for (x, y) in (1..).zip([-3..0, -3..0, -3..-1, -3..-1, -3..-2]) {
        b.post(x, y, 0, Canvas);
    }
}

/// A flag on a plain pole.
pub fn flagpole(b: &mut Builder, height: i32) {
    b.post(0, 0..height, 0, b.kit.pole());
    match b.kit.is_industrial() {
        true => b.set(0, height, 0, Beacon),
        false => b.at(0, height, 0, pennant),
    }
}

/// A radio dish on a pedestal, which looks up and toward +z.
pub fn dish(b: &mut Builder) {
    const SPHERE: f32 = 6.0;
    let (hub, aim) = (Vec3::Y * 5.0, Vec3::new(0.0, 0.75, 0.66));
    b.prism(Footprint::square(2), 0..1, Steel);
    b.prism(Footprint::square(1), 1..5, Steel);
    for at in Footprint::square(6).columns() {
        for y in 2..13 {
            let from_centre =
                Vec3::new(at.x as f32, y as f32, at.y as f32) + 0.5 - hub - aim * SPHERE;
            if (from_centre.length() - SPHERE).abs() < 0.8
                && from_centre.normalize().dot(aim) < -0.7
            {
                b.set(at.x, y, at.y, Plating);
            }
        }
    }
    (0..3).for_each(|step| b.post(0, 5 + step..7 + step, step, Steel));
    b.set(0, 9, 2, Beacon);
}

/// Four braced legs under the corners of `plan`.
pub fn trestle(b: &mut Builder, plan: Footprint, height: i32, block: Block) {
    b.each_corner(plan, |b| b.post(-1, 0..height, -1, block));
    for y in (4..height).rev().step_by(5) {
        b.ring(plan, y..y + 1, block);
        b.each_face(plan, |b, half| b.both_sides(|b| b.set(half - 2, y - 1, -1, block)));
    }
}

/// A crane whose jib reaches `reach` m toward +z, with a crate on its hook.
pub fn crane(b: &mut Builder, height: i32, reach: i32) {
    let (pole, jib) = (b.kit.pole(), if b.kit.is_industrial() { Marking } else { Timber });
    b.post(0, 0..height + 3, 0, pole);
    b.fill(0..1, height..height + 1, -3..reach, jib);
    b.fill(0..1, height + 1..height + 2, -1..reach / 2, jib);
    b.fill(0..1, height - 2..height, -3..-1, Masonry);
    b.post(0, height - 3..height, reach - 1, pole);
    b.fill(0..2, height - 5..height - 3, reach - 2..reach, Canvas);
}
