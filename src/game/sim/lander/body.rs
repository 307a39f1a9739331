//! Spawns a lander: its rigid body, its colliders and its components.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{
    components::*,
    plan::{FlightPlan, Start},
};
use crate::{
    flight::{Controls, Situation, Tank, craft, legs::TRAVEL, touchdown::TouchdownJudge},
    game::sim::{actor::ActorMotion, ground::NeedsGround},
    worldgen,
};

/// No part of the lander is farther than this from its centre.
const RADIUS_METRES: f32 = 5.0;

/// The caller says whose it is, and which state it is scoped to.
pub fn spawn_lander<'a>(
    commands: &'a mut Commands,
    world: &worldgen::World,
    plan: &FlightPlan,
) -> EntityCommands<'a> {
    let parts = spawn_colliders(commands);
    let children = [&parts.legs[..], &parts.hull].concat();
    let (start, tank) = (plan.start(world), plan.tank(world));
    let departure =
        Situation::new(world, start, tank, world.rough_height(start.position.xz()), 0.0);
    let throttle = if plan.start == Start::Approach { departure.hover_throttle() } else { 0.0 };
    let starts_aloft = !matches!(plan.start, Start::Standing(_));
    let record = FlightRecord {
        judge: TouchdownJudge::new(plan.difficulty.limits(), starts_aloft),
        is_at_rest: false,
        difficulty: plan.difficulty,
        departure,
        seconds: 0.0,
        descent: Vec::new(),
        had_autopilot: false,
    };
    let mut lander = commands.spawn((
        Name::new("Lander"),
        Lander { target: plan.site % world.sites.len() },
        (plan.pilot, LanderControls(Controls::level(throttle)), Instruments(departure), record),
        Engine { tank, output: throttle, spin_up: Vec3::ZERO },
        (ActorMotion::new(start), NeedsGround { radius: RADIUS_METRES }),
        Transform::from_translation(start.position).with_rotation(start.rotation),
        (RigidBody::Dynamic, mass_properties(tank), Ccd::enabled(), Sleeping::disabled()),
        (Velocity::linear(start.velocity), ExternalForce::default()),
        (parts, EnergyBudget::default()),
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
fn spawn_colliders(commands: &mut Commands) -> BodyParts {
    let mut part = |shape: Collider, transform: Transform| {
        let surface = (Friction::coefficient(1.0), ColliderMassProperties::Density(0.0));
        commands.spawn((shape, surface, transform)).id()
    };
    // These are the legs at the end of their travel; springs carry the lander until then. A capsule
    // would do for foot and strut, but its contacts take far longer to find.
    let leg = |pad: Vec3| {
        let (foot, hip) = (pad + Vec3::Y * TRAVEL, pad * Vec3::new(0.5, 0.0, 0.5));
        let half_width = 0.7 * craft::PAD_RADIUS;
        [
            part(Collider::ball(craft::PAD_RADIUS), Transform::from_translation(foot)),
            part(
                Collider::cuboid(half_width, half_width, 0.5 * foot.distance(hip)),
                Transform::from_translation(foot.midpoint(hip)).looking_at(hip, Vec3::Y),
            ),
        ]
    };
    let legs = craft::PADS.into_iter().flat_map(leg).collect();
    let hull = vec![
        part(Collider::cuboid(1.7, 0.9, 1.7), Transform::default()),
        part(Collider::ball(1.5), Transform::from_xyz(0.0, 1.9, 0.0)),
    ];
    BodyParts { legs, hull }
}
