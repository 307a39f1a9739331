//! A model for each lander, drawn between the simulation's last two ticks.
//!
//! Models are reused and never despawned, because their particle emitters must outlive a flight.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{ModelSystems, lander_mesh};
use crate::{
    flight::Motion,
    game::{
        sim::{ActorMotion, Damage, Engine, Instruments, Lander, Legs, Paused, Player},
        view::{shading::MaterialKind, visibility},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(PreStartup, spawn_player_model);
    app.add_systems(Update, (assign_models, follow_landers).chain().in_set(ModelSystems));
}

/// A lander as it is seen and heard on this frame.
#[derive(Component, Default)]
pub struct LanderModel {
    /// The lander that it shows, if any.
    pub lander: Option<Entity>,
    pub motion: Motion,
    /// The share of full thrust.
    pub throttle: f32,
    /// The angular acceleration from the attitude thrusters, in rad/s².
    pub spin_up: Vec3,
    /// From the pads down to the surface, in m; `None` with no lander.
    pub altitude: Option<f32>,
    /// How far each leg is shortened, in m.
    pub leg_compression: [f32; 4],
    pub is_wrecked: bool,
}

/// Marks the model that shows the player's lander. It is there between flights too.
#[derive(Component)]
pub struct PlayerModel;

/// What a model reads from its lander.
#[derive(QueryData)]
pub(super) struct LanderState {
    motion: &'static ActorMotion,
    engine: &'static Engine,
    instruments: &'static Instruments,
    legs: &'static Legs,
    damage: Option<&'static Damage>,
}

fn model(mesh: Mesh3d, lander: Option<Entity>) -> impl Bundle {
    (Name::new("Lander model"), LanderModel { lander, ..default() }, mesh, MaterialKind::Craft)
}

fn spawn_player_model(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    commands.spawn((PlayerModel, model(Mesh3d(meshes.add(lander_mesh::build()?)), None)));
    Ok(())
}

fn assign_models(
    mut commands: Commands,
    player_model: Single<(&mut LanderModel, &Mesh3d), With<PlayerModel>>,
    mut other_models: Query<(&mut LanderModel, &mut Visibility), Without<PlayerModel>>,
    landers: Query<(Entity, Has<Player>), With<Lander>>,
) {
    let (mut player_model, mesh) = player_model.into_inner();
    player_model.lander =
        landers.iter().find(|&(_, is_player)| is_player).map(|(lander, _)| lander);
    let mut waiting: Vec<_> =
        landers.iter().filter(|&(_, is_player)| !is_player).map(|(lander, _)| lander).collect();
    for (mut model, _) in &mut other_models {
        let kept = waiting.iter().position(|&lander| model.lander == Some(lander));
        model.lander = kept.map(|index| waiting.remove(index));
    }
    for (mut model, mut shown) in &mut other_models {
        model.lander = model.lander.or_else(|| waiting.pop());
        shown.set_if_neq(visibility(model.lander.is_some()));
    }
    for lander in waiting {
        commands.spawn(model(mesh.clone(), Some(lander)));
    }
}

pub(super) fn follow_landers(
    mut models: Query<(&mut LanderModel, &mut Transform)>,
    landers: Query<LanderState>,
    fixed: Res<Time<Fixed>>,
    paused: Res<Paused>,
) {
    let fraction = if paused.get() { 1.0 } else { fixed.overstep_fraction() };
    for (mut model, mut transform) in &mut models {
        let Some(lander) = model.lander.and_then(|lander| landers.get(lander).ok()) else {
            *model = default();
            continue;
        };
        let motion = lander.motion.interpolate(fraction);
        *model = LanderModel {
            lander: model.lander,
            motion,
            throttle: lander.engine.output,
            spin_up: lander.engine.spin_up,
            altitude: Some(lander.instruments.altitude),
            leg_compression: lander.legs.squeeze,
            is_wrecked: matches!(lander.damage, Some(Damage::Crushed | Damage::Burned)),
        };
        *transform = Transform::from_translation(motion.position).with_rotation(motion.rotation);
    }
}
