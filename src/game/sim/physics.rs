//! Sets Rapier up to step once in each fixed tick, under the planet's gravity.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{
    GeneratedWorld,
    ground::OwnGroundOnly,
    tick::{TickSystems, is_simulating},
};

pub fn plugin(app: &mut App) {
    let dt = Time::<Fixed>::default().timestep().as_secs_f32();
    app.insert_resource(TimestepMode::Fixed { dt, substeps: 1 });
    app.add_plugins(RapierPhysicsPlugin::<OwnGroundOnly>::default().in_fixed_schedule());
    app.add_systems(
        FixedUpdate,
        is_simulating.pipe(configure_rapier).before(TickSystems::BuildColliders),
    );
}

fn configure_rapier(
    In(is_simulating): In<bool>,
    mut rapier: Single<&mut RapierConfiguration>,
    world: Option<Res<GeneratedWorld>>,
) {
    rapier.physics_pipeline_active = is_simulating;
    if let Some(world) = world {
        rapier.gravity = Vec3::NEG_Y * world.planet().flight.pull();
    }
}
