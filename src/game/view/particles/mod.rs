//! Particles, by Hanabi. A few emitters live for the whole game; they are moved and turned up or
//! down, never despawned.

mod coloring;
mod effect;
#[cfg(feature = "game")]
pub mod engine;
mod falls;
mod fire_jets;
#[cfg(feature = "game")]
pub mod life;
#[cfg(feature = "game")]
pub mod on_foot;
mod shelter;
#[cfg(feature = "game")]
pub mod slides;
mod sprites;
mod weather;
#[cfg(feature = "game")]
pub mod wrecks;

use bevy::prelude::*;
use bevy_hanabi::{EffectProperties, EffectSimulation, EffectSpawner, EffectSystems, HanabiPlugin};

pub use fire_jets::{FireJetPlugin, FireLight};
pub use weather::WeatherPlugin;

use self::{coloring::Coloring, effect::Effect};
use super::{
    Quality, ViewSystems,
    shading::{ActiveLook, WarmingUp, linear},
    terrain::TerrainShown,
    visibility,
};
use crate::{
    game::sim::GeneratedWorld,
    planet::{LiquidKind, LiquidLook},
};

/// No light makes white particles brighter than this, so they never bloom.
const BRIGHTEST_DAYLIGHT: f32 = 0.9;

/// What every plugin with particles needs. Only the first call does anything.
fn add_shared_parts(app: &mut App) {
    if app.world().contains_resource::<ParticleCount>() {
        return;
    }
    if !app.is_plugin_added::<HanabiPlugin>() {
        app.add_plugins(HanabiPlugin);
    }
    app.init_resource::<sprites::Sprites>()
        .init_resource::<effect::SharedAssets>()
        .init_resource::<ParticleCount>()
        .init_resource::<WarmingUp>();
    app.add_systems(Update, hide_idle_emitters.after(ViewSystems::Stream));
    app.add_systems(
        PostUpdate,
        (spawn_particles, update_properties).after(EffectSystems::TickSpawners),
    );
}

/// About how many particles are alive. They live on the GPU, so this is estimated from births.
#[derive(Resource, Default)]
pub struct ParticleCount(pub f32);

/// What an emitter should do this frame.
#[derive(Component, Default)]
struct Emitter {
    /// Particles a second.
    rate: f32,
    /// Particles owed: left over from earlier frames, or asked for as a burst.
    owed: f32,
    /// What new particles start with, in m/s.
    velocity: Vec3,
    /// New particles start anywhere along this line, whose middle is at the emitter.
    span: Vec3,
    /// Multiplies the colours of new particles.
    tint: Vec3,
    /// How long the youngest particle may yet live, in s.
    busy_for: f32,
    /// An estimate of its live particles.
    alive: f32,
    /// Whether it has been drawn at this quality, and so has its pipeline.
    has_drawn: bool,
}

/// A hidden effect is neither simulated nor drawn, and costs nothing.
fn hide_idle_emitters(
    mut emitters: Query<(&Effect, &mut Emitter, &mut Visibility)>,
    time: Res<Time<EffectSimulation>>,
    land: Res<TerrainShown>,
    quality: Res<Quality>,
    warming_up: Res<WarmingUp>,
) {
    for (effect, mut emitter, mut shown) in &mut emitters {
        let is_emitting = emitter.rate > 0.0 || emitter.owed >= 1.0;
        emitter.busy_for =
            if is_emitting { effect.lifetime } else { emitter.busy_for - time.delta_secs() };
        let is_drawn = emitter.busy_for > 0.0 && land.0;
        emitter.has_drawn = is_drawn || (emitter.has_drawn && !quality.is_changed());
        let warms_up = warming_up.0 && !emitter.has_drawn;
        shown.set_if_neq(if warms_up { Visibility::Visible } else { visibility(is_drawn) });
    }
}

fn spawn_particles(
    mut emitters: Query<(&Effect, &mut Emitter, &mut EffectSpawner)>,
    time: Res<Time<EffectSimulation>>,
    quality: Res<Quality>,
    mut count: ResMut<ParticleCount>,
) {
    count.0 = 0.0;
    for (effect, mut emitter, mut spawner) in &mut emitters {
        emitter.owed += emitter.rate * quality.settings().particle_share * time.delta_secs();
        emitter.alive *= (-time.delta_secs() / (0.8 * effect.lifetime)).exp();
        spawner.spawn_count = emitter.owed.min(effect.capacity as f32 - emitter.alive) as u32;
        emitter.alive += spawner.spawn_count as f32;
        count.0 += emitter.alive;
        emitter.owed = emitter.owed.fract();
    }
}

/// With no lava on the planet, what is molten has lava's usual colours.
fn update_properties(
    mut emitters: Query<(&Effect, &Emitter, &Visibility, &mut EffectProperties)>,
    look: Res<ActiveLook>,
    world: Option<Res<GeneratedWorld>>,
) {
    let has_lava = world.is_some_and(|world| world.planet().liquid.kind == LiquidKind::Lava);
    let lava = if has_lava { look.liquid.clone() } else { LiquidLook::lava() };
    let daylight = look.daylight().min(Vec3::splat(BRIGHTEST_DAYLIGHT));
    let molten = Mat3::from_cols(linear(lava.bright), linear(lava.shallow), daylight);
    for (effect, emitter, shown, mut properties) in &mut emitters {
        if shown == Visibility::Hidden {
            continue;
        }
        let (tint, inks) = match effect.coloring {
            Coloring::Tinted => (emitter.tint, Mat3::IDENTITY),
            Coloring::Lit => (emitter.tint * daylight, Mat3::IDENTITY),
            Coloring::Molten => (Vec3::ONE, molten),
        };
        properties.set(effect::VELOCITY, emitter.velocity.into());
        properties.set(effect::SPAN, emitter.span.into());
        properties.set(effect::TINT, tint.extend(1.0).into());
        coloring::update_gradient(effect.colors, inks, &mut properties);
    }
}
