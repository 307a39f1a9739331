//! Survivors' models: the astronaut's body, waving under a shaft of light until it can walk over.

use bevy::prelude::*;

use super::{
    mesh,
    model::{AstronautModel, strides},
    pose::Pose,
    skeleton::Bone,
};
use crate::game::{
    sim::{ActorMotion, Survivor, SurvivorState},
    view::{
        actors::{
            glow::{GOAL_AMBER, glow_tag, orb, shaft},
            model::{GameTime, ModelOf, ModelSystems},
        },
        lights::{BlobShadow, Lamp},
        shading::MaterialKind,
    },
};

/// The flare over each is this high over their hips, in m, and casts this much light.
const FLARE_HEIGHT: f32 = 1.5;
const FLARE_LIGHT: f32 = 30.0;
/// How fast limbs follow their goals, in 1/s.
const POSE_RATE: f32 = 14.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            spawn_models.in_set(ModelSystems::Spawn),
            (pose_models, place_bones).chain().in_set(ModelSystems::Animate),
        ),
    );
}

/// How a survivor stands on this frame.
#[derive(Component, Default)]
#[require(Transform, Visibility)]
struct SurvivorModel {
    pose: Pose,
    stride: f32,
    seconds: f32,
}

/// A bone of a survivor's model, which is its parent.
#[derive(Component)]
struct SurvivorBone(Bone);

fn spawn_models(
    mut commands: Commands,
    survivors: Query<Entity, Added<Survivor>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    for survivor in &survivors {
        let mut glow =
            |mesh| (Mesh3d(meshes.add(mesh)), MaterialKind::Glow, glow_tag(GOAL_AMBER, 0.75));
        let flare = Transform::from_xyz(0.0, FLARE_HEIGHT, 0.0).with_scale(Vec3::splat(0.25));
        let model = commands.spawn((
            (
                Name::new("Survivor model"),
                SurvivorModel::default(),
                ModelOf(survivor),
                BlobShadow { radius: 0.5 },
            ),
            children![
                glow(shaft(FLARE_HEIGHT)),
                (glow(orb()), flare, Lamp::all_round(FLARE_LIGHT * GOAL_AMBER))
            ],
        ));
        let model = model.id();
        for bone in Bone::all() {
            let drawn = (Mesh3d(meshes.add(mesh::build(bone)?)), MaterialKind::Craft);
            commands.spawn((SurvivorBone(bone), drawn, ChildOf(model)));
        }
    }
    Ok(())
}

fn pose_models(
    mut models: Query<(&mut SurvivorModel, &ModelOf)>,
    survivors: Query<(&Survivor, &ActorMotion)>,
    time: GameTime,
) {
    for (mut model, of) in &mut models {
        let Ok((survivor, motion)) = survivors.get(of.0) else { continue };
        let (speed, seconds) = (motion.current.velocity.length(), time.delta_secs());
        model.seconds += seconds;
        model.stride = (model.stride + strides(speed, seconds)).fract();
        let walking = AstronautModel {
            is_grounded: true,
            local_velocity: speed * Vec3::NEG_Z,
            stride: model.stride,
            ..default()
        };
        let pose = match survivor.state {
            SurvivorState::Coming => Pose::of(&walking),
            SurvivorState::Waiting | SurvivorState::CutOff => Pose::waving(model.seconds),
        };
        let pose = if survivor.person.is_hurt { pose.limping() } else { pose };
        model.pose = model.pose.lerp(pose, (POSE_RATE * seconds).min(1.0));
    }
}

fn place_bones(
    mut bones: Query<(&SurvivorBone, &ChildOf, &mut Transform)>,
    models: Query<&SurvivorModel>,
) -> Result {
    for (bone, parent, mut place) in &mut bones {
        *place = bone.0.place(&models.get(parent.parent())?.pose);
    }
    Ok(())
}
