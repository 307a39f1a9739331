//! The parts of a lander's model, which are its children: they bend, gather soot and break off.

use bevy::{mesh::MeshTag, prelude::*};

use super::{
    mesh,
    model::{LanderModel, read_landers},
};
use crate::{
    flight::pieces::Piece,
    game::{
        sim::{ActorMotion, LoosePiece, Wreckage},
        view::{
            Quality,
            actors::model::{ModelOf, ModelSystems, TickFraction},
            shading::MaterialKind,
        },
    },
};

pub fn plugin(app: &mut App) {
    let build = build_meshes.run_if(resource_changed::<Quality>);
    let systems = (build, spawn_parts, attach_parts, follow_loose_pieces, tag_parts).chain();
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
    /// What it comes off with, if anything.
    piece: Option<Piece>,
}

/// A new quality replaces the meshes in place, so models keep their handles.
fn build_meshes(
    mut kit: ResMut<PartKit>,
    mut meshes: ResMut<Assets<Mesh>>,
    quality: Res<Quality>,
) -> Result {
    for (index, built) in mesh::build(*quality != Quality::Low)?.into_iter().enumerate() {
        match kit.0.get(index) {
            Some((_, handle, part)) => {
                meshes.insert(handle, built.mesh.translated_by(built.centre - part.centre))?
            }
            None => {
                let part = LanderPart { centre: built.centre, piece: built.piece };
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

fn attach_parts(
    mut parts: Query<(&LanderPart, &mut Transform, &ChildOf)>,
    models: Query<&LanderModel>,
) -> Result {
    for (part, mut place, parent) in &mut parts {
        let model = models.get(parent.parent())?;
        *place = mesh::bend(part.piece, model) * Transform::from_translation(part.centre);
    }
    Ok(())
}

/// A part that has come off is still its model's child, so that the model can be used again.
fn follow_loose_pieces(
    mut parts: Query<(&LanderPart, &mut Transform, &ChildOf)>,
    models: Query<(&LanderModel, &ModelOf)>,
    wreckage: Query<&Wreckage>,
    pieces: Query<(&LoosePiece, &ActorMotion)>,
    fraction: TickFraction,
) {
    for (part, mut place, parent) in &mut parts {
        let Ok((LanderModel { motion: lander, .. }, of)) = models.get(parent.parent()) else {
            continue;
        };
        let mut loose = pieces.iter_many(wreckage.relationship_sources::<Wreckage>(of.0));
        let Some((piece, motion)) = loose.find(|(piece, _)| Some(***piece) == part.piece) else {
            continue;
        };
        let (pose, bounds) = (motion.interpolate(fraction.get()), piece.bounds());
        let (turn, to_model) =
            (pose.rotation * bounds.rotation.inverse(), lander.rotation.inverse());
        let centre = pose.position + turn * (part.centre - bounds.centre);
        *place = Transform::from_translation(to_model * (centre - lander.position))
            .with_rotation(to_model * turn);
    }
}

/// A part's tag holds four shares, a byte each, as `Wear` in `shaders/craft.wgsl` reads them.
fn tag_parts(
    mut parts: Query<(&mut MeshTag, &ChildOf), With<LanderPart>>,
    models: Query<&LanderModel>,
) -> Result {
    for (mut tag, parent) in &mut parts {
        let model = models.get(parent.parent())?;
        let shares = [
            model.soot,
            model.throttle,
            f32::from(model.is_blown_up()),
            model.damage.dents.min(1.0),
        ];
        tag.set_if_neq(MeshTag(u32::from_le_bytes(shares.map(|share| (255.0 * share) as u8))));
    }
    Ok(())
}
