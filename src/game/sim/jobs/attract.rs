//! The attract mode: behind the menu, the autopilot lands on the world that is chosen there.

use bevy::prelude::*;

use super::{attempt::start_attempt, verdict::Verdict};
use crate::game::sim::{
    Destination, GeneratedWorld, WorldgenRequest,
    actor::{Player, despawn_actors},
    lander::{FlightPlan, Pilot},
    phase::{Phase, PhaseClock, SceneryStatus},
};

/// How long the choice must stand before its world is made.
const DEBOUNCE_SECONDS: f32 = 1.5;
/// How long a landing is shown.
const LINGER_SECONDS: f32 = 4.0;

pub fn plugin(app: &mut App) {
    let can_launch = resource_exists::<GeneratedWorld>
        .and_then(|scenery: Res<SceneryStatus>| scenery.is_ready())
        .and_then(not(any_with_component::<Player>));
    // Launching comes first, so that the scenery has a frame to notice that the site has moved on.
    let systems = (follow_choice, launch.run_if(can_launch), move_on);
    app.init_resource::<Countdown>().add_systems(OnEnter(Phase::Menu), start_countdown);
    app.add_systems(
        RunFixedMainLoop,
        systems
            .chain()
            .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop)
            .run_if(in_state(Phase::Menu)),
    );
}

/// Seconds until the chosen world is asked for; `None` once it has been.
#[derive(Resource, Default)]
struct Countdown(Option<f32>);

fn start_countdown(mut countdown: ResMut<Countdown>) {
    countdown.0 = Some(DEBOUNCE_SECONDS);
}

fn follow_choice(
    mut commands: Commands,
    mut countdown: ResMut<Countdown>,
    destination: Res<Destination>,
    time: Res<Time>,
    mut requests: MessageWriter<WorldgenRequest>,
) {
    if destination.is_changed() {
        countdown.0 = Some(DEBOUNCE_SECONDS);
        requests.write(WorldgenRequest::Cancel);
        commands.remove_resource::<GeneratedWorld>();
        commands.run_system_cached(despawn_actors);
    }
    countdown.0 = countdown.0.map(|left| left - time.delta_secs());
    if countdown.0.take_if(|left| *left <= 0.0).is_some() {
        commands.insert_resource(FlightPlan::default());
        requests.write(WorldgenRequest::Generate(destination.0.clone().into()));
    }
}

fn launch(mut commands: Commands, mut clock: ResMut<PhaseClock>) {
    clock.0 = 0.0;
    commands.run_system_cached(start_attempt);
    commands.run_system_cached(engage_autopilot);
}

fn engage_autopilot(mut pilot: Single<&mut Pilot, With<Player>>) {
    **pilot = Pilot::Autopilot;
}

fn move_on(
    mut commands: Commands,
    finished: Query<(), (With<Player>, With<Verdict>)>,
    mut plan: ResMut<FlightPlan>,
    time: Res<Time>,
    mut seconds_shown: Local<f32>,
) {
    *seconds_shown = if finished.is_empty() { 0.0 } else { *seconds_shown + time.delta_secs() };
    if *seconds_shown > LINGER_SECONDS {
        plan.site += 1;
        commands.run_system_cached(despawn_actors);
    }
}
