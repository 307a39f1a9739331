//! The gates of a run: rings of light. The next is amber, and one that is passed bursts outward.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::{mesh::MeshTag, prelude::*};

use super::{
    glow::{FRIENDLY, GOAL_AMBER, Shine, glow_tag, shining},
    model::{GameTime, ModelSystems},
    shapes::{joined, lathe, sheet},
};
use crate::{
    game::{
        sim::{GeneratedWorld, Phase, Run},
        view::{shading::MaterialKind, visibility},
    },
    jobs::GATE_RADIUS,
};

/// The radius of the ring's tube, and the width of the veil inside it; in m.
const TUBE: f32 = 0.5;
const VEIL: f32 = 3.5;
/// How many arrowheads point in from the ring.
const ARROWHEADS: u8 = 8;
/// How strongly the next gate shines, the one after, and so on. Later ones keep the last figure.
const STRENGTHS: [f32; 4] = [1.0, 0.55, 0.3, 0.14];
/// A gate that is passed fades over this many seconds, and grows by this share.
const BURST_SECONDS: f32 = 0.5;
const BURST_GROWTH: f32 = 0.5;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_models.in_set(ModelSystems::Spawn), light_gates.in_set(ModelSystems::Animate)),
    );
}

/// One gate of the course.
#[derive(Component)]
struct GateModel {
    index: usize,
    /// From 1 until it is passed, down to 0.
    life: f32,
}

/// It is flown through along z.
fn ring() -> Result<Mesh> {
    let round = |step: u8| {
        (Vec2::from_angle(TAU * f32::from(step) / 6.0) * TUBE + Vec2::X * GATE_RADIUS).into()
    };
    let tube = lathe(&(0..=6).map(round).collect::<Vec<_>>(), 64, default());
    let inner = GATE_RADIUS - VEIL;
    let veil = lathe(&[[inner, 0.0], [GATE_RADIUS, 0.0], [inner, 0.01]], 64, default());
    let arrowhead = |turn: u8| {
        let corners = [(-1.0, 1.0), (0.0, 2.8), (1.0, 1.0)]
            .map(|(x, back)| Vec3::new(x, 0.0, GATE_RADIUS - back));
        sheet(&corners, default())
            .rotated_by(Quat::from_rotation_y(TAU * f32::from(turn) / f32::from(ARROWHEADS)))
    };
    let bright = joined((0..ARROWHEADS).map(arrowhead).chain([tube]))?;
    let bright = shining(bright, |_| Shine { core: 1.5, rim: 0.7, ..default() });
    let veil = shining(veil, |at| Shine { core: 0.3 * (at.length() - inner) / VEIL, ..default() });
    Ok(joined([bright, veil])?.rotated_by(Quat::from_rotation_x(FRAC_PI_2)))
}

fn spawn_models(
    mut commands: Commands,
    run: Single<&Run, Added<Run>>,
    world: If<Res<GeneratedWorld>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    let mesh = meshes.add(ring()?);
    for (index, gate) in
        world.course().iter().flat_map(|course| &course.gates).enumerate().skip(run.next)
    {
        commands.spawn((
            (Name::new("Gate"), GateModel { index, life: 1.0 }, DespawnOnExit(Phase::OnPlanet)),
            (Mesh3d(mesh.clone()), MaterialKind::Glow, MeshTag(0)),
            Transform::from_translation(gate.centre).looking_to(gate.way, Vec3::Y),
        ));
    }
    Ok(())
}

fn light_gates(
    mut gates: Query<(&mut GateModel, &mut Transform, &mut MeshTag, &mut Visibility)>,
    run: Single<&Run>,
    time: GameTime,
) {
    for (mut gate, mut place, mut tag, mut shown) in &mut gates {
        let ahead = gate.index.saturating_sub(run.next);
        if gate.index < run.next {
            gate.life = (gate.life - time.delta_secs() / BURST_SECONDS).max(0.0);
        }
        let color = if ahead == 0 { GOAL_AMBER } else { FRIENDLY };
        tag.set_if_neq(glow_tag(color, gate.life * STRENGTHS[ahead.min(STRENGTHS.len() - 1)]));
        place.scale = Vec3::splat(1.0 + BURST_GROWTH * (1.0 - gate.life));
        shown.set_if_neq(visibility(gate.life > 0.0));
    }
}
