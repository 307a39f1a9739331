//! Bolts. Each flies straight, and in every tick is tested as a line against voxels and actors, so
//! that none passes through anything however fast it is.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{FightEvent, FightEventKind};
use crate::{
    flight::{Motion, ending::Injury},
    game::sim::{
        Ground,
        actor::{ActorMotion, Hitbox, Player},
        astronaut::{Injured, Walker},
        ground::SandSimulation,
        lander::{FlightRecord, LanderDamage},
        phase::Phase,
    },
    raid::aiming::Target,
};

/// How far the astronaut's bolts and a drone's go before they fade out, in m.
const FRIENDLY_RANGE: f32 = 50.0;
const HOSTILE_RANGE: f32 = 110.0;
/// Grains that it chips off land this far on, in m.
const CHIP_THROW: f32 = 1.6;

/// A bolt in flight, by whose it is.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Flown)]
pub enum Bolt {
    /// The astronaut's, which hits drones.
    Friendly,
    /// A drone's, which hits astronauts and landers.
    Hostile { harm: f32 },
}

/// How far a bolt has flown, in m.
#[derive(Component, Default)]
pub struct Flown(f32);

/// Written when a friendly bolt meets something with a [`Hitbox`] that is no lander.
#[derive(Message)]
pub struct DroneHit {
    pub drone: Entity,
    pub at: Vec3,
    /// The unit vector back along the bolt's path.
    pub toward: Vec3,
}

impl Bolt {
    pub fn fired(self, position: Vec3, velocity: Vec3) -> impl Bundle {
        let rotation = Transform::IDENTITY.looking_to(velocity, Vec3::Y).rotation;
        let motion = ActorMotion::new(Motion { position, rotation, velocity, spin: Vec3::ZERO });
        (Name::new("Bolt"), self, motion, DespawnOnExit(Phase::OnPlanet))
    }
}

/// Everything that a bolt can hit, and what is told when it does.
#[derive(SystemParam)]
pub struct BoltTargets<'w, 's> {
    hitboxes: Query<'w, 's, (Entity, &'static Hitbox, &'static ActorMotion), Without<Bolt>>,
    walkers: Query<'w, 's, (Entity, &'static Walker)>,
    landers: Query<'w, 's, (&'static mut LanderDamage, &'static FlightRecord, Has<Player>)>,
    injuries: MessageWriter<'w, Injured>,
    drone_hits: MessageWriter<'w, DroneHit>,
    events: MessageWriter<'w, FightEvent>,
}

impl BoltTargets<'_, '_> {
    /// The first actor along a ray that this bolt does not pass through, and how far off it is.
    fn first_along(&self, bolt: Bolt, origin: Vec3, direction: Vec3) -> Option<(Entity, f32)> {
        let is_friendly = bolt == Bolt::Friendly;
        let hitboxes = (self.hitboxes.iter())
            .filter(|(entity, ..)| is_friendly || self.landers.contains(*entity))
            .map(|(entity, hitbox, motion)| (entity, hitbox.target(motion)));
        let walkers = self.walkers.iter().filter(|_| !is_friendly);
        let all = hitboxes.chain(walkers.map(|(entity, walker)| (entity, walker.target())));
        let met = |(entity, target): (Entity, Target)| {
            Some((entity, target.distance_along(origin, direction)?))
        };
        all.filter_map(met).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// A lander with nobody aboard is only cover.
    fn strike(&mut self, bolt: Bolt, actor: Entity, at: Vec3, toward: Vec3) {
        if let Ok((mut damage, record, is_crewed)) = self.landers.get_mut(actor) {
            if is_crewed && bolt != Bolt::Friendly {
                damage.take_bolt(record.blow_factor());
            }
            self.events.write(FightEventKind::HullHit.at(at));
        } else if let Bolt::Hostile { harm } = bolt {
            let from = at + 10.0 * toward;
            self.injuries.write(Injured { astronaut: actor, harm, from, injury: Injury::Bolt });
        } else {
            self.drone_hits.write(DroneHit { drone: actor, at, toward });
        }
    }
}

pub fn fly_bolts(
    mut commands: Commands,
    mut bolts: Query<(Entity, &Bolt, &mut Flown, &mut ActorMotion)>,
    mut targets: BoltTargets,
    ground: Res<Ground>,
    mut sand: ResMut<SandSimulation>,
    time: Res<Time>,
) {
    for (entity, &bolt, mut flown, mut motion) in &mut bolts {
        let now @ Motion { position, velocity, .. } = motion.current;
        let (direction, length) = (velocity * time.delta_secs()).normalize_and_length();
        let voxel = ground.firm_raycast(position, direction, length);
        let reach = voxel.map_or(length, |hit| hit.distance);
        let actor = targets.first_along(bolt, position, direction);
        flown.0 += length;
        if let Some((actor, distance)) = actor.filter(|&(_, distance)| distance <= reach) {
            targets.strike(bolt, actor, position + direction * distance, -direction);
        } else if let Some(hit) = voxel {
            let (at, normal) = (Vec3::from(hit.point), Vec3::from(hit.normal));
            let landing = at + Vec3::Y + direction.with_y(0.0).reflect(normal) * CHIP_THROW;
            sand.thread.order(move |sand| sand.chip(at - 0.1 * normal, landing));
            targets.events.write(FightEventKind::GroundHit(normal).at(at));
        } else if flown.0 < if bolt == Bolt::Friendly { FRIENDLY_RANGE } else { HOSTILE_RANGE } {
            motion.advance(Motion { position: position + direction * length, ..now });
            continue;
        }
        commands.entity(entity).despawn();
    }
}
