//! What is worshipped in a temple's inner chamber. Each idol is 6 m wide and faces +z, with its back
//! against a wall at z = -2.

use super::stonework::{column, glow, guardian};
use crate::worldgen::{
    columns::Block::*,
    structures::{
        builder::Builder,
        footprint::{Footprint, from_axes},
    },
};

/// Any one of the idols.
pub fn idol(b: &mut Builder) {
    let draw = b.pick(&[guardian, sun_disc, geode, tomb]);
    draw(b);
}

/// A disc in relief with a glowing heart, over two steps.
fn sun_disc(b: &mut Builder) {
    let disc = Footprint::circle(3);
    for at in disc.columns() {
        let block = match disc.inset(at) {
            ..1.0 => Marking,
            ..2.0 => Carving,
            _ => glow(b),
        };
        b.set(at.x, 4 + at.y, -2, block);
    }
    b.fill(-3..3, 0..1, -2..1, Masonry);
    b.fill(-2..2, 1..2, -2..0, Carving);
}

/// Crystals that grow out of a plinth, tallest at the back and in the middle.
fn geode(b: &mut Builder) {
    b.fill(-3..3, 0..1, -2..2, Carving);
    for at in Footprint::rectangle(3, 2).columns() {
        let height = b.roll(1..=4) - at.y - from_axes(at).x as i32;
        let block = if height > 2 { Crystal } else { Masonry };
        b.post(at.x, 1..1 + height.max(0), at.y, block);
    }
}

/// A sarcophagus under a stepped canopy.
fn tomb(b: &mut Builder) {
    b.fill(-3..3, 0..1, -2..3, Masonry);
    b.fill(-2..2, 1..2, -1..1, Carving);
    b.fill(-1..1, 2..3, -1..1, Marking);
    b.both_sides(|b| [-2, 2].into_iter().for_each(|z| column(b, 2, z, 5)));
    b.fill(-3..3, 5..6, -2..3, Masonry);
    b.fill(-2..2, 6..7, -2..2, Carving);
    b.fill(-1..1, 4..5, -2..-1, glow(b));
}
