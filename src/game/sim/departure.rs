//! Leaving a planet: the player's lander climbs away by itself, and then the jump begins.

use bevy::prelude::*;

use super::{
    GeneratedWorld, Ground,
    actor::Player,
    lander::{FlightPlan, Instruments, LanderControls, fly_autopilots},
    tick::TickSystems,
};
use crate::{
    Recipe,
    flight::{Controls, lookout::headroom},
};

/// How long the climb lasts.
pub const CLIMB_SECONDS: f32 = 4.5;
/// The land gives way to space over this much of its end. A wreck leaves in no more.
pub const FADE_SECONDS: f32 = 1.4;

pub fn plugin(app: &mut App) {
    let climb = climb_away.after(fly_autopilots).run_if(resource_exists::<Departure>);
    app.add_systems(FixedUpdate, climb.in_set(TickSystems::Steer));
}

/// Exists while the player is leaving: where for, and how the flight there will start.
#[derive(Resource)]
pub struct Departure {
    pub(super) recipe: Recipe,
    pub(super) plan: FlightPlan,
    /// How long it takes, in s.
    pub seconds: f32,
}

/// Under a roof, it only hovers.
pub fn climb_away(
    player: Single<(&mut LanderControls, &Instruments), With<Player>>,
    world: Res<GeneratedWorld>,
    ground: Res<Ground>,
) {
    let (mut controls, now) = player.into_inner();
    let is_roofed = headroom(&world, &ground, now).is_some();
    controls.0 = if is_roofed { Controls::default() } else { Controls::level(1.0) };
}
