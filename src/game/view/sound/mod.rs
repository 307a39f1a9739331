//! Sound: one endless voice, whose mix follows the player. With no audio device Bevy never
//! starts it, and the game runs silent.

mod effects;
mod jobs;
mod music;
mod on_foot;
mod synth;
mod voice;

use bevy::{audio::AddAudioSource, prelude::*};

use super::{LanderModel, PlayerModel, ViewSystems, sky::transit::Transit};
use crate::{
    flight::{craft::MAX_SPIN_UP, outlook::LOW_FUEL_SECONDS},
    game::sim::{
        ActorMotion, Departure, DroneAwareness, GeneratedWorld, Instruments, Paused, Phase, Player,
        Verdict,
    },
    planet::LiquidKind,
    worldgen::ramp,
};
use music::Tune;
use synth::Mix;
use voice::Voice;

/// The altitude beeps start this high.
const BEEP_METRES: f32 = 60.0;
/// Water and lava are heard from this far off.
const EARSHOT_METRES: f32 = 170.0;
/// The music of danger outlasts it by this long, so as not to stop at each wall.
const UNEASE_SECONDS: f32 = 4.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<SoundVolume>().init_resource::<NextMix>();
    app.add_audio_source::<Voice>().add_systems(Startup, start_voice);
    let mix = (
        mix_engine_and_air,
        mix_descent,
        mix_liquid,
        mix_damage,
        on_foot::mix_astronaut,
        on_foot::mix_fight,
        jobs::mix_jobs,
        choose_tune,
    );
    app.add_systems(Update, (mix, send_mix).chain().after(ViewSystems::Pose));
}

/// The player's volume settings, from 0 to 1.
#[derive(Resource, Default)]
pub struct SoundVolume {
    pub sounds: f32,
    pub music: f32,
}

/// What the audio thread will be told on this frame.
#[derive(Resource, Default, Deref, DerefMut)]
struct NextMix(Mix);

fn start_voice(mut commands: Commands, mut voices: ResMut<Assets<Voice>>) {
    commands.spawn((Name::new("Sound"), AudioPlayer(voices.add(Voice::default()))));
}

fn mix_engine_and_air(
    mut mix: ResMut<NextMix>,
    transit: Res<Transit>,
    model: Single<&LanderModel, With<PlayerModel>>,
    instruments: Option<Single<&Instruments, With<Player>>>,
) {
    let buffeting =
        instruments.map_or(0.0, |instruments| instruments.drag.length().powf(0.3) * 0.6);
    mix.wind = buffeting.max(0.5 * transit.warp).max(transit.plasma).min(1.0);
    mix.engine = model.throttle.sqrt().max(0.6 * transit.plasma);
    mix.thrusters = ramp(0.25, MAX_SPIN_UP, model.spin_up.length());
}

/// Beeps on the way down, and a thump at the end.
fn mix_descent(
    mut mix: ResMut<NextMix>,
    instruments: Option<Single<&Instruments, With<Player>>>,
    mut sink_while_aloft: Local<Option<f32>>,
) {
    mix.beeps = 0.0;
    let Some(instruments) = instruments else { return };
    let (sink, is_down) = (-instruments.motion.velocity.y, instruments.is_down);
    if let Some(sink) = sink_while_aloft.filter(|_| is_down) {
        mix.thump = (0.3 + 0.15 * sink).clamp(0.3, 1.0);
    }
    *sink_while_aloft = (!is_down).then_some(sink);
    if !is_down && sink > 0.3 && instruments.altitude < BEEP_METRES {
        mix.beeps = 60.0 / (instruments.altitude + 8.0);
    }
}

fn mix_liquid(
    mut mix: ResMut<NextMix>,
    players: Query<&ActorMotion, With<Player>>,
    world: Option<Res<GeneratedWorld>>,
) {
    (mix.water, mix.lava) = (0.0, 0.0);
    let Some((world, player)) = world.zip(players.iter().next()) else { return };
    let position = player.current.position;
    let shore = world.terrain.shore.distance[world.layout.cell_at(position.xz())].max(0.0);
    let height = position.y - world.rough_height(position.xz());
    let level = ramp(EARSHOT_METRES, 0.0, shore.hypot(height));
    if world.planet().liquid.kind == LiquidKind::Lava {
        mix.lava = level;
    } else {
        mix.water = level;
    }
}

fn mix_damage(
    mut mix: ResMut<NextMix>,
    model: Single<&LanderModel, With<PlayerModel>>,
    mut last_jolt: Local<f32>,
) {
    let is_struck = model.jolt > std::mem::replace(&mut *last_jolt, model.jolt) + 0.1;
    mix.crash = match model.wreck {
        Some(wreck) if model.wrecked_for == 0.0 => {
            if wreck.is_blown_up() {
                1.0
            } else {
                0.35
            }
        }
        _ => 0.3 * model.jolt * f32::from(is_struck),
    };
}

fn choose_tune(
    mut mix: ResMut<NextMix>,
    phase: Res<State<Phase>>,
    departure: Option<Res<Departure>>,
    landers: Query<&Instruments, Without<Verdict>>,
    drones: Query<&DroneAwareness>,
    time: Res<Time>,
    mut unease: Local<f32>,
) {
    let is_in_danger = landers.iter().any(|now| {
        (!now.is_down && now.hover_seconds() < LOW_FUEL_SECONDS)
            || drones.iter().any(|it| it.is_engaged())
    });
    *unease = if is_in_danger { UNEASE_SECONDS } else { *unease - time.delta_secs() };
    mix.tune = match phase.get() {
        Phase::Menu => Some(Tune::Menu),
        Phase::OnPlanet if departure.is_none() => (*unease > 0.0).then_some(Tune::Danger),
        Phase::OnPlanet | Phase::Hyperspace | Phase::Entry | Phase::Breakout => Some(Tune::Jump),
    };
}

fn send_mix(
    mut next: ResMut<NextMix>,
    voices: Res<Assets<Voice>>,
    volume: Res<SoundVolume>,
    paused: Res<Paused>,
    phase: Res<State<Phase>>,
) {
    let is_background = paused.get() || *phase == Phase::Menu;
    next.volume = volume.sounds.powi(2) * if is_background { 0.25 } else { 1.0 };
    next.music = volume.music.powi(2) * if paused.get() { 0.4 } else { 1.0 };
    next.beeps *= f32::from(!is_background);
    for mut mix in voices.iter().filter_map(|(_, voice)| voice.0.lock().ok()) {
        // A one-off sound that the audio thread has yet to start must not be lost.
        let effects = std::array::from_fn(|index| mix.effects[index].max(next.effects[index]));
        let (thump, crash) = (mix.thump.max(next.thump), mix.crash.max(next.crash));
        *mix = Mix { thump, crash, effects, ..next.0 };
    }
    (next.thump, next.crash, next.effects) = default();
}
