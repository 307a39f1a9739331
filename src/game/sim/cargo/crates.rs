//! A crate: a rigid body that the wind pushes, that floats off on a current, and that blows dent.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{
    flight::{Motion, craft::air},
    game::sim::{
        GeneratedWorld, Ground, actor::ActorMotion, actor::PlayerLander, ground::NeedsGround,
        lander::FlightRecord, phase::Phase,
    },
    jobs::haul::{CrateSize, blow_damage},
    planet::LiquidKind,
};

/// The air's force on a crate, as a share of that on a lander.
const AIR_SHARE: f32 = 0.14;
/// A crate that is wholly under liquid is pushed up by this many times its weight.
const BUOYANCY: f32 = 1.8;
/// How fast liquid brings it to the speed of the current, and leaves slow it; in 1/s.
const LIQUID_DRAG: f32 = 3.0;
const LEAF_DRAG: f32 = 1.5;
/// How fast its spin dies away, in 1/s.
const SPIN_DAMPING: f32 = 1.8;
/// How long it lasts in lava, in s.
const BURNING_SECONDS: f32 = 2.5;
/// A contact sends it up no faster than this, in m/s. Sand that closes round it would otherwise
/// shoot it out.
const HIGHEST_BOUNCE: f32 = 4.0;

/// A crate, and how it has fared.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Crate {
    pub size: CrateSize,
    /// From 0 to 1, at which it is lost.
    pub damage: f32,
    pub is_burning: bool,
}

impl Crate {
    /// The point under its centre, on its underside when it is upright.
    pub fn underside(&self, motion: &Motion) -> Vec3 {
        motion.position - Vec3::Y * self.size.spec().half_size
    }
}

pub fn crate_body(state: Crate, motion: Motion) -> impl Bundle {
    let (half, mass) = (state.size.spec().half_size, state.size.spec().mass);
    (
        (Name::new("Crate"), state, ActorMotion::new(motion), DespawnOnExit(Phase::OnPlanet)),
        Transform::from_translation(motion.position).with_rotation(motion.rotation),
        (RigidBody::Dynamic, Ccd::enabled(), Sleeping::disabled(), ExternalForce::default()),
        Velocity { linear: motion.velocity, angular: motion.spin },
        Damping { linear_damping: 0.0, angular_damping: SPIN_DAMPING },
        (Collider::cuboid(half, half, half), ColliderMassProperties::Mass(mass)),
        (Friction::coefficient(0.9), NeedsGround { radius: Vec3::splat(half).length() }),
    )
}

pub(super) fn push_crates(
    mut crates: Query<(&mut Crate, &ActorMotion, &mut ExternalForce)>,
    record: Single<&FlightRecord, With<PlayerLander>>,
    world: Res<GeneratedWorld>,
    ground: Res<Ground>,
) {
    for (mut state, ActorMotion { current: motion, .. }, mut force) in &mut crates {
        let (spec, underside) = (state.size.spec(), state.underside(motion));
        let column = ground.surface_at(underside.xz());
        let level = column.level.filter(|_| ground.is_liquid(underside + 0.05 * Vec3::Y));
        let depth = level.map_or(0.0, |level| level as f32 - underside.y);
        let immersion = (0.5 * depth / spec.half_size).clamp(0.0, 1.0);
        let current = column.flow.extend(0.0).xzy();
        let in_liquid = BUOYANCY * world.planet().flight.pull() * Vec3::Y
            + LIQUID_DRAG * (current - motion.velocity);
        let in_leaves =
            -LEAF_DRAG * f32::from(ground.is_in_leaves(motion.position)) * motion.velocity;
        force.force = spec.mass * (immersion * in_liquid + in_leaves)
            + AIR_SHARE * air::drag(&world, motion, record.seconds);
        state.is_burning = immersion > 0.0 && world.planet().liquid.kind == LiquidKind::Lava;
    }
}

pub(super) fn judge_blows(
    mut crates: Query<(Entity, &mut Crate, &ActorMotion, &mut Velocity)>,
    rapier: ReadRapierContext,
    time: Res<Time>,
) -> Result {
    let rapier = rapier.single()?;
    for (entity, mut state, ActorMotion { previous, current }, mut velocity) in &mut crates {
        let mut harm = f32::from(state.is_burning) * time.delta_secs() / BURNING_SECONDS;
        if rapier.contact_pairs_with(entity).any(|pair| pair.raw.total_impulse_magnitude() > 0.0) {
            velocity.linear.y = velocity.linear.y.min(previous.velocity.y.max(HIGHEST_BOUNCE));
            let change = current.velocity.with_y(velocity.linear.y) - previous.velocity;
            harm += blow_damage(change.length());
        }
        state.damage = (state.damage + harm).min(1.0);
    }
    Ok(())
}
