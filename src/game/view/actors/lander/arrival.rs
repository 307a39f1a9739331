//! Before the flight, the player's model follows a script that ends exactly where, and as fast as,
//! the flight begins.

use bevy::prelude::*;

use super::model::{LanderModel, PlayerModel, read_landers};
use crate::{
    flight::Motion,
    game::{
        sim::{BREAKOUT_SECONDS, FlightPlan, GeneratedWorld, Phase, PhaseClock},
        view::{
            ShaderClock,
            actors::model::{ModelOf, ModelSystems},
        },
    },
    worldgen::ramp,
};

/// Half of the deceleration during the breakout, up and backward, in m/s².
const HALF_BRAKING: Vec3 = Vec3::new(0.0, 16.0, 9.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, play_arrival.in_set(ModelSystems::Animate).after(read_landers));
}

fn play_arrival(
    model: Single<(&mut LanderModel, &mut Transform, Has<ModelOf>), With<PlayerModel>>,
    phase: Res<State<Phase>>,
    phase_clock: Res<PhaseClock>,
    shader_clock: Res<ShaderClock>,
    plan: Res<FlightPlan>,
    world: Option<Res<GeneratedWorld>>,
    mut was_in_menu: Local<bool>,
) {
    let (mut model, mut transform, has_lander) = model.into_inner();
    *was_in_menu = !has_lander && (*was_in_menu || *phase == Phase::Menu);
    if has_lander {
        return;
    }
    let (phase, seconds) = (*phase.get(), phase_clock.seconds());
    let braking_for = (phase == Phase::Breakout).then_some(seconds);
    let seconds_left = (BREAKOUT_SECONDS - braking_for.unwrap_or(0.0)).max(0.0);
    let world = world.filter(|world| world.has_place(plan.job).is_some());
    let motion = world.map(|world| before(plan.start(&world), seconds_left)).unwrap_or_default();
    model.motion = motion;
    model.throttle = braking_for.map_or(0.0, |seconds| 1.0 - 0.5 * seconds / BREAKOUT_SECONDS);
    // Fresh from a planet, it is still upright and under power.
    let climbing = ramp(1.5, 0.0, seconds) * f32::from(phase == Phase::Hyperspace && !*was_in_menu);
    model.throttle = model.throttle.max(climbing);
    let sway = sway(phase, seconds, shader_clock.wrapped_seconds()).slerp(Quat::IDENTITY, climbing);
    let rotation = motion.rotation * sway;
    *transform = Transform::from_translation(motion.position).with_rotation(rotation);
}

/// The motion `seconds` before `start`, braking all the way.
fn before(start: Motion, seconds: f32) -> Motion {
    let braking = start.rotation * HALF_BRAKING;
    let position = start.position - start.velocity * seconds + braking * seconds * seconds;
    Motion { position, velocity: start.velocity - 2.0 * braking * seconds, ..start }
}

/// Adrift in space, leaning back into the plasma, and steadying as the flight nears.
fn sway(phase: Phase, phase_seconds: f32, time: f32) -> Quat {
    let (pitch, drift) = match phase {
        Phase::Menu | Phase::Hyperspace => (0.1, 1.0),
        Phase::Entry => (0.1 + 0.5 * phase_seconds.min(1.0), 1.0),
        Phase::Breakout | Phase::OnPlanet => {
            let left = ramp(BREAKOUT_SECONDS, 0.0, phase_seconds);
            (0.6 * left, left)
        }
    };
    let (yaw, roll) = (drift * 0.5 * (0.3 * time).sin(), drift * 0.12 * (0.7 * time).cos());
    Quat::from_euler(EulerRot::XYZ, pitch, yaw, roll)
}
