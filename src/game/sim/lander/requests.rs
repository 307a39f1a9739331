//! What can be asked of a lander besides steering it.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::{Engine, FlightPlan, FlightRecord, Lander, Pilot, plan::clearing_spots};
use crate::{
    game::sim::{GeneratedWorld, actor::Player},
    jobs::Job,
};

pub fn plugin(app: &mut App) {
    app.add_message::<LanderRequest>().add_systems(
        RunFixedMainLoop,
        follow_requests.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
}

/// Asks for a change to one lander, before the next tick. It is dropped if that lander is gone.
#[derive(Message, Debug)]
pub enum LanderRequest {
    /// The player's choice also holds for their later attempts.
    SetPilot { lander: Entity, pilot: Pilot },
    /// Make for the next place that its job offers: another site, clearing, person or crate.
    NextDestination { lander: Entity },
    /// Put it somewhere else, to stage a picture or a benchmark.
    Teleport { lander: Entity, position: Vec3, velocity: Vec3 },
    /// Empty its tank, to stage a fall.
    Drain { lander: Entity },
}

fn follow_requests(
    mut requests: MessageReader<LanderRequest>,
    mut pilots: Query<(&mut Pilot, Has<Player>)>,
    mut landers: Query<(&mut Lander, &mut Transform, &mut Velocity, &mut Engine)>,
    records: Query<&FlightRecord>,
    mut plan: ResMut<FlightPlan>,
    world: If<Res<GeneratedWorld>>,
) {
    for request in requests.read() {
        match *request {
            LanderRequest::SetPilot { lander, pilot } => {
                let Ok((mut current, is_player)) = pilots.get_mut(lander) else { continue };
                *current = pilot;
                if is_player {
                    plan.pilot = pilot;
                }
            }
            LanderRequest::NextDestination { lander } => {
                if let (Ok((mut lander, ..)), Ok(record)) =
                    (landers.get_mut(lander), records.get(lander))
                {
                    choose_next(&mut lander, record.job, &world);
                }
            }
            LanderRequest::Teleport { lander, position, velocity } => {
                let Ok((_, mut transform, mut body, _)) = landers.get_mut(lander) else { continue };
                (transform.translation, body.linear) = (position, velocity);
            }
            LanderRequest::Drain { lander } => {
                let Ok((.., mut engine)) = landers.get_mut(lander) else { continue };
                engine.tank.left = 0.0;
            }
        }
    }
}

fn choose_next(lander: &mut Lander, job: Job, world: &GeneratedWorld) {
    match job {
        Job::Land => *lander = Lander::making_for((lander.target + 1) % world.sites.len()),
        Job::Relic => {
            // Each clearing in turn, and then the pad.
            let spots: Vec<_> =
                clearing_spots(world, lander.target).map(Some).chain([None]).collect();
            let current = spots.iter().position(|&spot| spot == lander.spot).unwrap_or_default();
            lander.make_for(spots[(current + 1) % spots.len()]);
        }
        Job::Rescue | Job::Haul | Job::Run => lander.choice += 1,
    }
}
