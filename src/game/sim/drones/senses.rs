//! What drones see and hear. Every line of sight is a ray through the voxels.

use bevy::{ecs::query::QueryData, prelude::*};

use super::components::*;
use crate::{
    game::sim::{
        Ground,
        actor::{ActorMotion, Hitbox, Player},
        astronaut::{AstronautSuit, Dead, HasRelic, Walker},
        fight::{FightEvent, FightEventKind},
        lander::Wreck,
    },
    raid::{
        DroneKind,
        aiming::{Target, is_in_sight},
        awareness::Alertness,
    },
};

/// A hunting drone sees an astronaut this far off, in m.
const HUNTING_SIGHT: f32 = 42.0;
/// A sentry notices a crewed lander this far off, and one that has the relic this far; in m.
const LANDER_SIGHT: f32 = 30.0;
const ESCAPE_SIGHT: f32 = 90.0;
/// Within this distance, in m, a drone notices someone on any side.
const TOUCHING: f32 = 3.0;
/// How far a shot, the call of a drone that sees or is hit, and an explosion are heard; in m.
const SHOT_EARSHOT: f32 = 14.0;
const CALL_EARSHOT: f32 = 22.0;
const BLAST_EARSHOT: f32 = 28.0;

/// Whom the drones are after, if anyone: the player's actor, while it is in one piece.
#[derive(Resource, Default, Deref)]
pub struct CurrentQuarry(Option<Quarry>);

/// The player's actor, as the drones see it.
#[derive(Clone, Copy)]
pub struct Quarry {
    pub target: Target,
    /// The ground that paths to it lead to.
    pub feet: Vec3,
    pub is_lander: bool,
    pub has_relic: bool,
}

/// What the quarry is made from, of the player's actor.
#[derive(QueryData)]
pub struct PlayerActor {
    motion: &'static ActorMotion,
    walker: Option<&'static Walker>,
    hitbox: Option<&'static Hitbox>,
    has_relic: Has<HasRelic>,
}

/// A filter for the player's actor, unless it is dead or wrecked.
type LivingPlayer = (With<Player>, Without<Dead>, Without<Wreck>);

pub fn find_quarry(
    mut quarry: ResMut<CurrentQuarry>,
    players: Query<PlayerActor, LivingPlayer>,
    ground: Res<Ground>,
) {
    quarry.0 = players.iter().next().and_then(|player| {
        let of_lander = player.hitbox.map(|hitbox| hitbox.target(player.motion));
        let target = player.walker.map(Walker::target).or(of_lander)?;
        let feet = target.centre.with_y(ground.firm_floor_under(target.centre));
        Some(Quarry {
            target,
            feet,
            is_lander: player.walker.is_none(),
            has_relic: player.has_relic,
        })
    });
}

impl Quarry {
    /// Whether it is where this drone could see it, with nothing between.
    fn is_in_view_of(
        &self,
        kind: DroneKind,
        alertness: Alertness,
        eye: Vec3,
        facing: Vec3,
    ) -> bool {
        let (spec, offset) = (kind.spec(), self.target.centre - eye);
        let distance = offset.length();
        match (self.is_lander, alertness) {
            (true, _) if kind != DroneKind::Sentry => false,
            (true, _) => distance < if self.has_relic { ESCAPE_SIGHT } else { LANDER_SIGHT },
            (false, Alertness::Hunting) => distance < HUNTING_SIGHT,
            (false, _) => {
                let is_in_cone = offset.angle_between(facing) <= spec.half_angle;
                distance < if is_in_cone { spec.sight } else { TOUCHING }
            }
        }
    }
}

/// The relic gives away whoever has it, seen or not.
pub fn look(
    mut drones: Query<(&Drone, &Roaming, &ActorMotion, &mut DroneAwareness)>,
    quarry: Res<CurrentQuarry>,
    ground: Res<Ground>,
    time: Res<Time>,
    mut events: MessageWriter<FightEvent>,
) {
    for (drone, roaming, motion, mut awareness) in &mut drones {
        let (eye, before) = (motion.current.position, awareness.alertness);
        let seen = quarry
            .filter(|quarry| quarry.is_in_view_of(drone.kind, before, eye, roaming.facing))
            .map(|quarry| quarry.target.centre)
            .filter(|&centre| is_in_sight(&ground, eye, centre));
        awareness.watch(eye, seen, time.delta_secs());
        match awareness.alertness {
            now if now <= before => {}
            Alertness::Hunting => _ = events.write(FightEventKind::Sighting.at(eye)),
            _ => _ = events.write(FightEventKind::Suspicious.at(eye)),
        }
        if let Some(quarry) = quarry.filter(|quarry| quarry.has_relic) {
            awareness.alarm(quarry.target.centre);
        }
    }
}

pub fn listen(
    mut drones: Query<(&ActorMotion, &mut DroneAwareness)>,
    quarry: Res<CurrentQuarry>,
    mut events: MessageReader<FightEvent>,
) {
    for event in events.read() {
        let (earshot, source) = match (event.kind, quarry.0) {
            (FightEventKind::ToolFired, _) => (SHOT_EARSHOT, event.at),
            (FightEventKind::Destroyed(_), _) => (BLAST_EARSHOT, event.at),
            (FightEventKind::Sighting | FightEventKind::DroneHit, Some(quarry)) => {
                (CALL_EARSHOT, quarry.target.centre)
            }
            _ => continue,
        };
        for (motion, mut awareness) in &mut drones {
            let is_near = motion.current.position.distance(event.at) < earshot;
            if is_near && awareness.alertness != Alertness::Hunting {
                awareness.hear(source);
            }
        }
    }
}

pub fn recharge_in_cover(
    mut suits: Query<&mut AstronautSuit, (With<Player>, Without<Dead>)>,
    drones: Query<&DroneAwareness>,
    time: Res<Time>,
) {
    let is_seen = drones.iter().any(|drone| drone.is_engaged());
    suits.iter_mut().for_each(|mut suit| suit.rest(!is_seen, time.delta_secs()));
}
