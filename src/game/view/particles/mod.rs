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

use self::coloring::Coloring;
use super::{
    Quality, ViewSystems,
    shading::{ActiveLook, WarmingUp},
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
        .init_resource::<ParticleCount>()
        .init_resource::<WarmingUp>();
    app.add_systems(Update, hide_idle_emitters.after(ViewSystems::Stream));
    app.add_systems(
        PostUpdate,
        (spawn_particles, color_particles).after(EffectSystems::TickSpawners),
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
    coloring: Coloring,
    /// The longest that a particle lives, in s.
    lifetime: f32,
    /// How long the youngest particle may yet live, in s.
    busy_for: f32,
    /// An estimate of its live particles.
    alive: f32,
    /// Whether it has been drawn at this quality, and so has its pipeline.
    has_drawn: bool,
}

/// A hidden effect is neither simulated nor drawn, and costs nothing.
fn hide_idle_emitters(
    mut emitters: Query<(&mut Emitter, &mut Visibility)>,
    time: Res<Time<EffectSimulation>>,
    land: Res<TerrainShown>,
    quality: Res<Quality>,
    warming_up: Res<WarmingUp>,
) {
    for (mut emitter, mut shown) in &mut emitters {
        let is_emitting = emitter.rate > 0.0 || emitter.owed >= 1.0;
        emitter.busy_for =
            if is_emitting { emitter.lifetime } else { emitter.busy_for - time.delta_secs() };
        let is_drawn = emitter.busy_for > 0.0 && land.0;
        emitter.has_drawn = is_drawn || (emitter.has_drawn && !quality.is_changed());
        let warms_up = warming_up.0 && !emitter.has_drawn;
        shown.set_if_neq(if warms_up { Visibility::Visible } else { visibility(is_drawn) });
    }
}

fn spawn_particles(
    mut emitters: Query<(&mut Emitter, &mut EffectSpawner, &mut EffectProperties)>,
    time: Res<Time<EffectSimulation>>,
    quality: Res<Quality>,
    mut count: ResMut<ParticleCount>,
) {
    count.0 = 0.0;
    for (mut emitter, mut spawner, mut properties) in &mut emitters {
        emitter.owed += emitter.rate * quality.settings().particle_share * time.delta_secs();
        spawner.spawn_count = emitter.owed as u32;
        emitter.alive *= (-time.delta_secs() / (0.8 * emitter.lifetime)).exp();
        emitter.alive += emitter.owed.trunc();
        count.0 += emitter.alive;
        emitter.owed = emitter.owed.fract();
        properties.set(effect::VELOCITY, emitter.velocity.into());
        properties.set(effect::SPAN, emitter.span.into());
    }
}

/// With no lava on the planet, what is molten has lava's usual colours.
fn color_particles(
    mut emitters: Query<(&Emitter, &mut EffectProperties)>,
    look: Res<ActiveLook>,
    world: Option<Res<GeneratedWorld>>,
) {
    let has_lava = world.is_some_and(|world| world.planet().liquid.kind == LiquidKind::Lava);
    let lava = if has_lava { look.liquid.clone() } else { LiquidLook::lava() };
    let daylight = look.daylight().min(Vec3::splat(BRIGHTEST_DAYLIGHT));
    for (emitter, mut properties) in &mut emitters {
        let mut tint = |color: Vec3| properties.set(effect::TINT, color.extend(1.0).into());
        match emitter.coloring {
            Coloring::Tinted => tint(emitter.tint),
            Coloring::Lit => tint(emitter.tint * daylight),
            Coloring::Molten => coloring::update_inks(&lava, daylight, &mut properties),
        }
    }
}
