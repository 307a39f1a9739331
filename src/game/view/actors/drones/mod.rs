//! The drones' models. A body is always opaque; what it feels shows in the glows on and round it.

mod mesh;
mod parts;

use bevy::prelude::*;

use super::{
    glow::HOSTILE,
    model::{GameTime, ModelOf, ModelSystems},
};
use crate::{
    game::{
        sim::{ActorMotion, Attack, Drone, DroneAwareness, FightEvent, FightEventKind, Ground},
        view::lights::{BlobShadow, Lamp},
    },
    raid::{DroneKind, awareness::Alertness},
};
use parts::DroneKit;

/// How fast a flash fades, in 1/s.
const FLASH_FADE: f32 = 6.0;
/// A deflected bolt lights the shield of any warden within this distance, in m.
const SHIELD_REACH: f32 = 2.0;
/// The light that a drone casts at rest and at the end of its wind-up, against its colour.
const LIGHT: [f32; 2] = [2.0, 40.0];

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, parts::build_kit).add_systems(
        Update,
        (
            spawn_models.in_set(ModelSystems::Spawn),
            (read_drones, flash_shields, parts::pose_parts).chain().in_set(ModelSystems::Animate),
        ),
    );
}

/// A drone as it is seen on this frame.
#[derive(Component)]
#[require(Transform, Visibility, Lamp)]
struct DroneModel {
    kind: DroneKind,
    alertness: Alertness,
    charge: Option<f32>,
    health: f32,
    /// How fresh the latest hits on its body and its shield are, from 1 down to 0.
    flash: f32,
    shield_flash: f32,
    /// How far it has gone, and how far it can see straight ahead; in m.
    travelled: f32,
    sight: f32,
}

/// The colour of a drone's eye and cone, and of its mark on the HUD.
pub fn alertness_color(alertness: Alertness) -> Vec3 {
    match alertness {
        Alertness::Calm => Vec3::new(0.75, 0.35, 1.0),
        Alertness::Searching => Vec3::new(1.0, 0.6, 0.03),
        Alertness::Hunting => HOSTILE,
    }
}

fn spawn_models(
    mut commands: Commands,
    drones: Query<(Entity, &Drone), Added<Drone>>,
    kit: Res<DroneKit>,
) {
    for (entity, &Drone { kind, health }) in &drones {
        let model = DroneModel {
            kind,
            alertness: default(),
            charge: None,
            health,
            flash: 0.0,
            shield_flash: 0.0,
            travelled: 0.0,
            sight: 0.0,
        };
        let shadow = BlobShadow { radius: 0.7 * kind.spec().radius };
        let model = commands.spawn((Name::new("Drone model"), ModelOf(entity), model, shadow)).id();
        kit.spawn_parts(&mut commands, kind, model);
    }
}

fn read_drones(
    mut models: Query<(&mut DroneModel, &mut Lamp, &Transform, &ModelOf)>,
    drones: Query<(&Drone, &DroneAwareness, &Attack, &ActorMotion)>,
    ground: If<Res<Ground>>,
    time: GameTime,
) {
    for (mut model, mut lamp, place, of) in &mut models {
        let Ok((drone, awareness, attack, motion)) = drones.get(of.0) else { continue };
        let faded = |flash: f32| (flash - FLASH_FADE * time.delta_secs()).max(0.0);
        let range = drone.kind.spec().sight;
        let wall = ground.raycast(place.translation, *place.forward(), range);
        let sight = wall.map_or(range, |hit| (hit.distance + 0.3 * range).min(range));
        *model = DroneModel {
            kind: drone.kind,
            alertness: awareness.alertness,
            charge: attack.charge,
            health: drone.health,
            flash: if drone.health < model.health { 1.0 } else { faded(model.flash) },
            shield_flash: faded(model.shield_flash),
            travelled: model.travelled + motion.current.horizontal_speed() * time.delta_secs(),
            sight: model.sight.lerp(sight, (4.0 * time.delta_secs()).min(1.0)),
        };
        let light = LIGHT[0].lerp(LIGHT[1], attack.charge.unwrap_or(0.0));
        *lamp = Lamp::all_round(light * alertness_color(awareness.alertness));
    }
}

fn flash_shields(
    mut models: Query<(&mut DroneModel, &Transform)>,
    mut events: MessageReader<FightEvent>,
) {
    for event in events.read().filter(|event| event.kind == FightEventKind::Deflected) {
        for (mut model, place) in &mut models {
            if place.translation.distance(event.at) < SHIELD_REACH {
                model.shield_flash = 1.0;
            }
        }
    }
}
