//! Lines of sight through the voxels, for a camera that must stay in the open.

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::sand::Edits;
use crate::worldgen::{
    World,
    columns::{Area, Columns},
    floor,
};

/// In m.
const STEP: f32 = 0.5;
/// Nothing reaches this far above the grid, in m.
const OPEN_AIR: f32 = 60.0;

/// How far a ball of `radius` gets from `from` toward `to`, before ground, liquid or leaves stop it.
pub fn clear_distance(world: &World, edits: &Edits, from: Vec3, to: Vec3, radius: f32) -> f32 {
    let length = from.distance(to);
    let way = || {
        (1..=(length / STEP).ceil() as u32).map(|step| from.move_towards(to, step as f32 * STEP))
    };
    if way().step_by(8).all(|at| at.y > world.rough_height(at.xz()) + OPEN_AIR) {
        return length;
    }
    let min = floor(from.min(to).xz() - radius);
    let area = Area::new(min, (floor(from.max(to).xz() + radius) - min + 1).as_uvec2());
    let (Columns { columns, hollows }, canopy) = (edits.columns(world, area), world.canopy(area));
    let is_open = |at: Vec3| {
        let cell = area.column_at(at.xz()).clamp(IVec2::ZERO, area.size.as_ivec2() - 1);
        let (column, y) = (&columns[cell], at.y.floor() as i32);
        if y >= column.surface() {
            return canopy[cell].is_none_or(|tree| y >= tree.high || (y < tree.low && !tree.trunk));
        }
        let down = (column.top - 1 - y) as u32;
        hollows.as_ref().is_some_and(|hollows| hollows[cell].unbounded_shr(down) & 1 == 1)
    };
    let fits = |&at: &Vec3| {
        Vec3::AXES
            .iter()
            .all(|&axis| [-radius, 0.0, radius].iter().all(|&out| is_open(at + axis * out)))
    };
    (way().take_while(fits).count() as f32 * STEP).min(length)
}

#[test]
fn sight_stops_short_of_every_voxel_and_no_sooner_than_it_must() {
    use super::{Beds, Chunk, Voxel};

    for planet in ["verdant", "dune"] {
        let world = crate::worldgen::test_recipe(planet, 1, 900, &[]).generate().unwrap();
        let from = world.sites[2].position() + Vec3::Y * 4.0;
        let chunk = Chunk::build(
            &world,
            Area::new(floor(from.xz()) - 31, glam::UVec2::splat(62)),
            Beds::True,
        );
        let mut lengths = Vec::new();
        for turn in 0..60_u8 {
            let turn = f32::from(turn);
            let ahead = Vec3::new(turn.cos(), 0.03 * turn - 0.4, turn.sin()).normalize();
            let clear = clear_distance(&world, &Edits::default(), from, from + ahead * 28.0, 0.0);
            let is_air = |far: f32| chunk.get(chunk.locate(from + ahead * far)) == Voxel::AIR;
            assert!((1..=(clear / STEP) as u8).all(|step| is_air(f32::from(step) * STEP)));
            assert!(clear > 27.9 || !is_air(clear + STEP), "{planet} {turn}");
            lengths.push(clear);
        }
        assert!(
            lengths.iter().any(|&clear| clear < 20.0) && lengths.iter().any(|&clear| clear > 27.9)
        );
    }
}
