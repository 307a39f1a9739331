//! Once the player's flight is over, has the autopilot fly it again off the main thread, for par.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::land::Verdict;
use crate::{
    flight::{Situation, par},
    game::sim::{GeneratedWorld, actor::Player, lander::FlightRecord, phase::PlanetPhase},
};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(PlanetPhase::Debrief), start_par).add_systems(Update, collect_par);
}

/// On a lander in the debrief: the fuel that the autopilot takes for the same flight.
#[derive(Component)]
pub enum Par {
    Pending(Task<Option<f32>>),
    /// The fuel in m/s, or `None` if the autopilot runs dry.
    Known(Option<f32>),
}

fn start_par(
    mut commands: Commands,
    landers: Query<(Entity, &FlightRecord, &Verdict), With<Player>>,
    world: Res<GeneratedWorld>,
) {
    for (lander, record, &Verdict { site, .. }) in &landers {
        let (world, Situation { motion, tank, .. }) = (world.clone(), record.departure);
        let fly = async move { par::fuel(&world, &world.sites[site], motion, tank) };
        commands.entity(lander).insert(Par::Pending(AsyncComputeTaskPool::get().spawn(fly)));
    }
}

fn collect_par(mut pars: Query<&mut Par>) {
    for mut par in &mut pars {
        if let Par::Pending(task) = &mut *par
            && let Some(fuel) = check_ready(task)
        {
            *par = Par::Known(fuel);
        }
    }
}
