//! A particle's colour as it ages. Hanabi's own gradients are baked into the shader; this one is made of
//! properties, so that effects can share a shader, and take the colours of the planet's lava.

use bevy::prelude::*;
use bevy_hanabi::{EffectProperties, ExprWriter, WriterExpr};

/// A share of the lifetime, and the linear RGBA then.
pub type ColorKey = (f32, [f32; 4]);

/// The properties of each key that a gradient can have.
const KEYS: [(&str, &str); 7] = [
    ("age_0", "color_0"),
    ("age_1", "color_1"),
    ("age_2", "color_2"),
    ("age_3", "color_3"),
    ("age_4", "color_4"),
    ("age_5", "color_5"),
    ("age_6", "color_6"),
];

/// What the red, green and blue of an effect's colours mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Coloring {
    /// They are multiplied by the emitter's tint.
    Tinted,
    /// They are multiplied by the tint, and lit by the sun and the sky.
    Lit,
    /// They are amounts of the lava's `bright`, of its `shallow`, and of daylight on white smoke.
    Molten,
}

/// The colour at this share of the lifetime.
pub fn gradient(writer: &ExprWriter, age: WriterExpr) -> WriterExpr {
    let property = |name, value| writer.prop(writer.add_property(name, value));
    let [first, rest @ ..] =
        KEYS.map(|(age, color)| (property(age, 0.0.into()), property(color, Vec4::ZERO.into())));
    let blend = |(start, so_far): (WriterExpr, WriterExpr), (end, color): (WriterExpr, _)| {
        let share = (age.clone() - start.clone()) / (end.clone() - start);
        (end, so_far.mix(color, share.saturate()))
    };
    rest.into_iter().fold(first, blend).1
}

/// Tells an effect its gradient. The columns of `inks` are what red, green and blue are amounts of.
pub fn update_gradient(keys: &[ColorKey], inks: Mat3, properties: &mut EffectProperties) {
    debug_assert!(keys.len() <= KEYS.len() && keys.is_sorted_by(|a, b| a.0 < b.0));
    for (index, (age_name, color_name)) in KEYS.into_iter().enumerate() {
        // Spare keys are clear, and lie far beyond the end of life.
        let (age, color) = keys.get(index).copied().unwrap_or((100.0 * index as f32, [0.0; 4]));
        let color = Vec4::from(color);
        properties.set(age_name, age.into());
        properties.set(color_name, (inks * color.xyz()).extend(color.w).into());
    }
}
