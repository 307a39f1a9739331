//! Particles in the colours of the planet's lava. Hanabi bakes an effect's gradient into its shader,
//! so these effects' gradients hold amounts, and the colours are properties.

use bevy::prelude::*;
use bevy_hanabi::{Attribute, EffectProperties, ExprWriter, SetAttributeModifier};

use crate::{game::view::shading::linear, planet::LiquidLook};

/// The properties that the red, green and blue of a molten gradient are amounts of.
const INKS: [&str; 3] = ["bright", "glow", "smoke"];

/// What the red, green and blue of an effect's colours mean.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Coloring {
    /// They are multiplied by the emitter's tint.
    #[default]
    Tinted,
    /// They are multiplied by the tint, and lit by the sun and the sky.
    Lit,
    /// They are amounts of the lava's `bright`, of its `shallow`, and of daylight on white smoke.
    Molten,
}

/// Colours a particle by its age. `colors` starts at age 0.
pub fn molten_modifier(writer: &ExprWriter, colors: &[(f32, [f32; 4])]) -> SetAttributeModifier {
    let age = writer.attr(Attribute::AGE) / writer.attr(Attribute::LIFETIME);
    let amounts_at = |key: usize| Vec4::from(colors[key].1).truncate();
    let amounts = (1..colors.len()).fold(writer.lit(amounts_at(0)), |sum, key| {
        let (start, end) = (colors[key - 1].0, colors[key].0);
        let share = ((age.clone() - writer.lit(start)) / writer.lit(end - start)).saturate();
        sum + writer.lit(amounts_at(key) - amounts_at(key - 1)) * share
    });
    let [bright, glow, smoke] =
        INKS.map(|ink| writer.prop(writer.add_property(ink, Vec4::ZERO.into())));
    // Hanabi's `x()` leaves the brackets off a sum, so each amount is picked by a dot product.
    let [red, green, blue] = Vec3::AXES.map(|axis| amounts.clone().dot(writer.lit(axis)));
    let color = bright * red + glow * green + smoke * blue;
    SetAttributeModifier::new(Attribute::HDR_COLOR, (color + writer.lit(Vec4::W)).expr())
}

/// Tells a molten effect its colours.
pub fn update_inks(lava: &LiquidLook, daylight: Vec3, properties: &mut EffectProperties) {
    for (ink, color) in INKS.into_iter().zip([linear(lava.bright), linear(lava.shallow), daylight])
    {
        properties.set(ink, color.extend(0.0).into());
    }
}
