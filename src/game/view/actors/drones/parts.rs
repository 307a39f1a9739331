//! The children of a drone's model, and how each shows what the drone is doing.

use bevy::{mesh::MeshTag, prelude::*};

use super::{DroneModel, alertness_color, mesh};
use crate::{
    game::view::{
        ReducedMotion,
        actors::glow::{HOSTILE, Shine, glow_tag, orb, shining},
        shading::MaterialKind,
        visibility,
    },
    raid::{DroneKind, awareness::Alertness},
};

const SHIELD_COLOR: Vec3 = Vec3::new(0.9, 0.15, 0.75);
/// A crawler's legs go through this many radians of their cycle in a metre.
const LEG_CYCLE: f32 = 4.0;
/// A wind-up's ball of light grows to this many times the eye.
const CHARGE_GROWTH: f32 = 2.2;
/// How many times a crawler flashes while its fuse burns.
const FUSE_FLASHES: f32 = 4.0;

/// Which part of its parent's model this is.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum DronePart {
    Body,
    /// A crawler's three legs that start their cycle with this sign.
    Legs(f32),
    Eye,
    /// A white skin over the body, which shows when it is hit.
    Flash,
    /// The light that swells before an attack.
    Charge,
    Cone,
    Shield,
}

/// The parts of every kind of drone.
#[derive(Resource)]
pub(super) struct DroneKit(Vec<(DroneKind, DronePart, Handle<Mesh>)>);

impl DroneKit {
    pub fn spawn_parts(&self, commands: &mut Commands, kind: DroneKind, model: Entity) {
        for (_, part, mesh) in self.0.iter().filter(|(of, ..)| *of == kind).cloned() {
            let is_solid = matches!(part, DronePart::Body | DronePart::Legs(_));
            let material = if is_solid { MaterialKind::Craft } else { MaterialKind::Glow };
            commands.spawn((part, Mesh3d(mesh), material, MeshTag(0), ChildOf(model)));
        }
    }
}

pub(super) fn build_kit(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    let mut parts = vec![
        (DroneKind::Sentry, DronePart::Cone, mesh::cone()),
        (DroneKind::Crawler, DronePart::Legs(-1.0), mesh::tripod(-1.0)?),
        (DroneKind::Crawler, DronePart::Legs(1.0), mesh::tripod(1.0)?),
        (DroneKind::Warden, DronePart::Shield, mesh::shield()?),
    ];
    for kind in DroneKind::ALL {
        let body = mesh::body(kind)?;
        let flash =
            shining(body.clone(), |_| Shine { core: 1.2, rim: 1.2, lattice: 0.0, cover: 0.8 });
        let eye = shining(orb(), |_| Shine { core: 2.2, rim: 0.8, lattice: 0.0, cover: 0.7 });
        let own = [
            (DronePart::Body, body),
            (DronePart::Flash, flash),
            (DronePart::Eye, eye),
            (DronePart::Charge, orb()),
        ];
        parts.extend(own.map(|(part, mesh)| (kind, part, mesh)));
    }
    let kit = parts.into_iter().map(|(kind, part, mesh)| (kind, part, meshes.add(mesh)));
    commands.insert_resource(DroneKit(kit.collect()));
    Ok(())
}

pub(super) fn pose_parts(
    mut parts: Query<(&DronePart, &mut Transform, &mut MeshTag, &mut Visibility, &ChildOf)>,
    models: Query<&DroneModel>,
    reduced_motion: Res<ReducedMotion>,
) -> Result {
    for (&part, mut place, mut tag, mut shown, parent) in &mut parts {
        let model = models.get(parent.parent())?;
        place.set_if_neq(model.place_of(part));
        if let Some((color, strength)) = model.glow_of(part, reduced_motion.0) {
            tag.set_if_neq(glow_tag(color, strength));
            shown.set_if_neq(visibility(strength > 0.0));
        }
    }
    Ok(())
}

impl DroneModel {
    fn place_of(&self, part: DronePart) -> Transform {
        let (eye, radius) = mesh::eye(self.kind);
        let at_eye = |scale: f32| Transform::from_translation(eye).with_scale(Vec3::splat(scale));
        match part {
            DronePart::Body | DronePart::Shield => Transform::IDENTITY,
            DronePart::Legs(sign) => {
                let (swing, lift) = (LEG_CYCLE * self.travelled).sin_cos();
                Transform::from_xyz(0.0, 0.12 * (sign * lift).max(0.0), -0.2 * sign * swing)
            }
            DronePart::Eye => at_eye(radius),
            DronePart::Flash => Transform::from_scale(Vec3::splat(1.04)),
            DronePart::Charge => {
                at_eye(radius * 1.3.lerp(CHARGE_GROWTH, self.charge.unwrap_or(0.0)))
            }
            DronePart::Cone => at_eye(self.sight.max(0.1)),
        }
    }

    /// The colour and the strength of a part that glows.
    fn glow_of(&self, part: DronePart, is_steady: bool) -> Option<(Vec3, f32)> {
        let color = alertness_color(self.alertness);
        let is_blinking = self.kind == DroneKind::Crawler && !is_steady;
        let blink =
            |charge: f32| if is_blinking { (FUSE_FLASHES * charge).fract() } else { charge };
        Some(match part {
            DronePart::Body | DronePart::Legs(_) => return None,
            DronePart::Eye => (color, 1.0),
            DronePart::Flash => (Vec3::ONE, self.flash),
            DronePart::Charge => {
                self.charge.map_or((color, 0.12), |charge| (HOSTILE, 0.35 + 0.65 * blink(charge)))
            }
            DronePart::Cone => (color, f32::from(self.alertness != Alertness::Hunting)),
            DronePart::Shield => {
                (SHIELD_COLOR.lerp(Vec3::ONE, self.shield_flash), 0.55 + 0.45 * self.shield_flash)
            }
        })
    }
}
