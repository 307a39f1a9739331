//! The simulation: the phases, the world, the ground and the actors on it. It runs with no GPU.
//!
//! Anything may read its components and resources. To change it, write an actor's
//! [`LanderControls`], [`AstronautControls`] or [`UseButton`], or send a message: an [`Intent`], a
//! [`LanderRequest`], a [`RaidRequest`], a [`GroundRequest`] or a [`WorldgenRequest`].

mod destination;
mod ground;
mod worldgen;

pub use destination::Destination;
pub use ground::{Ground, GroundChanged};
pub use worldgen::{GeneratedWorld, Generation, WorldgenFailed, WorldgenPlugin, WorldgenRequest};

#[cfg(feature = "game")]
mod actor;
#[cfg(feature = "game")]
mod astronaut;
#[cfg(feature = "game")]
mod cargo;
#[cfg(feature = "game")]
mod departure;
#[cfg(feature = "game")]
mod director;
#[cfg(feature = "game")]
mod drones;
#[cfg(feature = "game")]
mod fight;
#[cfg(feature = "game")]
mod jobs;
#[cfg(feature = "game")]
mod lander;
#[cfg(feature = "game")]
mod navigation;
#[cfg(feature = "game")]
mod phase;
#[cfg(feature = "game")]
mod physics;
#[cfg(feature = "game")]
pub mod rehearsal;
#[cfg(all(test, feature = "game"))]
pub mod tests;
#[cfg(feature = "game")]
mod tick;

#[cfg(feature = "game")]
use bevy::{app::Plugins, prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy};

#[cfg(feature = "game")]
pub use self::{
    actor::{ActorMotion, Hitbox, Player, PlayerLander},
    astronaut::{
        AIMING_SECONDS, Astronaut, AstronautControls, AstronautSuit, AstronautTool, Dead, HasRelic,
        InReach, Injured, UseButton, Walker,
    },
    cargo::{Crate, Winch, WinchEvent},
    departure::{Departure, FADE_SECONDS},
    director::{FailureNotice, Intent},
    drones::{Attack, BLAST_RADIUS, Drone, DroneAwareness, HEAD_START_SECONDS},
    fight::{Bolt, FightEvent, FightEventKind},
    ground::{GroundRequest, NeedsGround, SandSimulation, Scorches, is_shaded, loose_slope},
    jobs::{
        ActiveExpedition, Boarded, JUMP_HEIGHT, LandingPoint, Raid, RaidBot, RaidRequest, Relic,
        Rescue, RewindPoint, Run, Survivor, SurvivorState, Verdict, Wayfinder, attract,
    },
    lander::{
        BotStyle, EdgeWarning, Engine, FlightPlan, FlightRecord, InLeaves, Instruments, Lander,
        LanderControls, LanderDamage, LanderRequest, Legs, LoosePiece, Pilot, REWIND_SECONDS,
        Sample, Start, Wreck, Wreckage,
    },
    navigation::Navigation,
    phase::{
        BREAKOUT_SECONDS, IntentSystems, MIN_ENTRY_SECONDS, Paused, Phase, PhaseClock, PlanetPhase,
        SceneryReport, SceneryStatus, TUNNEL_SECONDS, is_unpaused,
    },
    rehearsal::Rehearsal,
};

#[cfg(feature = "game")]
pub fn plugin(app: &mut App) {
    app.add_plugins((WorldgenPlugin, phase::plugin, tick::plugin, physics::plugin));
    app.add_plugins((ground::plugin, actor::plugin, lander::plugin, cargo::plugin));
    app.add_plugins((astronaut::plugin, fight::plugin, navigation::plugin, drones::plugin));
    app.add_plugins((jobs::plugin, departure::plugin, director::plugin));
    app.init_resource::<Rehearsal>();
}

/// The simulation and `extras` alone, taking one tick for each `update`.
#[cfg(feature = "game")]
pub fn headless_app<M>(extras: impl Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, StatesPlugin, plugin));
    app.add_plugins(extras).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    super::schedules::run_on_one_thread(&mut app);
    app.finish();
    app.cleanup();
    app
}
