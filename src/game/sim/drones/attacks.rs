//! Attacks. Each is announced by a wind-up, after which a sentry fires a bolt, a warden a fan of
//! them, and a crawler destroys itself.

use bevy::prelude::*;

use super::{
    components::*,
    senses::{CurrentQuarry, Quarry},
};
use crate::{
    game::sim::{
        actor::ActorMotion,
        fight::{Bolt, FightEvent, FightEventKind},
    },
    raid::DroneKind,
};

/// The speed of a bolt at an astronaut and at a lander, in m/s.
const ANTI_PERSONNEL_SPEED: f32 = 21.0;
const ANTI_AIR_SPEED: f32 = 45.0;
/// A drone fires at what is within this many radians of its front.
const FIELD_OF_FIRE: f32 = 0.6;
/// The angles of a warden's bolts from the middle of their fan, in radians.
const FAN: [f32; 3] = [-0.3, 0.0, 0.3];
/// No drone attacks for this long after the relic is taken.
pub const HEAD_START_SECONDS: f32 = 3.5;
/// A crawler lights its fuse this near its quarry, and this far under one who jumps; in m.
const FUSE_REACH: f32 = 2.6;
const FUSE_HEIGHT: f32 = 6.0;

/// Taking the relic gives a head start.
pub fn jam_weapons(mut attacks: Query<&mut Attack>, mut events: MessageReader<FightEvent>) {
    if events.read().filter(|event| event.kind == FightEventKind::RelicTaken).count() > 0 {
        attacks
            .iter_mut()
            .for_each(|mut attack| *attack = Attack { charge: None, cooldown: HEAD_START_SECONDS });
    }
}

pub fn attack(
    mut commands: Commands,
    mut drones: Query<(&mut Drone, &mut Attack, &DroneAwareness, &Roaming, &ActorMotion)>,
    quarry: Res<CurrentQuarry>,
    time: Res<Time>,
    mut events: MessageWriter<FightEvent>,
) {
    for (mut drone, mut attack, awareness, roaming, motion) in &mut drones {
        let (kind, spec, eye) = (drone.kind, drone.kind.spec(), motion.current.position);
        let quarry = quarry.filter(|quarry| {
            awareness.is_engaged() && can_attack(kind, eye, roaming.facing, quarry)
        });
        attack.cooldown -= time.delta_secs();
        attack.charge = attack.charge.map(|charge| charge + time.delta_secs() / spec.wind_up);
        if attack.charge.is_none() && attack.cooldown <= 0.0 && quarry.is_some() {
            attack.charge = Some(0.0);
            events.write(FightEventKind::WindUp(kind).at(eye));
        }
        if attack.charge.take_if(|charge| *charge >= 1.0).is_none() {
            continue;
        }
        attack.cooldown = spec.cooldown;
        let spread: &[f32] = match kind {
            DroneKind::Sentry => &[0.0],
            DroneKind::Warden => &FAN,
            DroneKind::Crawler => {
                drone.health = 0.0;
                continue;
            }
        };
        // A warden fires where it is looking, and so does a sentry that has lost its quarry.
        let speed = if quarry.is_some_and(|quarry| quarry.is_lander) {
            ANTI_AIR_SPEED
        } else {
            ANTI_PERSONNEL_SPEED
        };
        let led = quarry.filter(|_| kind == DroneKind::Sentry);
        let aim = led.and_then(|quarry| (quarry.target.lead(eye, speed) - eye).try_normalize());
        for &angle in spread {
            let direction = Quat::from_rotation_y(angle) * aim.unwrap_or(roaming.facing);
            commands.spawn(Bolt::Hostile { harm: spec.harm }.fired(eye, direction * speed));
            events.write(FightEventKind::DroneFired.at(eye));
        }
    }
}

fn can_attack(kind: DroneKind, eye: Vec3, facing: Vec3, quarry: &Quarry) -> bool {
    let offset = quarry.target.centre - eye;
    match kind {
        DroneKind::Crawler => offset.xz().length() < FUSE_REACH && offset.y.abs() < FUSE_HEIGHT,
        DroneKind::Sentry | DroneKind::Warden => offset.angle_between(facing) < FIELD_OF_FIRE,
    }
}
