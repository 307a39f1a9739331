use glam::{IVec2, UVec2};

use crate::{
    planet::{Key, Section, Slot},
    voxel::{Beds, Chunk},
    worldgen::{columns::Area, floor, test_recipe},
};

/// A setting for each end of each key's range, and for each of its words.
fn ends(keys: Vec<Key<'_>>, path: &str) -> Vec<String> {
    let settings = |Key { name, slot, .. }: Key<'_>| {
        let set = |values: Vec<String>| {
            values.iter().map(|value| format!("{path}{name}={value}")).collect()
        };
        match slot {
            Slot::Number(_, range) => set(vec![range.start().to_string(), range.end().to_string()]),
            Slot::Count(_, range) => set(vec![range.start().to_string(), range.end().to_string()]),
            Slot::Flag(value) => set(vec![(!*value).to_string()]),
            Slot::Choice(choice) => set(choice.names().iter().map(ToString::to_string).collect()),
            Slot::Table(table) if name != "look" => ends(table.keys(), &format!("{path}{name}.")),
            Slot::Layers(layers) => layers
                .iter_mut()
                .zip(0..)
                .flat_map(|(layer, index)| {
                    ends(layer.own_keys(), &format!("{path}{name}.{index}."))
                })
                .collect(),
            _ => Vec::new(),
        }
    };
    keys.into_iter().flat_map(settings).collect()
}

#[test]
fn both_ends_of_every_key_give_a_sound_world() {
    for planet in ["verdant", "cinder", "atoll", "rime", "dune"] {
        let settings = ends(test_recipe(planet, 0, 256, &[]).planet.config.keys(), "");
        assert!(settings.len() > 100);
        for (seed, setting) in (0..).zip(&settings) {
            let world = test_recipe(planet, seed, 256, &[setting])
                .generate()
                .unwrap_or_else(|error| panic!("{planet} {setting}: {error}"));
            let area = Area::new(floor(world.sites[0].centre()), UVec2::splat(48));
            let columns = world.columns(area).columns;
            let is_sound = columns.cells.iter().all(|column| {
                column.height.is_finite()
                    && column.flow.is_finite()
                    && column.level.is_none_or(|level| level > column.top)
            });
            assert!(
                is_sound
                    && world.sites.len() >= 3
                    && columns[IVec2::ZERO].top as f32 == world.sites[0].y,
                "{planet} {setting}"
            );
            assert!(
                Chunk::build(&world, area, Beds::Actual)
                    .voxels
                    .iter()
                    .any(|voxel| voxel.is_solid())
            );
        }
    }
}
