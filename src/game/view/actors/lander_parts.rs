//! The parts of a lander's model, which are its children: they bend, gather soot and break off.

use bevy::{mesh::MeshTag, prelude::*};
use rand::RngExt;

use super::{
    lander_mesh::{self, Joint},
    lander_model::{LanderModel, read_landers},
    model::ModelSystems,
};
use crate::{
    flight::{Motion, debris::Debris},
    game::{
        sim::{GeneratedWorld, Ground, Paused},
        view::{Quality, shading::MaterialKind},
    },
    worldgen::RandomStream,
};

/// How far a small piece is thrown on level ground, at most, in m.
const THROW_DISTANCE: f32 = 17.0;
/// The share of the lander's level speed that its pieces keep.
const KEPT_SPEED: f32 = 0.4;
/// How fast a piece spins at most, in rad/s, for each m/s that it is thrown at.
const SPIN_PER_SPEED: f32 = 0.6;
/// How fast liquid slows a piece, in 1/s.
const LIQUID_DRAG: f32 = 6.0;

pub fn plugin(app: &mut App) {
    let build = build_meshes.run_if(resource_changed::<Quality>);
    let tumble =
        tumble_pieces.run_if(resource_exists::<GeneratedWorld>.and_then(resource_exists::<Ground>));
    let systems = (build, spawn_parts, attach_parts, tumble, tag_parts).chain();
    app.init_resource::<PartKit>();
    app.add_systems(Update, systems.in_set(ModelSystems::Animate).after(read_landers));
}

/// The parts that every lander is made of.
#[derive(Resource, Default)]
struct PartKit(Vec<(Name, Handle<Mesh>, LanderPart)>);

/// One part of its parent's model.
#[derive(Component, Clone)]
struct LanderPart {
    /// Where its centre is on a lander at rest.
    centre: Vec3,
    /// Its outermost points, from its centre.
    corners: Vec<Vec3>,
    joint: Joint,
    /// Its flight through the world, once it has broken off.
    loose: Option<Debris>,
}

/// A new quality replaces the meshes in place, so models keep their handles.
fn build_meshes(
    mut kit: ResMut<PartKit>,
    mut meshes: ResMut<Assets<Mesh>>,
    quality: Res<Quality>,
) -> Result {
    for (index, built) in lander_mesh::build(*quality != Quality::Low)?.into_iter().enumerate() {
        match kit.0.get(index) {
            Some((_, handle, part)) => {
                meshes.insert(handle, built.mesh.translated_by(built.centre - part.centre))?
            }
            None => {
                let part = LanderPart {
                    centre: built.centre,
                    corners: built.corners,
                    joint: built.joint,
                    loose: None,
                };
                kit.0.push((Name::new(built.name), meshes.add(built.mesh), part));
            }
        }
    }
    Ok(())
}

fn spawn_parts(
    mut commands: Commands,
    models: Query<Entity, Added<LanderModel>>,
    kit: Res<PartKit>,
) {
    for model in &models {
        for (name, mesh, part) in kit.0.iter().cloned() {
            commands.spawn((
                name,
                part,
                Mesh3d(mesh),
                MaterialKind::Craft,
                MeshTag(0),
                ChildOf(model),
            ));
        }
    }
}

/// Models are reused, so this also mends what was a wreck.
fn attach_parts(
    mut parts: Query<(&mut LanderPart, &mut Transform, &ChildOf)>,
    models: Query<&LanderModel>,
) -> Result {
    for (mut part, mut place, parent) in &mut parts {
        let model = models.get(parent.parent())?;
        *place = part.joint.bend(model.leg_compression) * Transform::from_translation(part.centre);
        part.loose.take_if(|_| !model.is_wrecked);
    }
    Ok(())
}

fn tumble_pieces(
    mut parts: Query<(&mut LanderPart, &mut Transform, &ChildOf)>,
    models: Query<&LanderModel>,
    (world, ground): (Res<GeneratedWorld>, Res<Ground>),
    paused: Res<Paused>,
    time: Res<Time>,
) -> Result {
    let (pull, seconds) =
        (world.planet().flight.pull(), if paused.get() { 0.0 } else { time.delta_secs() });
    for (mut part, mut place, parent) in &mut parts {
        let LanderModel { motion: lander, is_wrecked: true, .. } = models.get(parent.parent())?
        else {
            continue;
        };
        let mut piece = part.loose.take().unwrap_or_else(|| break_off(&part, lander, pull));
        let drag = if ground.is_liquid(piece.motion.position) { LIQUID_DRAG } else { 0.0 };
        piece.advance(seconds, pull, drag, |at| ground.floor_under(at));
        let to_model = lander.rotation.inverse();
        place.translation = to_model * (piece.motion.position - lander.position);
        place.rotation = to_model * piece.motion.rotation;
        part.loose = Some(piece);
    }
    Ok(())
}

/// Throws a part up and away from the lander's centre. The bulkier it is, the less far it goes.
fn break_off(part: &LanderPart, lander: &Motion, pull: f32) -> Debris {
    let position = lander.position + lander.rotation * part.centre;
    let seed = u64::from(position.x.to_bits()) << 32 | u64::from(position.y.to_bits());
    let mut rng = RandomStream::new(seed, "wreck").rng();
    let mut signed = || Vec3::from(rng.random::<[f32; 3]>()) * 2.0 - 1.0;
    let half_size = part.corners.iter().fold(Vec3::ZERO, |most, corner| most.max(corner.abs()));
    let range = THROW_DISTANCE * (0.6 + 0.4 * signed().x) / (1.0 + half_size.element_product());
    let outward = (position - lander.position + signed()).with_y(0.0).normalize_or(Vec3::X);
    // The speed that carries it that far, at 45 degrees.
    let thrown = (outward + Vec3::Y * (1.4 + 0.5 * signed().y)).normalize() * (range * pull).sqrt();
    let spin = signed() * SPIN_PER_SPEED * thrown.length() / half_size.length().max(1.0);
    let velocity = thrown + KEPT_SPEED * lander.velocity.with_y(0.0);
    Debris::new(
        Motion { position, rotation: lander.rotation, velocity, spin },
        part.corners.clone(),
    )
}

/// A part's tag holds three shares, a byte each, as `Wear` in `shaders/craft.wgsl` reads them.
fn tag_parts(
    mut parts: Query<(&mut MeshTag, &ChildOf), With<LanderPart>>,
    models: Query<&LanderModel>,
) -> Result {
    for (mut tag, parent) in &mut parts {
        let model = models.get(parent.parent())?;
        let shares = [model.soot, model.throttle, f32::from(model.is_wrecked), 0.0];
        tag.set_if_neq(MeshTag(u32::from_le_bytes(shares.map(|share| (255.0 * share) as u8))));
    }
    Ok(())
}
