//! The real simulation plugins, with no GPU.

mod actors;
mod assisted;
pub mod crashes;
pub mod expedition;
pub mod gauge;
mod hauls;
mod jobs;
pub mod on_foot;
mod phases;
mod piloting;
// Another platform's `sin` or `powf` may round differently.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod pinned;
pub mod raids;
mod sand;
mod soak;
mod touching;

use std::{thread, time::Duration};

use bevy::prelude::*;

use super::*;
use crate::{
    flight::{Controls, ending::Outcome},
    jobs::Job,
    worldgen::test_recipe,
};

pub fn phase(app: &App) -> Phase {
    *app.world().resource::<State<Phase>>().get()
}

pub fn planet_phase(app: &App) -> Option<PlanetPhase> {
    app.world().get_resource::<State<PlanetPhase>>().map(|state| *state.get())
}

/// Whether the player's job is over, and the debrief has begun.
pub fn has_verdict(app: &App) -> bool {
    planet_phase(app) == Some(PlanetPhase::Debrief)
}

pub fn count<C: Component>(app: &mut App) -> usize {
    app.world_mut().query::<&C>().iter(app.world()).count()
}

pub fn autopilot() -> FlightPlan {
    FlightPlan { pilot: Pilot::Autopilot, ..default() }
}

pub fn send(app: &mut App, intent: Intent) {
    app.world_mut().write_message(intent);
    tick(app, 2);
}

pub fn tick(app: &mut App, ticks: usize) {
    (0..ticks).for_each(|_| app.update());
}

/// Ticks until `goal`, and returns the phases on the way.
pub fn run_to(app: &mut App, goal: Phase) -> Vec<Phase> {
    let mut phases = Vec::new();
    run_until(app, |app| {
        phases.push(phase(app));
        phase(app) == goal
    });
    phases.dedup();
    phases
}

pub fn run_until(app: &mut App, mut is_there: impl FnMut(&mut App) -> bool) {
    for _ in 0..60_000 {
        if is_there(app) {
            return;
        }
        if !app.world().contains_resource::<GeneratedWorld>() {
            thread::sleep(Duration::from_millis(2));
        }
        app.update();
    }
    panic!("stuck in {:?}", phase(app));
}

pub fn jumping_to(planet: &str, seed: u64, settings: &[&str]) -> App {
    let mut app = headless_app(());
    send(&mut app, Intent::Jump(test_recipe(planet, seed, 1400, settings).into()));
    app
}

/// At the start of a job in a world of the default size.
pub fn starting(planet: &str, seed: u64, plan: FlightPlan) -> App {
    let mut app = headless_app(());
    app.insert_resource(FlightPlan { time_limit: Some(600.0), ..plan });
    send(
        &mut app,
        Intent::Jump(test_recipe(planet, seed, crate::worldgen::DEFAULT_SIZE, &[]).into()),
    );
    skip_to_planet(&mut app);
    app
}

pub fn skip_to_planet(app: &mut App) {
    run_until(app, |app| {
        let is_there =
            phase(app) == Phase::OnPlanet && planet_phase(app) == Some(PlanetPhase::Flight);
        if !is_there {
            app.world_mut().write_message(Intent::Skip);
            thread::sleep(Duration::from_millis(2));
        }
        is_there
    });
}

pub fn player(app: &mut App) -> Entity {
    app.world_mut().query_filtered::<Entity, With<Player>>().single(app.world()).unwrap()
}

/// A component of the player's actor: their lander, or on foot their astronaut.
pub fn lander<C: Component<Mutability = bevy::ecs::component::Mutable>>(
    app: &mut App,
) -> Mut<'_, C> {
    let world = app.world_mut();
    world.query_filtered::<&mut C, With<Player>>().single_mut(world).unwrap()
}

/// Another lander than the player's, with these components too.
pub fn add_lander(app: &mut App, plan: FlightPlan, extras: impl Bundle) -> Entity {
    let world = app.world().resource::<GeneratedWorld>().clone();
    let scope = DespawnOnExit(Phase::OnPlanet);
    let lander = super::lander::spawn_lander(&mut app.world_mut().commands(), &world, &plan)
        .insert((scope, extras))
        .id();
    app.world_mut().flush();
    lander
}

pub fn verdict(app: &mut App) -> Verdict {
    run_until(app, |app| has_verdict(app));
    lander::<Verdict>(app).clone()
}

/// Whether the point this far above the craft's centre is in the ground, as it now lies.
pub fn is_buried(app: &mut App, lift: f32) -> bool {
    let point = lander::<ActorMotion>(app).current.position + Vec3::Y * lift;
    app.world().resource::<Ground>().voxel(point).is_firm()
}
