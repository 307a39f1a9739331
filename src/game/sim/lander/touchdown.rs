//! Watches what each lander touches, and reports when it comes to rest, whole or not.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::prelude::*;

use super::components::{BodyParts, Damage, Engine, FlightRecord, Instruments, Legs, ShutDown};
use crate::{
    flight::{
        Motion,
        craft::PADS,
        touchdown::{Outcome, Touch},
    },
    game::sim::{GeneratedWorld, Ground, actor::ActorMotion, tick::TickSystems},
};

/// The time between the samples of a descent.
const SAMPLE_SECONDS: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.add_message::<CameToRest>().add_systems(
        FixedUpdate,
        (keep_records, judge_contacts).chain().in_set(TickSystems::Judge),
    );
}

/// Written when a lander settles on its legs, or is put out of action. It ends nothing by itself:
/// that is for the lander's job to decide.
#[derive(Message)]
pub struct CameToRest {
    pub lander: Entity,
    pub outcome: Outcome,
    /// Why, in words for the player.
    pub reason: String,
}

/// Finds what a lander is touching.
#[derive(SystemParam)]
struct Contacts<'w, 's> {
    landers: Query<'w, 's, (&'static BodyParts, &'static Legs)>,
    rapier: ReadRapierContext<'w, 's>,
    ground: Res<'w, Ground>,
    world: Res<'w, GeneratedWorld>,
}

impl Contacts<'_, '_> {
    fn of(&self, lander: Entity, motion: &Motion) -> Result<Touch> {
        let (rapier, (parts, legs)) = (self.rapier.single()?, self.landers.get(lander)?);
        let presses = |&part: &Entity| {
            // Contacts with voxels are solved in clusters, whose impulses only the raw pair has.
            rapier.contact_pairs_with(part).any(|pair| pair.raw.total_impulse_magnitude() > 0.0)
        };
        let is_wet =
            |&point: &Vec3| self.ground.is_liquid(motion.position + motion.rotation * point);
        let is_in_liquid = PADS.iter().chain([&Vec3::ZERO]).any(is_wet);
        Ok(Touch {
            legs: legs.touches() || parts.legs.iter().any(presses),
            hull: parts.hull.iter().any(presses),
            liquid: is_in_liquid.then_some(self.world.planet().liquid.kind),
        })
    }
}

fn keep_records(
    mut landers: Query<(&mut FlightRecord, &Instruments, &Engine), Without<ShutDown>>,
    time: Res<Time>,
) {
    for (mut record, instruments, engine) in &mut landers {
        let seconds = record.seconds;
        let is_due = record.descent.last().is_none_or(|(last, _)| seconds >= last + SAMPLE_SECONDS);
        if is_due && !instruments.is_down {
            record.descent.push((seconds, instruments.motion));
        }
        record.seconds += time.delta_secs();
        // A lander that ran dry while lifting off has flown all that it can.
        record.judge.has_flown |= engine.tank.left <= 0.0;
    }
}

fn judge_contacts(
    mut commands: Commands,
    mut landers: Query<(Entity, &ActorMotion, &mut FlightRecord), Without<ShutDown>>,
    contacts: Contacts,
    mut rests: MessageWriter<CameToRest>,
    time: Res<Time>,
) -> Result {
    for (lander, ActorMotion { previous, current }, mut record) in &mut landers {
        let touch = contacts.of(lander, current)?;
        let judged = record.judge.watch(previous, current, touch, time.delta_secs());
        let was_at_rest = std::mem::replace(&mut record.is_at_rest, judged.is_some());
        let Some((outcome, reason)) = judged else { continue };
        if let Some(damage) = damage_from(outcome) {
            commands.entity(lander).insert(damage);
        } else if was_at_rest {
            continue;
        }
        rests.write(CameToRest { lander, outcome, reason });
    }
    Ok(())
}

fn damage_from(outcome: Outcome) -> Option<Damage> {
    match outcome {
        Outcome::Crashed => Some(Damage::Crushed),
        Outcome::Burned => Some(Damage::Burned),
        Outcome::Sank => Some(Damage::Flooded),
        Outcome::Landed | Outcome::Timeout => None,
    }
}
