//! The phases of a trip, as Bevy states. `director.rs` alone moves from one to the next.

use bevy::{prelude::*, state::state::StateTransitionSystems};

pub const TUNNEL_SECONDS: f32 = 6.0;
pub const MIN_ENTRY_SECONDS: f32 = 1.8;
pub const BREAKOUT_SECONDS: f32 = 3.0;

pub fn plugin(app: &mut App) {
    app.init_state::<Phase>().add_sub_state::<PlanetPhase>().add_message::<SceneryReport>();
    app.init_resource::<PhaseClock>().init_resource::<Paused>();
    app.insert_resource(SceneryStatus { is_ready: true });
    let has_changed = on_message::<StateTransitionEvent<Phase>>
        .or_eager(on_message::<StateTransitionEvent<PlanetPhase>>);
    app.add_systems(
        StateTransition,
        restart_clock.run_if(has_changed).after(StateTransitionSystems::EnterSchedules),
    );
    app.add_systems(PreUpdate, read_scenery_reports.before(IntentSystems));
    app.add_systems(
        RunFixedMainLoop,
        advance_clock.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop).run_if(is_unpaused),
    );
}

/// Where the player is on the way from the menu to a planet.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    #[default]
    Menu,
    /// In the tunnel, while the world is generated.
    Hyperspace,
    /// Wrapped in plasma. This lasts until the world and its scenery are ready.
    Entry,
    /// Falling through the clouds to where the flight starts.
    Breakout,
    /// Among the actors. Each attempt at a job enters this anew, which despawns the last one's.
    OnPlanet,
}

impl Phase {
    /// Whether the land can be seen.
    pub fn shows_land(self) -> bool {
        matches!(self, Self::Breakout | Self::OnPlanet)
    }
}

/// What the player is doing on the planet.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(Phase = Phase::OnPlanet)]
pub enum PlanetPhase {
    #[default]
    Flight,
    /// Out of the lander, which waits where it was left.
    OnFoot,
    /// The job is over, and its verdict is shown. A lander that is able to may lift off again.
    Debrief,
    /// Climbing away into the next jump.
    Departure,
}

/// The part of `PreUpdate` in which intents are read. One written before it acts on this frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntentSystems;

/// The time spent in the current phase, pauses aside.
#[derive(Resource, Default)]
pub struct PhaseClock(pub(super) f32);

impl PhaseClock {
    pub fn seconds(&self) -> f32 {
        self.0
    }
}

/// Whether the simulation stands still. Any change of phase ends a pause.
#[derive(Resource, Default)]
pub struct Paused(pub(super) bool);

impl Paused {
    pub fn get(&self) -> bool {
        self.0
    }
}

/// A run condition.
pub fn is_unpaused(paused: Res<Paused>) -> bool {
    !paused.0
}

/// Written by whatever draws the world, to hold the entry until there is something to see.
#[derive(Message)]
pub struct SceneryReport {
    pub is_ready: bool,
}

/// The latest [`SceneryReport`]. With nothing drawing, there is nothing to wait for.
#[derive(Resource)]
pub struct SceneryStatus {
    is_ready: bool,
}

impl SceneryStatus {
    pub fn is_ready(&self) -> bool {
        self.is_ready
    }
}

fn restart_clock(mut clock: ResMut<PhaseClock>, mut paused: ResMut<Paused>) {
    clock.0 = 0.0;
    paused.0 = false;
}

fn advance_clock(mut clock: ResMut<PhaseClock>, time: Res<Time>) {
    clock.0 += time.delta_secs();
}

fn read_scenery_reports(
    mut reports: MessageReader<SceneryReport>,
    mut status: ResMut<SceneryStatus>,
) {
    if let Some(report) = reports.read().last() {
        status.is_ready = report.is_ready;
    }
}
