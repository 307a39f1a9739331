//! What can be asked of a lander besides steering it.

use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;

use super::{Engine, FlightPlan, Lander, Pilot};
use crate::{
    game::sim::{GeneratedWorld, actor::Player},
    raid::garrison::clearings,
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
    /// Make for this site, as an index that wraps round the world's sites.
    MakeFor { lander: Entity, site: usize },
    /// Make for the next place to land by the same site: each clearing in turn, and then the pad.
    NextClearing { lander: Entity },
    /// Put it somewhere else, to stage a picture or a benchmark.
    Teleport { lander: Entity, position: Vec3, velocity: Vec3 },
    /// Empty its tank, to stage a fall.
    Drain { lander: Entity },
}

fn follow_requests(
    mut requests: MessageReader<LanderRequest>,
    mut pilots: Query<(&mut Pilot, Has<Player>)>,
    mut landers: Query<(&mut Lander, &mut Transform, &mut Velocity, &mut Engine)>,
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
            LanderRequest::MakeFor { lander, site } => {
                let Ok((mut lander, ..)) = landers.get_mut(lander) else { continue };
                *lander = Lander::making_for(site % world.sites.len());
            }
            LanderRequest::NextClearing { lander } => {
                let Ok((mut lander, ..)) = landers.get_mut(lander) else { continue };
                let places = || clearings(&world, lander.target).map(Some).chain([None]);
                let mut onward =
                    places().chain(places()).skip_while(|&place| place != lander.clearing);
                let clearing = onward.nth(1).flatten();
                drop(onward);
                *lander = Lander { clearing, ..Lander::making_for(lander.target) };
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
