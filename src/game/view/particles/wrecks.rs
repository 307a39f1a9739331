//! What comes off a lander that is hurt: sparks, torn leaves, leaking fuel, smoke and a fireball.

use bevy::prelude::*;

use super::{
    Emitter,
    coloring::Coloring,
    effect::{Effect, EmitterFactory},
    sprites::Sprite,
};
use crate::{
    game::{
        sim::Wreck,
        view::{
            LanderModel, ViewSystems,
            shading::{ActiveLook, linear},
        },
    },
    voxel::VoxelMaterial,
    worldgen::ramp,
};

/// A burst is spread over this long, in s.
const BURST_SECONDS: f32 = 0.3;
/// Hanabi compiles an effect only once it is shown, and drops what it is asked for until then. So
/// these are shown, with no particles, until this many seconds into a flight.
const WARM_UP_SECONDS: f32 = 0.5;

const FIREBALL: Effect = Effect {
    name: "Fireball",
    lifetime: 3.0,
    spread: Vec3::splat(1.2),
    scatter: Vec3::new(27.0, 20.0, 27.0),
    acceleration: Vec3::new(0.0, 14.0, 0.0),
    drag: 3.0,
    colors: &[
        (0.0, [5.0, 3.6, 1.5, 0.9]),
        (0.1, [3.0, 1.2, 0.15, 0.85]),
        (0.3, [1.5, 0.22, 0.02, 0.8]),
        (0.52, [0.07, 0.03, 0.025, 0.7]),
        (1.0, [0.04, 0.04, 0.04, 0.0]),
    ],
    sizes: [3.6, 11.0],
    sprite: Sprite::Puff,
    ..Effect::DEFAULT
};

const FLAMES: Effect = Effect {
    name: "Wreck's flames",
    capacity: 128,
    lifetime: 0.8,
    spread: Vec3::new(1.3, 0.3, 1.3),
    scatter: Vec3::splat(0.8),
    acceleration: Vec3::new(0.0, 7.0, 0.0),
    colors: &[
        (0.0, [3.0, 1.7, 0.4, 0.0]),
        (0.15, [2.6, 1.0, 0.12, 0.75]),
        (0.6, [1.3, 0.18, 0.02, 0.5]),
        (1.0, [0.3, 0.03, 0.01, 0.0]),
    ],
    sizes: [2.0, 0.7],
    sprite: Sprite::Puff,
    ..Effect::DEFAULT
};

const SMOKE: Effect = Effect {
    name: "Smoke",
    capacity: 256,
    lifetime: 5.0,
    spread: Vec3::splat(0.7),
    scatter: Vec3::splat(1.3),
    acceleration: Vec3::new(0.0, 1.6, 0.0),
    drag: 0.4,
    colors: &[
        (0.0, [1.0, 1.0, 1.0, 0.0]),
        (0.08, [1.0, 1.0, 1.0, 0.5]),
        (1.0, [1.0, 1.0, 1.0, 0.0]),
    ],
    coloring: Coloring::Lit,
    sizes: [1.3, 7.5],
    sprite: Sprite::Puff,
    ..Effect::DEFAULT
};

const SPARKS: Effect = Effect {
    name: "Sparks",
    lifetime: 1.3,
    spread: Vec3::new(2.2, 1.2, 2.2),
    scatter: Vec3::splat(22.0),
    acceleration: Vec3::new(0.0, -8.0, 0.0),
    drag: 0.9,
    colors: &[
        (0.0, [5.0, 3.2, 1.0, 1.0]),
        (0.6, [2.5, 0.6, 0.06, 1.0]),
        (1.0, [1.0, 0.1, 0.0, 0.0]),
    ],
    sizes: [0.22, 0.1],
    stretch: 6.0,
    ..Effect::DEFAULT
};

const LEAK: Effect = Effect {
    name: "Leaking fuel",
    capacity: 128,
    lifetime: 1.1,
    scatter: Vec3::splat(0.7),
    drag: 1.6,
    colors: &[(0.0, [1.1, 1.1, 1.1, 0.6]), (1.0, [1.0, 1.0, 1.0, 0.0])],
    coloring: Coloring::Lit,
    sizes: [0.25, 2.0],
    sprite: Sprite::Puff,
    ..Effect::DEFAULT
};

