//! What time does to stone: falls, rubble and creepers.

use glam::{IVec2, IVec3, Vec3Swizzles};

use crate::worldgen::{
    SIDES,
    columns::{Block::*, Foliage},
    span,
    structures::{builder::Builder, footprint::Footprint, volume::Volume},
};

/// Noise above this grows leaves.
const OVERGROWN: f32 = 0.3;
/// The longest creeper, in m.
const CREEPER: f32 = 7.0;

/// Noise in about -1..1 at a column of the builder's own axes, with features `size` m apart.
pub fn weathering(b: &Builder, x: i32, z: i32, size: f32) -> f32 {
    1.4 * b.stream.perlin(b.voxel(x, 0, z).xz().as_vec2() / size + 0.37)
}

/// Breaks away a ragged bowl whose bottom is `radius` under the origin, and all that is above it.
pub fn collapse(b: &mut Builder, radius: i32) {
    let plan = Footprint::circle(radius);
    for at in plan.columns() {
        let depth = (1.6 * plan.inset(at)).min(radius as f32) as i32 + b.roll(-1..=0);
        let (min, max) = b.in_world(at.x..at.x + 1, -depth..2 * radius, at.y..at.y + 1);
        b.volume.fill(min, max, None);
    }
}

/// Fallen stone round the origin, wherever nothing else is.
pub fn rubble(b: &mut Builder, radius: i32) {
    let plan = Footprint::circle(radius);
    for at in plan.columns() {
        let height = (0.55 * plan.inset(at) + 0.3 * b.roll(-2..=3) as f32) as i32;
        let block = b.pick(&[Masonry, Masonry, Masonry, Carving]);
        if b.volume.get(b.voxel(at.x, 0, at.y)) != Some(Air) {
            (0..height).for_each(|y| b.add(at.x, y, at.y, block));
        }
    }
}

/// A tree that has taken root in the stone, with its roots down the wall toward +x and +z.
pub fn strangler(b: &mut Builder, drop: i32) {
    let height = b.roll(6..=8);
    b.fill(-1..1, 0..height, -1..1, Timber);
    for (x, z) in [(1, 0), (0, 1), (1, -1), (-1, 1)] {
        let length = b.roll(drop / 2..=drop);
        b.post(x, -length..2 - (x + z + 1) % 2, z, Timber);
    }
    for (lobe, foliage) in
        [Foliage::Dark, Foliage::Dark, Foliage::Light, Foliage::Light].into_iter().enumerate()
    {
        let (x, z, y) = (b.roll(-3..=3), b.roll(-3..=3), height - 1 + lobe as i32);
        let plan = Footprint::circle(5 - lobe as i32 / 2);
        for at in plan.columns() {
            let thickness = (1.0 + plan.inset(at)).sqrt() as i32 + b.roll(0..=3) / 3;
            (0..thickness).for_each(|up| b.add(x + at.x, y + up, z + at.y, Leaves(foliage)));
        }
    }
}

/// Lays leaves on patches of bare stone, and hangs creepers from them down the walls.
pub fn overgrow(b: &mut Builder) {
    let (stream, volume) = (b.stream.branch(1), &mut b.volume);
    let tops = volume.columns().filter_map(|at| volume.top(at));
    let is_lush = |at: IVec2| {
        stream.perlin(at.as_vec2() / 12.0 + 0.37) + 0.15 * stream.rolls(at)[0] > OVERGROWN
    };
    let rooted = tops.filter(|&(top, block)| {
        matches!(block, Masonry | Carving) && top.y >= volume.ground() && is_lush(top.xz())
    });
    for top in rooted.map(|(top, _)| top).collect::<Vec<_>>() {
        let is_light = stream.perlin(top.xz().as_vec2() / 4.0 + 0.37) > 0.1;
        let leaves = Leaves(if is_light { Foliage::Light } else { Foliage::Dark });
        if !volume.add(top + IVec3::Y, leaves) {
            continue;
        }
        for side in SIDES {
            let over_edge = top + IVec3::new(side.x, 0, side.y);
            let length = (CREEPER * stream.rolls(over_edge.xz())[1].powi(2)) as i32;
            // A creeper ends above head height, so that it closes no way.
            let has_room = |volume: &Volume, at: IVec3| {
                at.y > volume.ground() + 2
                    && (1..=3).all(|down| !volume.is_solid(at - IVec3::Y * down))
            };
            for at in (0..length).map(|down| over_edge - IVec3::Y * down) {
                if !(has_room(volume, at) && volume.add(at, leaves)) {
                    break;
                }
            }
        }
    }
}

/// Worn paving over a rectangle, with the ground showing through.
pub fn worn_paving(b: &mut Builder, min: IVec2, max: IVec2) {
    for at in span(min, max - 1) {
        if weathering(b, at.x, at.y, 8.0) + 0.1 * (b.roll(-3..=3) as f32) < 0.3 {
            b.add(at.x, -1, at.y, Paving);
        }
    }
}
