//! One tick of flight: read the instruments, let the autopilot steer, and turn controls into forces.

use bevy::prelude::*;
use bevy_rapier3d::prelude::*;

use super::{
    Edge, Engine, GeneratedWorld, Instruments, Lander, Legs, LooseGround, Referee, Stick, Tick,
    Track, Verdict, Voyage,
    ground::{Ground, follow_lander},
    lander::{EnergyBudget, mass_properties, record_track},
};
use crate::{
    flight::{
        Situation,
        boundary::{self, Boundary},
        controls::Demand,
        craft::INERTIA,
        guidance,
        legs::Support,
        touchdown::Outcome,
    },
    voxel::Voxel,
};

/// How fast water or lava stops the craft, in 1/s.
const LIQUID_DRAG: f32 = 7.0;
/// The share of its speed that a wreck keeps. Crumpling takes the rest, so it stays by its crater.
const CRUMPLED: f32 = 0.15;
/// Leaves room for Rapier's sums to differ from ours, so that free flight is never held back.
const ROUNDING: f32 = 1.001;

pub fn plugin(app: &mut App) {
    let is_engaged = resource_equals(Autopilot(true)).or_else(in_state(Voyage::Menu));
    app.init_resource::<Autopilot>().add_systems(
        FixedUpdate,
        (
            read_instruments.in_set(Tick::Sense).after(follow_lander),
            fly_autopilot
                .in_set(Tick::Steer)
                .run_if(is_engaged.and_then(not(resource_exists::<Verdict>))),
            (crumple.run_if(resource_added::<Verdict>), run_engine, apply_forces)
                .chain()
                .in_set(Tick::Push),
            hold_to_budget.in_set(Tick::Judge).before(record_track),
        ),
    );
}

#[derive(Resource, Default, PartialEq)]
pub struct Autopilot(pub bool);

fn read_instruments(
    lander: Single<(&Track, &Engine, &Referee, &mut Instruments, &mut Edge)>,
    mut legs: Single<&mut Legs>,
    ground: Single<&Ground>,
    (world, loose): (Res<GeneratedWorld>, Res<LooseGround>),
) {
    let (Track { now, .. }, engine, referee, mut instruments, mut edge) = lander.into_inner();
    let liquid = ground.surface_under(now.position, |voxel| voxel == Voxel::LIQUID);
    let surface = ground.floor_under(now.position, &loose.edits).max(liquid);
    legs.0 = Support::new(now, |point| ground.floor_under(point, &loose.edits));
    instruments.0 = Situation {
        clearance: (now.feet() - surface.max(legs.floor)).max(0.0),
        is_down: referee.is_down(),
        ..Situation::new(&world, *now, engine.tank, surface, referee.seconds)
    };
    edge.0 = edge.0.next(&world, now);
}

fn fly_autopilot(
    lander: Single<(&Lander, &Instruments, &mut Stick, &mut Referee)>,
    world: Res<GeneratedWorld>,
) {
    let (lander, instruments, mut stick, mut referee) = lander.into_inner();
    stick.0 = guidance::steer(&world, &world.sites[lander.target], instruments);
    referee.had_autopilot = true;
}

fn crumple(verdict: Res<Verdict>, mut velocity: Single<&mut Velocity, With<Lander>>) {
    if verdict.outcome == Outcome::Crashed {
        velocity.linear *= CRUMPLED;
        velocity.angular *= CRUMPLED;
    }
}

fn run_engine(
    lander: Single<(&Stick, &Instruments, &Edge, &mut Engine)>,
    world: Res<GeneratedWorld>,
    verdict: Option<Res<Verdict>>,
    time: Res<Time>,
) {
    let (stick, instruments, edge, mut engine) = lander.into_inner();
    let demand = match edge.0 {
        _ if verdict.is_some() || engine.tank.left <= 0.0 => Demand::default(),
        Boundary::TurningBack => boundary::turn_back(&world, instruments).demand(instruments),
        _ => stick.demand(instruments),
    };
    engine.output =
        engine.tank.burn(demand.throttle, time.delta_secs()) / instruments.tank.thrust();
    engine.spin_up = demand.spin_up;
}

fn apply_forces(
    lander: Single<(&Instruments, &Engine, &Legs)>,
    body: Single<(&Velocity, &mut ExternalForce, &mut AdditionalMassProperties, &mut EnergyBudget)>,
    ground: Single<&Ground>,
    verdict: Option<Res<Verdict>>,
    time: Res<Time>,
) {
    let (Instruments(Situation { motion, tank, drag, gravity, .. }), engine, legs) = *lander;
    // A wreck's springs are broken. Driven into the ground, they would throw it out of its crater.
    let is_wreck = verdict.is_some_and(|verdict| verdict.outcome == Outcome::Crashed);
    let legs = if is_wreck { Support::default() } else { legs.0 };
    let (velocity, mut outside, mut mass, mut budget) = body.into_inner();
    let soaking = LIQUID_DRAG * f32::from(ground.is_liquid(motion.position - Vec3::Y));
    let thrust = motion.up() * engine.output * tank.thrust();
    *mass = mass_properties(*tank);
    let push = thrust + *drag + legs.push - soaking * motion.velocity;
    let spin_up = engine.spin_up + legs.spin_up - soaking * motion.spin;
    (outside.force, outside.torque) = (tank.mass() * push, tank.mass() * INERTIA * spin_up);
    let unhindered = Velocity {
        linear: velocity.linear + (push - Vec3::Y * *gravity) * time.delta_secs(),
        angular: velocity.angular + spin_up * time.delta_secs(),
    };
    budget.0 = energy(velocity).max(energy(&unhindered));
}

/// The ground may stop the craft, but never speed it up. When sand closes round a leg, Rapier would
/// shoot it out like a pip from between two fingers.
fn hold_to_budget(body: Single<(&mut Velocity, &EnergyBudget)>) {
    let (mut velocity, &EnergyBudget(budget)) = body.into_inner();
    if energy(&velocity) > budget * ROUNDING {
        let share = (budget / energy(&velocity)).sqrt();
        velocity.linear *= share;
        velocity.angular *= share;
    }
}

/// Of motion, in J/kg.
fn energy(velocity: &Velocity) -> f32 {
    0.5 * (velocity.linear.length_squared() + INERTIA * velocity.angular.length_squared())
}
