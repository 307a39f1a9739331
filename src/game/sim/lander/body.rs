//! Spawns a lander: its rigid body, its colliders and its components.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{
    components::*,
    plan::{FlightPlan, Start},
    record::FlightRecord,
    wreckage::LastLegStates,
};
use crate::{
    flight::{Controls, Situation, Tank, craft, damage::Part, legs::TRAVEL},
    game::sim::{
        GeneratedWorld,
        actor::{ActorMotion, Hitbox},
        ground::NeedsGround,
        tick::TickSystems,
    },
};

/// The collision group of landers and of the pieces that come off them.
pub(super) const LANDER_GROUP: Group = Group::GROUP_2;
/// No part of the lander is farther than this from its centre.
const RADIUS_METRES: f32 = 5.0;
/// The radius of the ball that bolts hit, in m.
const HULL_RADIUS: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, fit_colliders.in_set(TickSystems::Sense));
}

/// On each of a lander's colliders, which are its children.
#[derive(Component)]
pub(super) struct LanderCollider {
    pub part: Part,
    /// Where it is on a sound lander.
    place: Vec3,
}

/// The caller says whose it is, and which state it is scoped to.
pub fn spawn_lander<'a>(
    commands: &'a mut Commands,
    world: &GeneratedWorld,
    plan: &FlightPlan,
) -> EntityCommands<'a> {
    let children = spawn_colliders(commands);
    let (start, tank) = (plan.start(world), plan.tank(world));
    let ground = world.rough_height(start.position.xz());
    let departure =
        Situation { damage: plan.damage, ..Situation::new(world, start, tank, ground, 0.0) };
    let is_dropped = matches!(plan.start, Start::Drop(_));
    let throttle = if is_dropped { 0.0 } else { departure.hover_throttle() };
    let record = FlightRecord::new(plan.job_in(world), plan.difficulty, departure);
    let mut lander = commands.spawn((
        Name::new("Lander"),
        (
            Lander {
                spot: plan.spot(world),
                is_turning: false,
                ..Lander::making_for(plan.site_index(world))
            },
            LanderDamage(plan.damage),
            LastLegStates(plan.damage.legs()),
        ),
        (plan.pilot, LanderControls(Controls::level(throttle)), Instruments(departure), record),
        Engine { tank, output: throttle, spin_up: Vec3::ZERO },
        (
            ActorMotion::new(start),
            NeedsGround { radius: RADIUS_METRES },
            Hitbox { radius: HULL_RADIUS },
        ),
        Transform::from_translation(start.position).with_rotation(start.rotation),
        (RigidBody::Dynamic, mass_properties(tank), Ccd::enabled(), Sleeping::disabled()),
        (Velocity { linear: start.velocity, angular: start.spin }, ExternalForce::default()),
    ));
    lander.add_children(&children);
    lander
}

pub(super) fn mass_properties(tank: Tank) -> AdditionalMassProperties {
    let mass = tank.mass();
    AdditionalMassProperties::MassProperties(MassProperties {
        mass,
        principal_inertia: Vec3::splat(mass * craft::INERTIA),
        ..default()
    })
}

/// Not one compound: Rapier would try each of its shapes against every voxel near the lander.
fn spawn_colliders(commands: &mut Commands) -> Vec<Entity> {
    let mut shapes = vec![
        (Part::Stage, Collider::cuboid(1.7, 0.9, 1.7), Transform::default()),
        (Part::Cabin, Collider::ball(1.5), Transform::from_xyz(0.0, 1.9, 0.0)),
    ];
    // These are the legs at the end of their travel; springs carry the lander until then. A capsule
    // would do for foot and strut, but its contacts take far longer to find.
    for (leg, pad) in craft::PADS.into_iter().enumerate() {
        let (foot, hip) = (pad + Vec3::Y * TRAVEL, pad * Vec3::new(0.5, 0.0, 0.5));
        let half_width = 0.7 * craft::PAD_RADIUS;
        let strut = Collider::cuboid(half_width, half_width, 0.5 * foot.distance(hip));
        let along = Transform::from_translation(foot.midpoint(hip)).looking_at(hip, Vec3::Y);
        shapes.extend([
            (Part::Leg(leg), Collider::ball(craft::PAD_RADIUS), Transform::from_translation(foot)),
            (Part::Leg(leg), strut, along),
        ]);
    }
    let spawn = |(part, shape, transform): (Part, Collider, Transform)| {
        let surface = (Friction::coefficient(1.0), ColliderMassProperties::Density(0.0));
        let groups = CollisionGroups::new(LANDER_GROUP, Group::ALL);
        let collider = LanderCollider { part, place: transform.translation };
        commands.spawn((collider, shape, surface, groups, transform)).id()
    };
    shapes.into_iter().map(spawn).collect()
}

/// A damaged leg is shorter, and of a lander that has blown up only the stage is left.
fn fit_colliders(
    mut commands: Commands,
    mut colliders: Query<(Entity, &LanderCollider, &ChildOf, &mut Transform)>,
    landers: Query<(&LanderDamage, Option<&Wreck>)>,
) -> Result {
    for (entity, collider, parent, mut transform) in &mut colliders {
        let (damage, wreck) = landers.get(parent.parent())?;
        if collider.part != Part::Stage && wreck.is_some_and(|wreck| wreck.is_blown_up()) {
            commands.entity(entity).despawn();
        } else if let Part::Leg(leg) = collider.part {
            let translation = collider.place + Vec3::Y * damage.leg_losses()[leg];
            transform.set_if_neq(Transform { translation, ..*transform });
        }
    }
    Ok(())
}
