//! Every effect is the same machine with other numbers: soft sprites that start in a box, scatter,
//! fall or rise, and change colour and size as they age.
//!
//! Hanabi gives each asset three pipelines and 6 MB of particles. So the numbers are properties, and
//! effects that move and face alike share one asset.

use bevy::{
    camera::visibility::NoFrustumCulling, ecs::system::SystemParam, platform::collections::HashMap,
    prelude::*,
};
use bevy_hanabi::{
    self as hanabi, Attribute, EffectProperties, ExprWriter, ScalarType, SetAttributeModifier,
    VectorType,
};

use super::{
    Emitter,
    coloring::{self, ColorKey, Coloring},
    shelter,
    sprites::{Sprite, Sprites},
};

/// The names of the Hanabi properties that change from frame to frame.
pub const VELOCITY: &str = "velocity";
pub const SPAN: &str = "span";
pub const TINT: &str = "tint";
/// And of those that hold an [`Effect`]'s numbers.
const LIFETIME: &str = "lifetime";
const SPREAD: &str = "spread";
const SCATTER: &str = "scatter";
const ACCELERATION: &str = "acceleration";
const DRAG: &str = "drag";
const SIZES: [&str; 2] = ["young_size", "old_size"];

/// Two of Hanabi's spare attributes.
const BIRTH_TINT: Attribute = Attribute::F32X4_0;
const BIRTH_ANGLE: Attribute = Attribute::F32_0;

/// The particles that an asset has room for in each of its emitters: weather's, and any other.
const WEATHER_CAPACITY: u32 = 6000;
const CAPACITY: u32 = 2048;

/// The numbers that make one kind of particle. Each emitter has one.
#[derive(Component, Clone, Copy)]
pub struct Effect {
    pub name: &'static str,
    /// About the most that are alive at once.
    pub capacity: u32,
    /// The longest that a particle lives, in s; the shortest is 0.6 of it.
    pub lifetime: f32,
    /// Half the size of the box that particles start in, in m.
    pub spread: Vec3,
    /// Random velocity added along each axis, in m/s.
    pub scatter: Vec3,
    pub acceleration: Vec3,
    pub drag: f32,
    pub colors: &'static [ColorKey],
    pub coloring: Coloring,
    /// A particle's width at birth and at death, in m.
    pub sizes: [f32; 2],
    /// Length against width. Above 1, particles lie along their velocity.
    pub stretch: f32,
    pub sprite: Sprite,
    pub movement: Movement,
}

/// How particles move once they are spawned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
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

    fn properties(&self) -> EffectProperties {
        let [young, old] = self.sizes.map(|size| Vec3::new(self.stretch, 1.0, 1.0) * size);
        let mut properties = EffectProperties::default();
        properties.set(LIFETIME, self.lifetime.into());
        properties.set(SPREAD, self.spread.into());
        properties.set(SCATTER, self.scatter.into());
        properties.set(ACCELERATION, self.acceleration.into());
        properties.set(DRAG, self.drag.into());
        properties.set(SIZES[0], young.into());
        properties.set(SIZES[1], old.into());
        properties
    }
}

/// All that an asset depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Machine {
    movement: Movement,
    is_stretched: bool,
}