/// Torn leaves, or the drops of a splash.
const SHREDS: Effect = Effect {
    name: "Shreds",
    lifetime: 2.0,
    spread: Vec3::new(3.0, 1.5, 3.0),
    scatter: Vec3::splat(9.0),
    acceleration: Vec3::new(0.0, -6.0, 0.0),
    drag: 1.2,
    colors: &[(0.0, [1.0; 4]), (0.7, [1.0; 4]), (1.0, [1.0, 1.0, 1.0, 0.0])],
    coloring: Coloring::Lit,
    sizes: [0.6, 0.45],
    ..Effect::DEFAULT
};

pub fn plugin(app: &mut App) {
    super::add_shared_parts(app);
    app.add_observer(spawn_emitters).add_systems(Update, feed_emitters.in_set(ViewSystems::Stream));
}

/// Which of its parent lander's emitters this is.
#[derive(Component, Clone, Copy)]
enum Harm {
    Fireball,
    Flames,
    Smoke,
    Sparks,
    Leak,
    Shreds,
}

fn spawn_emitters(
    added: On<Add, LanderModel>,
    mut commands: Commands,
    mut factory: EmitterFactory,
) {
    for (harm, effect, place) in [
        (Harm::Fireball, &FIREBALL, Vec3::ZERO),
        (Harm::Flames, &FLAMES, Vec3::ZERO),
        (Harm::Smoke, &SMOKE, Vec3::Y),
        (Harm::Sparks, &SPARKS, Vec3::NEG_Y),
        (Harm::Leak, &LEAK, Vec3::new(2.2, 1.3, 0.0)),
        (Harm::Shreds, &SHREDS, Vec3::ZERO),
    ] {
        let place = Transform::from_translation(place);
        commands.spawn((harm, factory.emitter(effect), place, ChildOf(added.entity)));
    }
}

fn feed_emitters(
    mut emitters: Query<(&Harm, &mut Emitter, &ChildOf)>,
    models: Query<&LanderModel>,
    look: Res<ActiveLook>,
) -> Result {
    for (harm, mut emitter, parent) in &mut emitters {
        let model = models.get(parent.parent())?;
        let (velocity, is_flooded) = (model.motion.velocity, model.wreck == Some(Wreck::Flooded));
        if model.altitude.is_none() {
            emitter.busy_for = WARM_UP_SECONDS;
        }
        let burning = f32::from(model.is_blown_up());
        let burst =
            f32::from(model.wreck.is_some() && model.wrecked_for < BURST_SECONDS) / BURST_SECONDS;
        let blast = burning * burst * look.exhaust.explosion;
        let smouldering =
            ramp(0.35, 1.0, model.damage.dents).max(ramp(0.3, 0.9, model.damage.heat));
        let soot = Vec3::splat(0.09);
        (emitter.rate, emitter.velocity, emitter.tint) = match harm {
            Harm::Fireball => (150.0 * blast, 5.0 * Vec3::Y, Vec3::ONE),
            Harm::Flames => (60.0 * burning, Vec3::Y, Vec3::ONE),
            Harm::Smoke if is_flooded => {
                (25.0 * ramp(5.0, 0.0, model.wrecked_for), Vec3::Y, Vec3::ONE)
            }
            Harm::Smoke => (26.0 * burning.max(smouldering), 3.0 * Vec3::Y, soot),
            Harm::Sparks => {
                (220.0 * blast + 400.0 * model.jolt * (1.0 - burning), 6.0 * Vec3::Y, Vec3::ONE)
            }
            Harm::Leak => {
                let is_leaking = model.damage.is_holed && model.throttle > 0.0;
                (
                    70.0 * f32::from(is_leaking),
                    velocity + model.motion.rotation * Vec3::X * 7.0,
                    Vec3::ONE,
                )
            }
            Harm::Shreds if is_flooded => (300.0 * burst, 11.0 * Vec3::Y, Vec3::ONE),
            Harm::Shreds => {
                let rate = 40.0 * model.in_leaves * velocity.length().min(25.0);
                (rate, 0.5 * velocity, 1.5 * linear(VoxelMaterial::LightLeaves.color(&look)))
            }
        };
    }
    Ok(())
}
