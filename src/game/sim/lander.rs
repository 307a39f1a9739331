//! The lander's body, and what the rest of the game can read on it.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{
    FlightPlan, GeneratedWorld, Referee, Start, Tick, Verdict, Voyage, worldgen::collect_world,
};
use crate::flight::{
    Controls, Motion, Situation, Tank,
    boundary::Boundary,
    craft,
    legs::{Support, TRAVEL},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<FlightPlan>();
    app.add_systems(OnEnter(Voyage::Flight), (remove_lander, spawn_lander).chain());
    app.add_systems(OnEnter(Voyage::Menu), remove_lander);
    app.add_systems(OnEnter(Voyage::Hyperspace), remove_lander);
    app.add_systems(
        First,
        start_over.after(collect_world).run_if(resource_exists_and_changed::<GeneratedWorld>),
    );
    app.add_systems(FixedUpdate, record_track.in_set(Tick::Judge));
}

#[derive(Component)]
#[require(Legs, Edge, EnergyBudget)]
pub struct Lander {
    /// The site that it is making for, as an index.
    pub target: usize,
    pub(super) legs: Vec<Entity>,
    pub(super) hull: Vec<Entity>,
}

/// The controls. The keyboard, a gamepad, the autopilot and tests all fly by writing this.
#[derive(Component, Deref, DerefMut)]
pub struct Stick(pub Controls);

#[derive(Component, Deref)]
pub struct Instruments(pub Situation);

#[derive(Component, Default, Deref)]
pub struct Legs(pub Support);

#[derive(Component, Default)]
pub struct Edge(pub Boundary);

/// The most energy of motion that this tick's forces can leave the craft with, in J/kg.
#[derive(Component, Default)]
pub(super) struct EnergyBudget(pub f32);

#[derive(Component)]
pub struct Engine {
    pub tank: Tank,
    /// The share of full thrust being given.
    pub output: f32,
    /// What the attitude thrusters are doing, in rad/s².
    pub spin_up: Vec3,
}

/// The craft at the last two ticks, for whatever draws between them.
#[derive(Component)]
pub struct Track {
    pub before: Motion,
    pub now: Motion,
}

pub(super) fn mass_properties(tank: Tank) -> AdditionalMassProperties {
    let mass = tank.mass();
    AdditionalMassProperties::MassProperties(MassProperties {
        mass,
        principal_inertia: Vec3::splat(mass * craft::INERTIA),
        ..default()
    })
}

pub(super) fn remove_lander(mut commands: Commands, landers: Query<Entity, With<Lander>>) {
    landers.iter().for_each(|lander| commands.entity(lander).despawn());
    commands.remove_resource::<Verdict>();
}

/// A flight cannot go on in a world that was replaced under it.
fn start_over(
    mut commands: Commands,
    _flying: Single<&Lander>,
    mut plan: ResMut<FlightPlan>,
    (phase, mut next): (Res<State<Voyage>>, ResMut<NextState<Voyage>>),
) {
    if matches!(plan.start, Start::Standing(_)) {
        plan.start = Start::Approach;
    }
    commands.run_system_cached(remove_lander);
    if phase.is_on_planet() && matches!(*next, NextState::Unchanged) {
        next.set(Voyage::Flight);
    }
}

pub(super) fn spawn_lander(
    mut commands: Commands,
    world: Res<GeneratedWorld>,
    plan: Res<FlightPlan>,
) {
    // Not compounds: Rapier would try each of their shapes against every voxel near the craft.
    let mut part = |shape: Collider, place: Transform| {
        let surface = (Friction::coefficient(1.0), ColliderMassProperties::Density(0.0));
        commands.spawn((shape, surface, place)).id()
    };
    // These are the legs at the end of their travel; springs carry the craft until then. A capsule
    // would do for foot and strut, but its contacts take far longer to find.
    let leg = |pad: Vec3| {
        let (foot, hip) = (pad + Vec3::Y * TRAVEL, pad * Vec3::new(0.5, 0.0, 0.5));
        let half = 0.7 * craft::PAD_RADIUS;
        [
            part(Collider::ball(craft::PAD_RADIUS), Transform::from_translation(foot)),
            part(
                Collider::cuboid(half, half, 0.5 * foot.distance(hip)),
                Transform::from_translation(foot.midpoint(hip)).looking_at(hip, Vec3::Y),
            ),
        ]
    };
    let legs: Vec<_> = craft::PADS.into_iter().flat_map(leg).collect();
    let hull = vec![
        part(Collider::cuboid(1.7, 0.9, 1.7), Transform::default()),
        part(Collider::ball(1.5), Transform::from_xyz(0.0, 1.9, 0.0)),
    ];
    let parts = [&legs[..], &hull].concat();
    let (start, tank) = (plan.start(&world), plan.tank(&world));
    let situation =
        Situation::new(&world, start, tank, world.rough_height(start.position.xz()), 0.0);
    let throttle = if plan.start == Start::Approach { situation.hover_throttle() } else { 0.0 };
    commands
        .spawn((
            Name::new("Lander"),
            Lander { target: plan.site % world.sites.len(), legs, hull },
            (
                Stick(Controls::level(throttle)),
                Instruments(situation),
                Referee::new(&plan, situation),
            ),
            Engine { tank, output: throttle, spin_up: Vec3::ZERO },
            Track { before: start, now: start },
            Transform::from_translation(start.position).with_rotation(start.rotation),
            (RigidBody::Dynamic, mass_properties(tank), Ccd::enabled(), Sleeping::disabled()),
            (Velocity::linear(start.velocity), ExternalForce::default()),
        ))
        .add_children(&parts);
}

pub(super) fn record_track(lander: Single<(&mut Track, &Transform, &Velocity)>) {
    let (mut track, &Transform { translation: position, rotation, .. }, velocity) =
        lander.into_inner();
    track.before = track.now;
    track.now = Motion { position, rotation, velocity: velocity.linear, spin: velocity.angular };
}
