//! Par for a flight: the fuel that the autopilot takes from the same start. It is worked out off
//! the main thread while the flight goes on.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use crate::{
    flight::{Situation, par},
    game::sim::GeneratedWorld,
};

/// On a lander with a job: par to the site that it set out for.
#[derive(Component)]
pub struct Par {
    departure: Situation,
    site: usize,
    task: Task<Option<f32>>,
}

impl Par {
    pub fn start(world: &GeneratedWorld, departure: Situation, site: usize) -> Self {
        let world = world.clone();
        let task = AsyncComputeTaskPool::get().spawn(async move { fly(&world, departure, site) });
        Self { departure, site, task }
    }

    /// The fuel in m/s, or `None` if the autopilot runs dry. Ask only once. It never waits for the
    /// task: if that is late, or was for another site, the same sum is done here.
    pub fn fuel_to(&mut self, world: &GeneratedWorld, site: usize) -> Option<f32> {
        let early = check_ready(&mut self.task).filter(|_| site == self.site);
        early.unwrap_or_else(|| fly(world, self.departure, site))
    }
}

fn fly(world: &GeneratedWorld, departure: Situation, site: usize) -> Option<f32> {
    par::fuel(world, &world.sites[site], departure.motion, departure.tank)
}
