//! What can be asked of a raid, to stage a benchmark.

use bevy::prelude::*;

use super::{RESERVE_DROP, Raid};
use crate::game::sim::{
    astronaut::{AstronautSuit, Walker},
    drones::{Drone, DroneAwareness, drone},
};

pub fn plugin(app: &mut App) {
    app.add_message::<RaidRequest>().add_systems(
        RunFixedMainLoop,
        follow_requests.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
}

/// Asks for a change to the raid, before the next tick. It is dropped if nobody is on foot.
#[derive(Message, Debug)]
pub enum RaidRequest {
    /// Send reserves until there are this many drones, and set them all hunting.
    Besiege { drones: usize },
    /// Make the shield and the suit as new.
    Mend,
}

fn follow_requests(
    mut commands: Commands,
    mut requests: MessageReader<RaidRequest>,
    astronaut: Single<(&Walker, &mut AstronautSuit)>,
    raid: Single<&Raid>,
    mut drones: Query<&mut DroneAwareness, With<Drone>>,
) {
    let (walker, mut suit) = astronaut.into_inner();
    for request in requests.read() {
        match *request {
            RaidRequest::Besiege { drones: wanted } => {
                drones.iter_mut().for_each(|mut awareness| awareness.alarm(walker.shoulders()));
                let posts = raid.garrison.iter().flat_map(|garrison| &garrison.reserves).cycle();
                for &post in posts.take(wanted).skip(drones.count()) {
                    let mut awareness = DroneAwareness::default();
                    awareness.alarm(walker.shoulders());
                    commands.spawn((drone(post, 0.1 * RESERVE_DROP), awareness));
                }
            }
            RaidRequest::Mend => *suit = default(),
        }
    }
}
