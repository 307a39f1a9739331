//! Ghosts: landers of light that fly an earlier flight again, on the player's own clock.

use std::sync::Arc;

use bevy::{mesh::MeshTag, prelude::*};

use super::{
    mesh,
    model::{LanderModel, PlayerModel, read_landers},
};
use crate::{
    game::{
        sim::{FlightRecord, PlayerLander},
        view::{
            SceneCamera,
            actors::{
                glow::{FRIENDLY, Shine, glow_tag, shining},
                model::{ModelSystems, TickFraction},
                shapes::joined,
            },
            shading::MaterialKind,
            visibility,
        },
    },
    jobs::Track,
    worldgen::ramp,
};

/// A ghost fades out between these distances from the player's lander, or from the camera, so that
/// it never hides either; in m.
const FADING: [f32; 2] = [3.0, 14.0];

pub fn plugin(app: &mut App) {
    app.init_resource::<ShownGhosts>().add_systems(Startup, spawn_models);
    app.add_systems(Update, fly_ghosts.in_set(ModelSystems::Animate).after(read_landers));
}

/// Whose flight a ghost flies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GhostKind {
    /// The one that was asked for with `--ghost`.
    Rival,
    Best,
    Autopilot,
}

impl GhostKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Rival => "rival",
            Self::Best => "your best",
            Self::Autopilot => "autopilot",
        }
    }

    /// A linear colour.
    pub fn color(self) -> Vec3 {
        match self {
            Self::Rival => Vec3::new(0.9, 0.2, 1.0),
            Self::Best => Vec3::new(0.25, 1.0, 0.4),
            Self::Autopilot => FRIENDLY,
        }
    }
}

/// The ghosts to show, the one that matters most first.
#[derive(Resource, Default)]
pub struct ShownGhosts(pub Vec<(GhostKind, Arc<Track>)>);

/// One ghost as it is seen on this frame.
#[derive(Component)]
pub struct GhostModel {
    pub kind: GhostKind,
    /// From 0, when there is none to see, to 1.
    pub strength: f32,
}

fn spawn_models(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    let parts = mesh::build(false)?.into_iter().map(|part| part.mesh.translated_by(part.centre));
    let hull = meshes.add(shining(joined(parts)?, |_| Shine { core: 0.1, rim: 0.6, ..default() }));
    for kind in [GhostKind::Rival, GhostKind::Best, GhostKind::Autopilot] {
        let drawn = (Mesh3d(hull.clone()), MaterialKind::Glow, MeshTag(0), Visibility::Hidden);
        commands.spawn((Name::new("Ghost"), GhostModel { kind, strength: 0.0 }, drawn));
    }
    Ok(())
}

fn fly_ghosts(
    mut models: Query<(&mut GhostModel, &mut Transform, &mut Visibility, &mut MeshTag)>,
    ghosts: Res<ShownGhosts>,
    records: Query<&FlightRecord, With<PlayerLander>>,
    lander: Single<&LanderModel, With<PlayerModel>>,
    camera: Single<&GlobalTransform, With<SceneCamera>>,
    fraction: TickFraction,
    fixed: Res<Time<Fixed>>,
) {
    let behind = (1.0 - fraction.get()) * fixed.timestep().as_secs_f32();
    let seconds = records.iter().next().map(|record| record.seconds - behind);
    for (mut model, mut place, mut shown, mut tag) in &mut models {
        let track = ghosts.0.iter().find(|(kind, _)| *kind == model.kind);
        model.strength = 0.0;
        if let Some((position, rotation)) = track.and_then(|(_, track)| track.pose_at(seconds?)) {
            let nearest = position
                .distance(lander.motion.position)
                .min(position.distance(camera.translation()));
            model.strength = ramp(FADING[0], FADING[1], nearest);
            *place = Transform::from_translation(position).with_rotation(rotation);
            *tag = glow_tag(model.kind.color(), model.strength);
        }
        shown.set_if_neq(visibility(model.strength > 0.0));
    }
}
