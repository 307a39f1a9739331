//! Every effect is the same machine with other numbers: soft sprites that start in a box, scatter,
//! fall or rise, and change colour and size as they age.

use bevy::{camera::visibility::NoFrustumCulling, ecs::system::SystemParam, prelude::*};
use bevy_hanabi::{
    self as hanabi, Attribute, ExprWriter, ScalarType, SetAttributeModifier, VectorType,
};

use super::{
    Emitter,
    coloring::{self, Coloring},
    shelter,
    sprites::{Sprite, Sprites},
};

/// The names of the Hanabi properties that every effect has.
pub const VELOCITY: &str = "velocity";
pub const SPAN: &str = "span";
pub const TINT: &str = "tint";

/// The numbers that make one kind of particle.
pub struct Effect {
    pub name: &'static str,
    pub capacity: u32,
    /// The longest that a particle lives, in s; the shortest is 0.6 of it.
    pub lifetime: f32,
    /// Half the size of the box that particles start in, in m.
    pub spread: Vec3,
    /// Random velocity added along each axis, in m/s.
    pub scatter: Vec3,
    pub acceleration: Vec3,
    pub drag: f32,
    /// Linear RGBA by share of the lifetime.
    pub colors: &'static [(f32, [f32; 4])],
    pub coloring: Coloring,
    /// A particle's width at birth and at death, in m.
    pub sizes: [f32; 2],
    /// Length against width. Above 1, particles lie along their velocity.
    pub stretch: f32,
    pub sprite: Sprite,
    pub movement: Movement,
}

/// How particles move once they are spawned.
#[derive(Clone, Copy, PartialEq)]
pub enum Movement {
    /// Through the world, whatever the emitter does next.
    Free,
    /// Free, but gone on passing under the ground.
    Sheltered,
    /// Moving with the emitter.
    Attached,
    /// Attached, starting from the box's upright edges, and pushed as by thrusters that turn the
    /// emitter about its `velocity`.
    Turning,
}

impl Effect {
    pub const DEFAULT: Self = Self {
        name: "",
        capacity: 512,
        lifetime: 1.0,
        spread: Vec3::ZERO,
        scatter: Vec3::ZERO,
        acceleration: Vec3::ZERO,
        drag: 0.0,
        colors: &[],
        coloring: Coloring::Tinted,
        sizes: [1.0; 2],
        stretch: 1.0,
        sprite: Sprite::Dot,
        movement: Movement::Free,
    };

    fn asset(&self) -> hanabi::EffectAsset {
        let writer = ExprWriter::new();
        let signed = || writer.rand(VectorType::VEC3F) * writer.lit(2.0) - writer.lit(1.0);
        let given = writer.prop(writer.add_property(VELOCITY, Vec3::ZERO.into()));
        let pace = writer.lit(0.7).uniform(writer.lit(1.0));
        let scatter = signed().normalized()
            * writer.rand(ScalarType::Float).sqrt()
            * writer.lit(self.scatter);
        let (place, given) = match self.movement {
            Movement::Turning => (
                signed().sign() * writer.lit(self.spread.with_y(0.0))
                    + writer.lit(Vec3::Y * self.spread.y),
                writer.attr(Attribute::POSITION).cross(given),
            ),
            _ => (signed() * writer.lit(self.spread), given),
        };
        let span = writer.prop(writer.add_property(SPAN, Vec3::ZERO.into()));
        let starts = [
            (Attribute::POSITION, place + span * writer.lit(-0.5).uniform(writer.lit(0.5))),
            (Attribute::VELOCITY, given * pace + scatter),
            (Attribute::HDR_COLOR, writer.prop(writer.add_property(TINT, Vec4::ONE.into()))),
            (Attribute::F32_0, writer.lit(0.0).uniform(writer.lit(std::f32::consts::TAU))),
            (Attribute::AGE, writer.lit(0.0)),
            (
                Attribute::LIFETIME,
                writer.lit(0.6 * self.lifetime).uniform(writer.lit(self.lifetime)),
            ),
        ];
        let starts =
            starts.map(|(attribute, value)| SetAttributeModifier::new(attribute, value.expr()));
        let [acceleration, drag, slot] =
            [writer.lit(self.acceleration), writer.lit(self.drag), writer.lit(0_u32)]
                .map(|value| value.expr());
        let turn =
            (writer.attr(Attribute::F32_0) + writer.attr(Attribute::AGE) * writer.lit(0.4)).expr();
        let sheltering = (self.movement == Movement::Sheltered).then(|| shelter::modifier(&writer));
        let is_molten = self.coloring == Coloring::Molten;
        let cooling = is_molten.then(|| coloring::molten_modifier(&writer, self.colors));
        let mut module = writer.finish();
        module.add_texture_slot("sprite");

        let multiplier =
            |color: [f32; 4]| if is_molten { Vec4::ONE.with_w(color[3]) } else { color.into() };
        let colors = hanabi::Gradient::from_keys(
            self.colors.iter().map(|&(age, color)| (age, multiplier(color))),
        );
        let [young, old] = self.sizes.map(|size| Vec3::new(self.stretch, 1.0, 1.0) * size);
        let facing = if self.stretch > 1.0 {
            hanabi::OrientModifier::new(hanabi::OrientMode::AlongVelocity)
        } else {
            hanabi::OrientModifier::new(hanabi::OrientMode::ParallelCameraDepthPlane)
                .with_rotation(turn)
        };
        let space = if matches!(self.movement, Movement::Attached | Movement::Turning) {
            hanabi::SimulationSpace::Local
        } else {
            hanabi::SimulationSpace::Global
        };
        let asset = hanabi::EffectAsset::new(
            self.capacity,
            hanabi::SpawnerSettings::rate(0.0.into()),
            module,
        );
        let asset = starts.into_iter().fold(asset, hanabi::EffectAsset::init);
        sheltering
            .into_iter()
            .chain(cooling)
            .fold(asset, hanabi::EffectAsset::update)
            .with_name(self.name)
            .with_simulation_space(space)
            .update(hanabi::AccelModifier::new(acceleration))
            .update(hanabi::LinearDragModifier::new(drag))
            .render(hanabi::ColorOverLifetimeModifier {
                blend: hanabi::ColorBlendMode::Modulate,
                ..hanabi::ColorOverLifetimeModifier::new(colors)
            })
            .render(hanabi::SizeOverLifetimeModifier {
                gradient: hanabi::Gradient::linear(young, old),
                screen_space_size: false,
            })
            .render(facing)
            .render(hanabi::ParticleTextureModifier {
                texture_slot: slot,
                sample_mapping: hanabi::ImageSampleMapping::ModulateOpacityFromR,
            })
    }
}

/// Makes emitters from [`Effect`]s.
#[derive(SystemParam)]
pub struct EmitterFactory<'w> {
    assets: ResMut<'w, Assets<hanabi::EffectAsset>>,
    sprites: Res<'w, Sprites>,
}

impl EmitterFactory<'_> {
    pub fn emitter(&mut self, effect: &Effect) -> impl Bundle + use<> {
        (
            Name::new(effect.name),
            Emitter {
                lifetime: effect.lifetime,
                tint: Vec3::ONE,
                coloring: effect.coloring,
                ..default()
            },
            hanabi::ParticleEffect::new(self.assets.add(effect.asset())),
            hanabi::EffectMaterial { images: vec![self.sprites.get(effect.sprite)] },
            hanabi::EffectProperties::default(),
            (Visibility::Hidden, NoFrustumCulling),
        )
    }
}
