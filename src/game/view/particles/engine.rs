//! What a lander throws out: its plume and puffs, and the dust or spray under it.

use bevy::prelude::*;

use super::{
    Emitter,
    coloring::Coloring,
    effect::{Effect, EmitterFactory, Movement},
    sprites::Sprite,
};
use crate::{
    flight::craft::STANCE,
    game::{
        sim::{GeneratedWorld, Ground},
        view::{
            LanderModel, ViewSystems,
            shading::{ActiveLook, linear},
        },
    },
    planet::{LiquidKind, Rgb},
    worldgen::ramp,
};

const PLUME: Effect = Effect {
    name: "Plume",
    lifetime: 0.28,
    spread: Vec3::new(0.3, 0.35, 0.3),
    scatter: Vec3::splat(2.2),
    colors: &[
        (0.0, [1.2, 1.5, 2.2, 0.7]),
        (0.2, [2.0, 1.1, 0.35, 0.55]),
        (0.55, [1.5, 0.3, 0.04, 0.3]),
        (1.0, [0.7, 0.08, 0.02, 0.0]),
    ],
    sizes: [1.15, 0.8],
    stretch: 2.6,
    movement: Movement::Attached,
    ..Effect::DEFAULT
};

const PUFFS: Effect = Effect {
    name: "Thruster puffs",
    capacity: 128,
    lifetime: 0.3,
    spread: Vec3::new(1.45, 2.0, 1.45),
    scatter: Vec3::splat(1.2),
    drag: 4.0,
    colors: &[(0.0, [1.1, 1.1, 1.1, 0.7]), (1.0, [1.0, 1.0, 1.0, 0.0])],
    coloring: Coloring::Lit,
    sizes: [0.3, 1.3],
    sprite: Sprite::Puff,
    movement: Movement::Turning,
    ..Effect::DEFAULT
};

const DUST: Effect = Effect {
    name: "Dust",
    lifetime: 1.5,
    spread: Vec3::new(1.5, 0.0, 1.5),
    scatter: Vec3::new(24.0, 1.0, 24.0),
    acceleration: Vec3::Y,
    drag: 1.5,
    colors: &[
        (0.0, [1.0, 1.0, 1.0, 0.0]),
        (0.2, [1.0, 1.0, 1.0, 0.3]),
        (1.0, [1.0, 1.0, 1.0, 0.0]),
    ],
    sizes: [1.2, 5.5],
    sprite: Sprite::Puff,
    ..Effect::DEFAULT
};

pub fn plugin(app: &mut App) {
    super::add_shared_parts(app);
    app.add_observer(spawn_emitters)
        .add_systems(Update, (feed_plumes, feed_puffs, raise_dust).in_set(ViewSystems::Stream));
}

/// On a lander's model: its emitters.
#[derive(Component)]
struct LanderEmitters {
    plume: Entity,
    puffs: Entity,
    dust: Entity,
}

fn spawn_emitters(
    added: On<Add, LanderModel>,
    mut commands: Commands,
    mut factory: EmitterFactory,
) {
    let (on_model, nozzle) = (ChildOf(added.entity), Transform::from_xyz(0.0, -2.3, 0.0));
    let emitters = LanderEmitters {
        plume: commands.spawn((factory.emitter(&PLUME), nozzle, on_model.clone())).id(),
        puffs: commands.spawn((factory.emitter(&PUFFS), on_model)).id(),
        dust: commands.spawn(factory.emitter(&DUST)).id(),
    };
    commands.entity(added.entity).insert(emitters);
}

fn feed_plumes(
    models: Query<(&LanderModel, &LanderEmitters)>,
    mut emitters: Query<&mut Emitter>,
    look: Res<ActiveLook>,
) -> Result {
    for (model, own) in &models {
        let mut plume = emitters.get_mut(own.plume)?;
        plume.rate = 520.0 * model.throttle.sqrt();
        plume.velocity = Vec3::NEG_Y * (10.0 + 34.0 * model.throttle) * look.exhaust.plume;
        plume.tint = linear(look.exhaust.tint);
    }
    Ok(())
}

fn feed_puffs(
    models: Query<(&LanderModel, &LanderEmitters)>,
    mut emitters: Query<&mut Emitter>,
    look: Res<ActiveLook>,
) -> Result {
    for (model, own) in &models {
        let mut puffs = emitters.get_mut(own.puffs)?;
        puffs.rate = 160.0 * look.exhaust.puffs * ramp(0.25, 2.0, model.spin_up.length());
        puffs.velocity = model.motion.rotation.inverse() * model.spin_up.normalize_or_zero() * 4.5;
    }
    Ok(())
}

fn raise_dust(
    models: Query<(&LanderModel, &LanderEmitters)>,
    mut emitters: Query<(&mut Emitter, &mut Transform)>,
    ground: Option<Res<Ground>>,
    world: Option<Res<GeneratedWorld>>,
    look: Res<ActiveLook>,
) -> Result {
    for (model, own) in &models {
        let (mut dust, mut transform) = emitters.get_mut(own.dust)?;
        dust.rate = 0.0;
        let (Some(altitude), Some(ground), Some(world)) = (model.altitude, &ground, &world) else {
            continue;
        };
        dust.rate = 420.0 * look.exhaust.dust * model.throttle * ramp(24.0, 3.0, altitude);
        transform.translation = model.motion.position - Vec3::Y * (altitude + STANCE - 0.8);
        let below = ground.surface_at(transform.translation.xz());
        let dusty =
            |color: Rgb| linear(color).lerp(linear(look.ground.sand), 0.5) * look.daylight();
        (dust.tint, dust.velocity) = match below.level.map(|_| world.planet().liquid.kind) {
            Some(LiquidKind::Lava) => (2.0 * linear(look.liquid.shallow), 3.0 * Vec3::Y),
            Some(_) => (look.daylight().min(Vec3::splat(0.9)), 5.0 * Vec3::Y),
            None => (1.3 * dusty(below.tile.color(&look)), Vec3::ZERO),
        };
    }
    Ok(())
}
