//! Solid ground round each actor that asks for it, built from voxels within the tick.
//!
//! An actor touches one collider, its own, which is rebuilt before the actor can reach its edge. So
//! there is no seam to catch on, and nothing here waits for a mesh.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::prelude::*;

use super::{Ground, GroundChanged};
use crate::{
    game::sim::{actor::ActorMotion, tick::TickSystems},
    voxel::CollisionShell,
};

/// A collider has room to spare for this much travel, within the bounds below. A small one is quick
/// to build, which matters when sliding ground keeps changing it.
const MARGIN_SECONDS: f32 = 0.2;
const MIN_MARGIN_METRES: f32 = 1.5;
const MAX_MARGIN_METRES: f32 = 4.0;
/// Ground that moves is rebuilt at most this often. Springs, which ask [`Ground`], feel it at once.
const REBUILD_TICKS: u32 = 16;

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (mark_stale_colliders, rebuild_colliders, hook_overlapping_colliders)
            .chain()
            .in_set(TickSystems::BuildColliders),
    );
}

/// Asks for a ground collider round this actor.
#[derive(Component)]
pub struct NeedsGround {
    /// No part of the actor is farther than this from its centre, in m.
    pub radius: f32,
}

/// On a ground collider: the actor that it was built for.
#[derive(Component)]
#[relationship(relationship_target = GroundCollider)]
pub struct GroundColliderOf(pub Entity);

/// On an actor: its ground collider, which is despawned with it.
#[derive(Component)]
#[relationship_target(relationship = GroundColliderOf, linked_spawn)]
pub struct GroundCollider(Entity);

/// The cube of ground that a collider covers.
#[derive(Component)]
#[require(ActiveHooks)]
struct Coverage {
    centre: Vec3,
    /// From `centre` along each axis, in m.
    reach: f32,
    /// Whether the ground in it has changed since.
    is_stale: bool,
    age_in_ticks: u32,
}

impl Coverage {
    /// Whole voxels stick out of each cube by up to a metre.
    fn overlaps(&self, other: &Self) -> bool {
        (self.centre - other.centre).abs().max_element() < self.reach + other.reach + 2.0
    }

    /// Whether it will do for one more tick, for an actor that stays within `radius` of `position`.
    fn serves(&self, position: Vec3, radius: f32) -> bool {
        let is_inside = (self.centre - position).abs().max_element() + radius < self.reach;
        is_inside && !(self.is_stale && self.age_in_ticks >= REBUILD_TICKS)
    }
}

/// A Rapier hook that keeps actors off each other's ground colliders, whose edges would trip them.
#[derive(SystemParam)]
pub struct OwnGroundOnly<'w, 's> {
    owners: Query<'w, 's, &'static GroundColliderOf>,
}

impl BevyPhysicsHooks for OwnGroundOnly<'_, '_> {
    fn filter_contact_pair(&self, pair: PairFilterContextView) -> Option<SolverFlags> {
        let is_own = |ground, body| self.owners.get(ground).is_ok_and(|of| Some(of.0) == body);
        let touches = is_own(pair.collider1(), pair.rigid_body2())
            || is_own(pair.collider2(), pair.rigid_body1());
        touches.then_some(SolverFlags::COMPUTE_IMPULSES)
    }
}

fn mark_stale_colliders(
    mut colliders: Query<&mut Coverage>,
    mut changes: MessageReader<GroundChanged>,
) {
    for (min, max) in changes.read().map(|area| area.bounds()) {
        for mut coverage in &mut colliders {
            let centre = coverage.centre.xz();
            let distance = (centre.clamp(min, max) - centre).abs().max_element();
            coverage.is_stale |= distance <= coverage.reach;
        }
    }
}

fn rebuild_colliders(
    mut commands: Commands,
    actors: Query<(Entity, &NeedsGround, &ActorMotion, Option<&GroundCollider>)>,
    mut colliders: Query<&mut Coverage>,
    ground: Res<Ground>,
    time: Res<Time>,
) {
    for (actor, needs, motion, old) in &actors {
        let (centre, speed) = (motion.current.position, motion.current.velocity.length());
        let radius = needs.radius + speed * time.delta_secs();
        if let Some(&GroundCollider(old)) = old
            && let Ok(mut coverage) = colliders.get_mut(old)
        {
            coverage.age_in_ticks += 1;
            if coverage.serves(centre, radius) {
                continue;
            }
            commands.entity(old).despawn();
        }
        let margin = (speed * MARGIN_SECONDS).clamp(MIN_MARGIN_METRES, MAX_MARGIN_METRES);
        let reach = (radius + margin).ceil();
        let CollisionShell { origin, voxels } = ground.collision_shell(centre, reach as i32);
        let transform = Transform::from_translation(origin.as_vec3());
        let mut collider = commands.spawn((
            Name::new("Ground collider"),
            GroundColliderOf(actor),
            Coverage { centre, reach, is_stale: false, age_in_ticks: 0 },
            (transform, GlobalTransform::from(transform)),
        ));
        if !voxels.is_empty() {
            collider.insert((Collider::voxels(Vec3::ONE, &voxels), Friction::coefficient(1.0)));
        }
    }
}

/// The hook is on only where it is needed, since it stops Rapier reusing contacts between ticks. An
/// actor stays within its own collider's cube, so it can meet another collider only if the two overlap.
fn hook_overlapping_colliders(
    mut colliders: Query<(Entity, &Coverage, &mut ActiveHooks)>,
    all: Query<(Entity, &Coverage)>,
) {
    for (entity, coverage, mut hooks) in &mut colliders {
        let is_crowded = all.iter().any(|(other, its)| other != entity && coverage.overlaps(its));
        hooks.set_if_neq(if is_crowded { ActiveHooks::FILTER_CONTACT_PAIRS } else { default() });
    }
}
