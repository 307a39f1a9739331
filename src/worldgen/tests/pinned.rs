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
            "verdant 56bbe3b05348242e 2066553adbb257a3",
            "cinder 1bbbd8fb45d282bc 7319f4a4b9d118aa",
            "atoll e75f08aa927919ae 7fcce7290e682a87",
            "rime 317d5458d89887db 3eb8396f8becaa16",
            "dune 4f4644fa87e81d19 8f89f424a5d4cc7f",
        ]
    );
}
