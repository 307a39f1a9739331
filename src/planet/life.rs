//! The table under `[look]` for a planet's own life and motion.

use super::schema::{Rgb, section};

section! {
    /// `[look.life]`: what lives or moves near the camera. It is scenery only.
    Life {
        /// Flocks of birds that wheel over the land.
        birds: f32 = 0.0 => Number(0.0..=1.0),
        /// Fireflies over dry ground.
        fireflies: f32 = 0.0 => Number(0.0..=1.0),
        /// Fish that leap from water.
        fish: f32 = 0.0 => Number(0.0..=1.0),
        /// Plumes of steam from the ground, most of all on banks.
        steam: f32 = 0.0 => Number(0.0..=1.0),
        /// Meteors, wherever stars show.
        meteors: f32 = 0.0 => Number(0.0..=1.0),
        /// Colour of the birds.
        bird_color: Rgb = Rgb::hex(0xf4f4f0) => Color,
        /// Colour of the fireflies' light.
        firefly_color: Rgb = Rgb::hex(0xd8ff48) => Color,
        /// Colour of the fish.
        fish_color: Rgb = Rgb::hex(0xb8ccd8) => Color,
    }
}
