//! A model for each lander. `parts.rs` gives it its meshes.
//!
//! Models are reused and never despawned, because their particle emitters must outlive a flight.

use bevy::{ecs::query::QueryData, prelude::*};

use crate::{
    flight::{Motion, damage::Damage},
    game::{
        sim::{
            ActorMotion, Engine, InLeaves, Instruments, Lander, LanderDamage, Legs, PlayerLander,
            Wreck,
        },
        view::{
            actors::model::{ModelOf, ModelSystems, Reusable},
            visibility,
        },
    },
};

/// The fuel, in m/s, that leaves about two thirds of all the soot there can be.
const SOOTING_FUEL: f32 = 700.0;
/// How fast a jolt dies away, in 1/s.
const JOLT_FADE: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PreStartup, spawn_player_model);
    app.add_systems(
        Update,
        (
            (assign_player_model, assign_other_models).in_set(ModelSystems::Spawn),
            (read_landers, hide_spare_models).in_set(ModelSystems::Animate),
        ),
    );
}

/// A lander as it is seen and heard on this frame.
#[derive(Component, Default)]
#[require(Reusable, Transform, Visibility)]
pub struct LanderModel {
    pub motion: Motion,
    /// The share of full thrust.
    pub throttle: f32,
    /// The angular acceleration from the attitude thrusters, in rad/s².
    pub spin_up: Vec3,
    /// From the pads down to the surface, in m; `None` with no lander.
    pub altitude: Option<f32>,
    /// How far each leg is shortened, in m.
    pub leg_compression: [f32; 4],
    /// From 0 when new, toward 1 as it burns fuel.
    pub soot: f32,
    pub damage: Damage,
    /// How hard it has just been hit, from 0 to 1.
    pub jolt: f32,
    /// The share of it that is among leaves.
    pub in_leaves: f32,
    pub wreck: Option<Wreck>,
    /// How long it has been seen as a wreck, in s.
    pub wrecked_for: f32,
}

impl LanderModel {
    pub fn is_blown_up(&self) -> bool {
        self.wreck.is_some_and(Wreck::is_blown_up)
    }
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
    damage: &'static LanderDamage,
    leaves: &'static InLeaves,
    wreck: Option<&'static Wreck>,
}

fn model() -> impl Bundle {
    (Name::new("Lander model"), LanderModel::default())
}

fn spawn_player_model(mut commands: Commands) {
    commands.spawn((model(), PlayerModel));
}

fn assign_player_model(
    mut commands: Commands,
    model: Single<Entity, With<PlayerModel>>,
    lander: Single<Entity, Added<PlayerLander>>,
) {
    commands.entity(*model).insert(ModelOf(*lander));
}

/// A filter for the models that are not the player's.
type OtherModels = (With<LanderModel>, Without<PlayerModel>);

fn assign_other_models(
    mut commands: Commands,
    new_landers: Query<Entity, (Added<Lander>, Without<PlayerLander>)>,
    spare_models: Query<Entity, (OtherModels, Without<ModelOf>)>,
) {
    let mut spare = spare_models.iter();
    for lander in &new_landers {
        let model = spare.next().unwrap_or_else(|| commands.spawn(model()).id());
        commands.entity(model).insert(ModelOf(lander));
    }
}

pub(super) fn read_landers(
    mut models: Query<(&mut LanderModel, &Transform, Option<Ref<ModelOf>>)>,
    landers: Query<LanderState>,
    time: Res<Time>,
) {
    for (mut model, transform, of) in &mut models {
        let Some(lander) = of.as_ref().and_then(|of| landers.get(of.0).ok()) else {
            *model = default();
            continue;
        };
        let (position, rotation) = (transform.translation, transform.rotation);
        // A lander may start out damaged, which is no blow.
        let is_new = of.is_some_and(|of| of.is_changed());
        let blow = if is_new { 0.0 } else { lander.damage.total() - model.damage.total() };
        let jolt = (model.jolt * (-JOLT_FADE * time.delta_secs()).exp() - 0.001).max(0.0);
        *model = LanderModel {
            motion: Motion { position, rotation, ..lander.motion.current },
            throttle: lander.engine.output,
            spin_up: lander.engine.spin_up,
            altitude: Some(lander.instruments.altitude),
            leg_compression: lander.legs.squeeze,
            soot: 1.0 - ((lander.engine.tank.left - lander.engine.tank.full) / SOOTING_FUEL).exp(),
            damage: lander.damage.0,
            jolt: jolt.max(3.0 * blow.max(0.0).sqrt()).min(1.0),
            in_leaves: lander.leaves.0,
            wreck: lander.wreck.copied(),
            wrecked_for: model.wreck.map_or(0.0, |_| model.wrecked_for + time.delta_secs()),
        };
    }
}

fn hide_spare_models(mut models: Query<(&mut Visibility, Has<ModelOf>), OtherModels>) {
    for (mut shown, is_in_use) in &mut models {
        shown.set_if_neq(visibility(is_in_use));
    }
}
