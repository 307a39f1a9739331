//! How the schedules are run.

use bevy::{
    ecs::schedule::{Schedules, SingleThreadedExecutor},
    prelude::*,
    render::RenderApp,
    tasks::available_parallelism,
};

/// With no more cores than this, the renderer's systems too are quicker on one thread.
const FEW_CORES: usize = 4;

/// This game's systems take microseconds each, less than it costs to hand them to other threads,
/// and those threads are wanted for meshing.
pub fn run_on_one_thread(app: &mut App) {
    let confine = |world: &mut World| {
        for (_, schedule) in world.resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    };
    confine(app.world_mut());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp)
        && available_parallelism() <= FEW_CORES
    {
        confine(renderer.world_mut());
    }
}
