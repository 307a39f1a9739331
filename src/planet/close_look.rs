//! The tables under `[look]` for what is seen only from close by: buildings and props.

use super::schema::{Rgb, section};

section! {
    /// `[look.buildings]`: the colours of what is built at the sites.
    BuildingColors {
        /// Masonry.
        stone: Rgb = Rgb::hex(0xc8b490) => Color,
        /// The ornamented courses in masonry.
        carving: Rgb = Rgb::hex(0x9c8460) => Color,
        /// Pads, courts and stairs.
        paving: Rgb = Rgb::hex(0x74767c) => Color,
        /// Paths.
        gravel: Rgb = Rgb::hex(0xa08c68) => Color,
        /// Decks, and the walls of huts.
        planks: Rgb = Rgb::hex(0x9c7448) => Color,
        /// Thatched roofs.
        thatch: Rgb = Rgb::hex(0xc0a058) => Color,
        /// Tents, awnings and painted trim.
        canvas: Rgb = Rgb::hex(0xd84c30) => Color,
        /// The panels of domes and tanks.
        plating: Rgb = Rgb::hex(0xd0d4d8) => Color,
        /// Girders, gantries and masts.
        steel: Rgb = Rgb::hex(0x4c525c) => Color,
        /// Lanterns and lit windows.
        lamps: Rgb = Rgb::hex(0xffb45c) => Color,
    }
}

section! {
    /// `[look.props]`: how thickly each kind of prop lies on the ground that suits it.
    Props {
        /// Tufts, on grass.
        grass: f32 = 0.8 => Number(0.0..=1.0),
        /// Flowers, in drifts on grass.
        flowers: f32 = 0.4 => Number(0.0..=1.0),
        /// Ferns, on lush grass and most of all in woods.
        ferns: f32 = 0.4 => Number(0.0..=1.0),
        /// Reeds, on the banks of fresh water.
        reeds: f32 = 0.5 => Number(0.0..=1.0),
        /// Pebbles, on any bare ground and on beds.
        pebbles: f32 = 0.4 => Number(0.0..=1.0),
        /// Fallen logs, in woods.
        logs: f32 = 0.4 => Number(0.0..=1.0),
        /// Shells, on sand by the shore.
        shells: f32 = 0.0 => Number(0.0..=1.0),
        /// Shards of ice, on snow.
        ice: f32 = 0.3 => Number(0.0..=1.0),
        /// Glowing vents, on rock and ash.
        vents: f32 = 0.0 => Number(0.0..=1.0),
        /// Small crystals, on rock and in caves.
        crystals: f32 = 0.0 => Number(0.0..=1.0),
        /// Colour of most flowers.
        flower_color: Rgb = Rgb::hex(0xf4e8c8) => Color,
        /// Colour of the other flowers, and of shells.
        accent_color: Rgb = Rgb::hex(0xe0486c) => Color,
        /// Colour of crystals, small and large.
        crystal_color: Rgb = Rgb::hex(0x48d8ff) => Color,
    }
}
