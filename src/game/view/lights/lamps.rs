//! Lamps: the lights that move. Put a [`Lamp`] on any entity, and it lights what is near.

use bevy::prelude::*;

use crate::game::{
    sim::Ground,
    view::{
        CameraOverride, LanderModel, ReducedMotion, SceneCamera, ViewSystems,
        actors::{ModelOf, ModelSystems},
        shading::{ActiveLook, linear},
    },
};

/// Where the flame and the beam shine from, on a lander.
const NOZZLE: Vec3 = Vec3::new(0.0, -2.2, 0.0);
const BEAM_HOUSING: Vec3 = Vec3::new(0.0, -0.8, -2.2);
/// The way that the beam points: ahead and down.
const BEAM_AIM: Vec3 = Vec3::new(0.0, -0.8, -1.0);
const FLAME: Vec3 = Vec3::new(130.0, 58.0, 20.0);
/// The light of an explosion at its height, how fast that dies in 1/s, and the fire that is left.
const FLASH: Vec3 = Vec3::new(3000.0, 1300.0, 350.0);
const FLASH_FADE: f32 = 3.0;
const FIRE: Vec3 = Vec3::new(150.0, 55.0, 12.0);
/// A fire shines from this far above the wreck, in m.
const FIRE_HEIGHT: f32 = 3.5;
const BEAM: Lamp = Lamp { color: Vec3::new(90.0, 84.0, 70.0), half_angle: 0.6 };
/// The free camera's lamp.
const TORCH: Lamp = Lamp { color: Vec3::new(72.0, 68.0, 58.0), half_angle: 0.65 };
/// The free camera lights its lamp under a roof that is within this many metres.
const HIGHEST_ROOF: f32 = 60.0;

pub fn plugin(app: &mut App) {
    let systems = (fit_lander_lamps, switch_lander_lamps, switch_torch).chain();
    app.add_systems(Update, systems.in_set(ViewSystems::Pose).after(ModelSystems::Animate));
}

/// A light that shines along its entity's forward direction. It casts no shadows.
#[derive(Component, Clone, Copy, Default)]
#[require(Transform)]
pub struct Lamp {
    /// The linear light that it would give at 1 m. It fades with the square of the distance.
    pub color: Vec3,
    /// From the middle of its cone to the edge, in radians. With π it shines all round.
    pub half_angle: f32,
}

impl Lamp {
    pub fn all_round(color: Vec3) -> Self {
        Self { color, half_angle: std::f32::consts::PI }
    }
}

/// Which of its parent lander's lamps this is.
#[derive(Component)]
enum LanderLamp {
    Flame,
    Beam,
}

fn fit_lander_lamps(mut commands: Commands, models: Query<Entity, Added<LanderModel>>) {
    for model in &models {
        let beam = Transform::from_translation(BEAM_HOUSING).looking_to(BEAM_AIM, Vec3::Y);
        let flame = Transform::from_translation(NOZZLE);
        commands.spawn((LanderLamp::Flame, Lamp::default(), flame, ChildOf(model)));
        commands.spawn((LanderLamp::Beam, Lamp::default(), beam, ChildOf(model)));
    }
}

fn switch_lander_lamps(
    mut lamps: Query<(&mut Lamp, &mut Transform, &LanderLamp, &ChildOf)>,
    models: Query<&LanderModel, With<ModelOf>>,
    look: Res<ActiveLook>,
    reduced_motion: Res<ReducedMotion>,
) {
    for (mut lamp, mut place, kind, parent) in &mut lamps {
        *lamp = match (kind, models.get(parent.parent())) {
            (LanderLamp::Flame, Ok(model)) if model.is_blown_up() => {
                let age = model.wrecked_for;
                let flash = FLASH * (-FLASH_FADE * age).exp() * look.exhaust.explosion;
                let flicker = 0.2 * (11.0 * age).sin() * (4.3 * age).sin();
                place.translation = model.motion.rotation.inverse() * Vec3::Y * FIRE_HEIGHT;
                Lamp::all_round(FIRE + (flash + FIRE * flicker) * f32::from(!reduced_motion.0))
            }
            (LanderLamp::Flame, Ok(model)) => {
                place.translation = NOZZLE;
                Lamp::all_round(
                    FLAME * linear(look.exhaust.tint) * model.throttle * look.light.engine,
                )
            }
            (LanderLamp::Beam, Ok(model)) if model.wreck.is_none() => BEAM,
            _ => default(),
        };
    }
}

/// Away from the lander, the camera needs a lamp of its own in caves and rooms.
fn switch_torch(
    mut commands: Commands,
    camera: Single<Entity, With<SceneCamera>>,
    pose: Option<Res<CameraOverride>>,
    ground: Option<Res<Ground>>,
) {
    let roof = pose
        .zip(ground)
        .and_then(|(pose, ground)| ground.raycast(pose.0.translation, Vec3::Y, HIGHEST_ROOF));
    let is_roofed = roof.is_some_and(|roof| !roof.material.is_leaves());
    commands.entity(*camera).insert(if is_roofed { TORCH } else { default() });
}
