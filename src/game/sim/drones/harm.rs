//! What bolts and blasts do to drones, and what a crawler's blast does to all round it.

use bevy::prelude::*;

use super::{components::*, senses::CurrentQuarry};
use crate::{
    flight::ending::Injury,
    game::sim::{
        Ground,
        actor::ActorMotion,
        astronaut::{Injured, Walker},
        fight::{DroneHit, FightEvent, FightEventKind},
        ground::{SandSimulation, Scorch, Scorches},
    },
    raid::{DroneKind, aiming::is_in_sight, awareness::Alertness},
    worldgen::ramp,
};

/// A blast does all its harm within the first distance, and none beyond the second; in m.
const BLAST_CORE: f32 = 1.5;
pub const BLAST_RADIUS: f32 = 5.0;
/// What all its harm comes to for a drone, in hits.
const BLAST_HITS: f32 = 7.0;
/// The radius of its crater and of its scorch, in m.
const CRATER_RADIUS: f32 = 2.3;
const SCORCH_RADIUS: f32 = 4.0;
/// A hit on a drone that is not yet hunting counts as this many.
const SURPRISE_HITS: f32 = 2.0;

pub fn take_hits(
    mut hits: MessageReader<DroneHit>,
    mut drones: Query<(&mut Drone, &mut DroneAwareness, &Roaming)>,
    quarry: Res<CurrentQuarry>,
    mut events: MessageWriter<FightEvent>,
) {
    for &DroneHit { drone, at, toward } in hits.read() {
        let Ok((mut drone, mut awareness, roaming)) = drones.get_mut(drone) else { continue };
        if drone.kind.deflects(roaming.facing, toward) {
            events.write(FightEventKind::Deflected.at(at));
        } else {
            drone.health -=
                if awareness.alertness == Alertness::Hunting { 1.0 } else { SURPRISE_HITS };
            events.write(FightEventKind::DroneHit.at(at));
        }
        if let Some(quarry) = **quarry {
            awareness.alarm(quarry.target.centre);
        }
    }
}

/// A crawler explodes however it was destroyed. Any drone that this destroys goes on the next tick.
#[expect(clippy::too_many_arguments, reason = "a blast reaches drones, people and the ground")]
pub fn destroy_drones(
    mut commands: Commands,
    mut drones: Query<(Entity, &mut Drone, &ActorMotion)>,
    walkers: Query<(Entity, &Walker)>,
    ground: Res<Ground>,
    mut sand: ResMut<SandSimulation>,
    mut scorches: ResMut<Scorches>,
    mut injuries: MessageWriter<Injured>,
    mut events: MessageWriter<FightEvent>,
) {
    let mut blasts = Vec::new();
    for (entity, drone, motion) in drones.iter().filter(|(_, drone, _)| drone.health <= 0.0) {
        commands.entity(entity).despawn();
        events.write(FightEventKind::Destroyed(drone.kind).at(motion.current.position));
        blasts.extend((drone.kind == DroneKind::Crawler).then_some(motion.current.position));
    }
    for centre in blasts {
        let share_at = |point: Vec3| {
            let share = ramp(BLAST_RADIUS, BLAST_CORE, point.distance(centre));
            if share > 0.0 && is_in_sight(&ground, centre + 0.5 * Vec3::Y, point) {
                share
            } else {
                0.0
            }
        };
        for (_, mut drone, motion) in &mut drones {
            drone.health -= BLAST_HITS * share_at(motion.current.position);
        }
        for (astronaut, walker) in &walkers {
            let harm = DroneKind::Crawler.spec().harm * share_at(walker.target().centre);
            let injured = Injured { astronaut, harm, from: centre, injury: Injury::Blast };
            injuries.write_batch((harm > 0.0).then_some(injured));
        }
        sand.thread.order(move |sand| sand.crater(centre, CRATER_RADIUS));
        scorches.add(Scorch { centre, radius: SCORCH_RADIUS, darkness: 0.9 });
    }
}
