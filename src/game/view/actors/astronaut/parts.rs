//! The children of the astronaut's model: a mesh for each bone, the helmet lamp, and what glows.

use bevy::{mesh::MeshTag, prelude::*};

use super::{
    mesh::{self, MUZZLE, NOZZLE},
    model::{AstronautModel, blend_pose},
    skeleton::{Bone, Side},
};
use crate::{
    game::{
        sim::{Astronaut, AstronautSuit},
        view::{
            actors::{
                glow::{FRIENDLY, HOSTILE, Shine, glow_tag, orb, shining},
                model::ModelSystems,
                shapes::{ball, lathe, pointing},
            },
            lights::{BlobShadow, Lamp},
            shading::MaterialKind,
            visibility,
        },
    },
    worldgen::ramp,
};

/// The helmet lamp. It shines from a little ahead, so as not to light the helmet.
const HELMET_LAMP: Lamp = Lamp { color: Vec3::new(48.0, 45.0, 38.0), half_angle: 0.65 };
const LAMP_PLACE: Vec3 = Vec3::new(0.0, 0.75, -0.2);
const FLAME_COLOR: Vec3 = Vec3::new(1.0, 0.42, 0.08);
/// The flame's radius along its length, in m.
const FLAME: [[f32; 2]; 4] = [[0.0, -0.85], [0.075, -0.3], [0.085, -0.1], [0.05, 0.0]];
/// The radius of the shield's shell, in m.
const SHELL_RADIUS: f32 = 1.15;
/// How long a muzzle flash lasts, in s.
const FLASH_SECONDS: f32 = 0.07;
/// Where the relic is held, on the left forearm.
const RELIC_PLACE: Vec3 = Vec3::new(0.0, -0.5, 0.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_parts);
    let systems = (place_bones, aim_lamp, place_glows);
    app.add_systems(Update, systems.in_set(ModelSystems::Animate).after(blend_pose));
}

/// Marks the helmet lamp.
#[derive(Component)]
struct HelmetLamp;

/// Which of the astronaut's glows this is.
#[derive(Component, Clone, Copy)]
enum AstronautGlow {
    Flame(Side),
    MuzzleFlash,
    /// The shield, which shows when it is hit, brightest toward the hit.
    Shell,
}

/// Where the relic is on the model, if it is being carried.
pub fn carried_relic(model: &AstronautModel) -> Option<Transform> {
    model.is_laden.then(|| {
        Bone::Forearm(Side::Left).place(&model.pose) * Transform::from_translation(RELIC_PLACE)
    })
}

fn spawn_parts(
    mut commands: Commands,
    model: Single<Entity, With<AstronautModel>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let on_model = ChildOf(*model);
    commands.entity(*model).insert(BlobShadow { radius: 0.5 });
    commands.spawn((HelmetLamp, Lamp::default(), on_model.clone()));
    for bone in Bone::all() {
        let drawn = (Mesh3d(meshes.add(mesh::build(bone)?)), MaterialKind::Craft);
        commands.spawn((bone, drawn, on_model.clone()));
    }
    let flame =
        shining(lathe(&FLAME, 8, default()), |at| Shine { core: 3.0 + 2.5 * at.y, ..default() });
    let shell = shining(ball(Vec3::ZERO, 1.0, default()), |at| {
        let nearness = ramp(0.2, 1.0, at.y);
        Shine { core: 0.5 * nearness, rim: 0.5 + nearness, lattice: 0.08 + nearness, cover: 0.0 }
    });
    for (glow, mesh) in [
        (AstronautGlow::Flame(Side::Left), flame.clone()),
        (AstronautGlow::Flame(Side::Right), flame),
        (AstronautGlow::MuzzleFlash, orb()),
        (AstronautGlow::Shell, shell),
    ] {
        let drawn = (Mesh3d(meshes.add(mesh)), MaterialKind::Glow, MeshTag(0));
        commands.spawn((glow, drawn, on_model.clone()));
    }
    Ok(())
}

fn place_bones(mut bones: Query<(&Bone, &mut Transform)>, model: Single<&AstronautModel>) {
    for (bone, mut place) in &mut bones {
        place.set_if_neq(bone.place(&model.pose));
    }
}

/// The lamp follows the aim, so that it lights what the player looks at.
fn aim_lamp(
    lamp: Single<(&mut Lamp, &mut Transform), With<HelmetLamp>>,
    model: Single<(&AstronautModel, &Transform), Without<HelmetLamp>>,
) {
    let ((mut lamp, mut place), (model, body)) = (lamp.into_inner(), *model);
    *lamp = if model.is_present && !model.is_dead { HELMET_LAMP } else { default() };
    *place = Transform::from_translation(LAMP_PLACE)
        .looking_to(body.rotation.inverse() * model.aim, Vec3::Y);
}

fn place_glows(
    mut glows: Query<(&AstronautGlow, &mut Transform, &mut MeshTag, &mut Visibility)>,
    model: Single<(&AstronautModel, &Transform), Without<AstronautGlow>>,
    suits: Query<&AstronautSuit, With<Astronaut>>,
    time: Res<Time>,
) {
    let (model, body) = *model;
    let on = |bone: Bone, at: Vec3| bone.place(&model.pose) * Transform::from_translation(at);
    for (&glow, mut place, mut tag, mut shown) in &mut glows {
        let (wanted, color, strength) = match glow {
            AstronautGlow::Flame(side) => {
                let flicker = 1.0 + 0.2 * (70.0 * time.elapsed_secs() + side.sign()).sin();
                let nozzle = on(Bone::Chest, NOZZLE.with_x(side.sign() * NOZZLE.x));
                (
                    nozzle.with_scale(Vec3::ONE.with_y(flicker)),
                    FLAME_COLOR,
                    f32::from(model.is_jetting),
                )
            }
            AstronautGlow::MuzzleFlash => {
                let muzzle =
                    on(Bone::Forearm(Side::Right), MUZZLE).with_scale(Vec3::new(0.14, 0.25, 0.14));
                (
                    muzzle,
                    FRIENDLY,
                    f32::from(model.is_aiming && model.seconds_since_shot < FLASH_SECONDS),
                )
            }
            AstronautGlow::Shell => {
                let toward = (body.rotation.inverse() * (model.hit_from - body.translation))
                    .normalize_or(Vec3::Y);
                let is_holding = suits.iter().any(|suit| suit.shield > 0.0);
                let shell = pointing(Vec3::ZERO, toward).with_scale(Vec3::splat(SHELL_RADIUS));
                (shell, if is_holding { FRIENDLY } else { HOSTILE }, model.hit)
            }
        };
        shown.set_if_neq(visibility(strength > 0.0));
        if strength > 0.0 {
            (*place, *tag) = (wanted, glow_tag(color, strength));
        }
    }
}