impl Machine {
    fn asset(self) -> hanabi::EffectAsset {
        let writer = ExprWriter::new();
        let number = |name| writer.prop(writer.add_property(name, 0.0.into()));
        let vector = |name| writer.prop(writer.add_property(name, Vec3::ZERO.into()));
        let between = |low: f32, high: f32| writer.lit(low).uniform(writer.lit(high));
        let signed = || writer.rand(VectorType::VEC3F) * writer.lit(2.0) - writer.lit(1.0);

        let scatter =
            signed().normalized() * writer.rand(ScalarType::Float).sqrt() * vector(SCATTER);
        let (place, velocity) = match self.movement {
            Movement::Turning => (
                signed().sign() * writer.lit(Vec3::ONE.with_y(0.0)) + writer.lit(Vec3::Y),
                writer.attr(Attribute::POSITION).cross(vector(VELOCITY)),
            ),
            _ => (signed(), vector(VELOCITY)),
        };
        let starts = [
            (Attribute::POSITION, place * vector(SPREAD) + vector(SPAN) * between(-0.5, 0.5)),
            (Attribute::VELOCITY, velocity * between(0.7, 1.0) + scatter),
            (BIRTH_TINT, writer.prop(writer.add_property(TINT, Vec4::ONE.into()))),
            (BIRTH_ANGLE, between(0.0, std::f32::consts::TAU)),
            (Attribute::AGE, writer.lit(0.0)),
            (Attribute::LIFETIME, number(LIFETIME) * between(0.6, 1.0)),
        ];
        let age = || writer.attr(Attribute::AGE) / writer.attr(Attribute::LIFETIME);
        let [young, old] = SIZES.map(vector);
        let changes = [
            (Attribute::SIZE3, young.mix(old, age().saturate())),
            (Attribute::HDR_COLOR, writer.attr(BIRTH_TINT) * coloring::gradient(&writer, age())),
        ];
        let set = |(attribute, value): (_, hanabi::WriterExpr)| {
            SetAttributeModifier::new(attribute, value.expr())
        };
        let (starts, changes) = (starts.map(set), changes.map(set));
        let sheltering = (self.movement == Movement::Sheltered).then(|| shelter::modifier(&writer));
        let [acceleration, drag, slot] =
            [vector(ACCELERATION), number(DRAG), writer.lit(0_u32)].map(|value| value.expr());
        let turn =
            (writer.attr(BIRTH_ANGLE) + writer.attr(Attribute::AGE) * writer.lit(0.4)).expr();
        let mut module = writer.finish();
        module.add_texture_slot("sprite");

        let facing = if self.is_stretched {
            hanabi::OrientModifier::new(hanabi::OrientMode::AlongVelocity)
        } else {
            hanabi::OrientModifier::new(hanabi::OrientMode::ParallelCameraDepthPlane)
                .with_rotation(turn)
        };
        let (capacity, space) = match self.movement {
            Movement::Free => (CAPACITY, hanabi::SimulationSpace::Global),
            Movement::Sheltered => (WEATHER_CAPACITY, hanabi::SimulationSpace::Global),
            Movement::Attached | Movement::Turning => (CAPACITY, hanabi::SimulationSpace::Local),
        };
        let asset =
            hanabi::EffectAsset::new(capacity, hanabi::SpawnerSettings::rate(0.0.into()), module);
        let asset = starts.into_iter().fold(asset, hanabi::EffectAsset::init);
        sheltering
            .into_iter()
            .chain(changes)
            .fold(asset, hanabi::EffectAsset::update)
            .with_name("particles")
            .with_simulation_space(space)
            .update(hanabi::AccelModifier::new(acceleration))
            .update(hanabi::LinearDragModifier::new(drag))
            .render(facing)
            .render(hanabi::ParticleTextureModifier {
                texture_slot: slot,
                sample_mapping: hanabi::ImageSampleMapping::ModulateOpacityFromR,
            })
    }
}

/// The assets that have been made so far.
#[derive(Resource, Default)]
pub struct SharedAssets(HashMap<Machine, Handle<hanabi::EffectAsset>>);

/// Makes emitters from [`Effect`]s.
#[derive(SystemParam)]
pub struct EmitterFactory<'w> {
    assets: ResMut<'w, Assets<hanabi::EffectAsset>>,
    shared: ResMut<'w, SharedAssets>,
    sprites: Res<'w, Sprites>,
}

impl EmitterFactory<'_> {
    pub fn emitter(&mut self, effect: &Effect) -> impl Bundle + use<> {
        let machine = Machine { movement: effect.movement, is_stretched: effect.stretch > 1.0 };
        let asset =
            self.shared.0.entry(machine).or_insert_with(|| self.assets.add(machine.asset()));
        (
            (Name::new(effect.name), *effect, Emitter { tint: Vec3::ONE, ..default() }),
            hanabi::ParticleEffect::new(asset.clone()),
            hanabi::EffectMaterial { images: vec![self.sprites.get(effect.sprite)] },
            effect.properties(),
            (Visibility::Hidden, NoFrustumCulling),
        )
    }
}
