//! A small world of each planet, hashed. A change that is not meant to alter worlds must leave
//! these alone; one that is meant to puts in the hashes that the failure prints.

use glam::{UVec2, Vec3Swizzles};
use xxhash_rust::xxh3::Xxh3;

use crate::{
    voxel::{Beds, Chunk},
    worldgen::{columns::Area, floor, test_recipe},
};

/// The grid's hash, then one of every column and of the voxels round each site.
fn hashes(planet: &str) -> String {
    let world = test_recipe(planet, 1, 640, &[]).generate().unwrap();
    let mut hasher = Xxh3::new();
    for column in world.columns(Area::new(world.layout.corner(), world.layout.size)).columns.cells {
        let level = column.level.unwrap_or(i32::MIN);
        hasher.update(bytemuck::cast_slice(&[column.top, level, column.tile as i32]));
        hasher.update(bytemuck::cast_slice(&[column.height, column.flow.x, column.flow.y]));
    }
    for site in world.sites() {
        let area = Area::new(floor(site.position().xz()) - 31, UVec2::splat(62));
        hasher.update(bytemuck::cast_slice(&Chunk::build(&world, area, Beds::Actual).voxels));
    }
    format!("{planet} {:016x} {:016x}", world.hash(), hasher.digest())
}

#[test]
fn a_small_world_of_each_planet_keeps_its_hashes() {
    assert_eq!(
        ["verdant", "cinder", "atoll", "rime", "dune"].map(hashes),
        [
            "verdant ad6358f9f8ce4a44 06657c5de85ebfc2",
            "cinder 74328938e07c135f b656979c7dacd3a8",
            "atoll cf7c6547706e5b45 402ce02883457410",
            "rime b0e3e4822a64527e bf71b4e0e8aaaf32",
            "dune 81f4c09eb64507aa d037ee1357310e7d"
        ]
    );
}
