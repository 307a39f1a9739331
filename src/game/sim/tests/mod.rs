//! The real simulation plugins, with no GPU.

mod expedition;
mod piloting;
// Another platform's `sin` or `powf` may round differently.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod pinned;
mod sand;
pub mod soak;
mod touching;
mod voyage;

use std::{thread, time::Duration};

use bevy::prelude::*;

use super::*;
use crate::{
    flight::{Controls, touchdown::Outcome},
    voxel::{Beds, Chunk},
    worldgen::{columns::Area, test_recipe},
};

pub fn phase(app: &App) -> Voyage {
    *app.world().resource::<State<Voyage>>().get()
}

pub fn send(app: &mut App, intent: Intent) {
    app.world_mut().write_message(intent);
    tick(app, 2);
}

pub fn tick(app: &mut App, ticks: usize) {
    (0..ticks).for_each(|_| app.update());
}

/// Ticks until `goal`, and returns the phases on the way.
pub fn run_to(app: &mut App, goal: Voyage) -> Vec<Voyage> {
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
    let mut app = headless_app();
    send(&mut app, Intent::Jump(test_recipe(planet, seed, 1400, settings).into()));
    app
}

pub fn lander<C: Component<Mutability = bevy::ecs::component::Mutable>>(
    app: &mut App,
) -> Mut<'_, C> {
    let world = app.world_mut();
    world.query_filtered::<&mut C, With<Lander>>().single_mut(world).unwrap()
}

pub fn verdict(app: &mut App) -> Verdict {
    run_to(app, Voyage::Debrief);
    app.world().resource::<Verdict>().clone()
}

/// Whether the point this far above the craft's centre is in the ground, as it now lies.
pub fn is_buried(app: &mut App, lift: f32) -> bool {
    let point = lander::<Track>(app).now.position + Vec3::Y * lift;
    let area = Area::new(point.xz().floor().as_ivec2(), UVec2::ONE);
    let edits = &app.world().resource::<LooseGround>().edits;
    let chunk = Chunk::edited(app.world().resource::<GeneratedWorld>(), area, Beds::True, edits);
    chunk.get(chunk.locate(point)).is_solid()
}
