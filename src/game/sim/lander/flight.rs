//! One tick of flight: read the instruments, let the autopilot steer, and turn controls into forces.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_rapier3d::prelude::*;

use super::{body::mass_properties, components::*};
use crate::{
    flight::{
        Situation,
        boundary::{self, Boundary},
        controls::Demand,
        craft::INERTIA,
        guidance,
        legs::Support,
    },
    game::sim::{
        GeneratedWorld, Ground,
        actor::{ActorMotion, record_motion},
        tick::TickSystems,
    },
};

/// How fast water or lava stops the lander, in 1/s.
const LIQUID_DRAG: f32 = 7.0;
/// The share of its speed that a wreck keeps. Crumpling takes the rest, so it stays by its crater.
const SPEED_AFTER_CRASH: f32 = 0.15;
/// Leaves room for Rapier's sums to differ from ours, so that free flight is never held back.
const ENERGY_TOLERANCE: f32 = 1.001;

pub fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (
            (feel_ground, read_instruments, watch_edge).chain().in_set(TickSystems::Sense),
            fly_autopilots.in_set(TickSystems::Steer),
            (slow_wrecks, run_engines, apply_forces).chain().in_set(TickSystems::Push),
            limit_energy.in_set(TickSystems::Record).before(record_motion),
        ),
    );
}

/// What Rapier is told about a lander.
#[derive(QueryData)]
#[query_data(mutable)]
struct Body {
    velocity: &'static Velocity,
    force: &'static mut ExternalForce,
    mass: &'static mut AdditionalMassProperties,
    budget: &'static mut EnergyBudget,
}

fn feel_ground(mut landers: Query<(&ActorMotion, &mut Legs)>, ground: Res<Ground>) {
    for (motion, mut legs) in &mut landers {
        let support = Support::new(&motion.current, [0.0; 4], |point| ground.floor_under(point));
        let just_touched =
            std::array::from_fn(|pad| support.squeeze[pad] > 0.0 && legs.squeeze[pad] == 0.0);
        *legs = Legs { support, just_touched };
    }
}

fn read_instruments(
    mut landers: Query<(&ActorMotion, &Engine, &Legs, &FlightRecord, &mut Instruments)>,
    ground: Res<Ground>,
    world: Res<GeneratedWorld>,
) {
    for (motion, engine, legs, record, mut instruments) in &mut landers {
        let motion = motion.current;
        let surface = ground.floor_under(motion.position).max(ground.liquid_under(motion.position));
        instruments.0 = Situation {
            clearance: (motion.feet() - surface.max(legs.floor)).max(0.0),
            is_down: record.is_down(),
            ..Situation::new(&world, motion, engine.tank, surface, record.seconds)
        };
    }
}

fn watch_edge(mut landers: Query<(&ActorMotion, &mut EdgeWarning)>, world: Res<GeneratedWorld>) {
    for (motion, mut warning) in &mut landers {
        warning.0 = warning.0.next(&world, &motion.current);
    }
}

fn fly_autopilots(
    landers: Query<(Entity, &Lander, &Pilot, &Instruments), Without<ShutDown>>,
    mut cockpits: Query<(&mut LanderControls, &mut FlightRecord)>,
    world: Res<GeneratedWorld>,
) -> Result {
    for (entity, lander, pilot, instruments) in &landers {
        if *pilot == Pilot::Autopilot {
            let (mut controls, mut record) = cockpits.get_mut(entity)?;
            controls.0 = guidance::steer(&world, &world.sites[lander.target], instruments);
            record.had_autopilot = true;
        }
    }
    Ok(())
}

fn slow_wrecks(mut wrecks: Query<(&Damage, &mut Velocity), Added<Damage>>) {
    for (damage, mut velocity) in &mut wrecks {
        if *damage == Damage::Crushed {
            velocity.linear *= SPEED_AFTER_CRASH;
            velocity.angular *= SPEED_AFTER_CRASH;
        }
    }
}

fn run_engines(
    mut landers: Query<(&LanderControls, &Instruments, &EdgeWarning, &mut Engine, Has<ShutDown>)>,
    world: Res<GeneratedWorld>,
    time: Res<Time>,
) {
    for (controls, instruments, edge, mut engine, is_shut_down) in &mut landers {
        let demand = match edge.0 {
            _ if is_shut_down || engine.tank.left <= 0.0 => Demand::default(),
            Boundary::TurningBack => boundary::turn_back(&world, instruments).demand(instruments),
            _ => controls.demand(instruments),
        };
        engine.output =
            engine.tank.burn(demand.throttle, time.delta_secs()) / instruments.tank.thrust();
        engine.spin_up = demand.spin_up;
    }
}

fn apply_forces(
    mut landers: Query<(&Instruments, &Engine, &Legs, Option<&Damage>, Body)>,
    ground: Res<Ground>,
    time: Res<Time>,
) {
    for (instruments, engine, legs, damage, mut body) in &mut landers {
        let Situation { motion, tank, drag, gravity, .. } = instruments.0;
        // A wreck's springs are broken. Driven into the ground, they would throw it from its crater.
        let legs = if damage == Some(&Damage::Crushed) { Support::default() } else { legs.support };
        let liquid_drag = LIQUID_DRAG * f32::from(ground.is_liquid(motion.position - Vec3::Y));
        let thrust = motion.up() * engine.output * tank.thrust();
        let acceleration = thrust + drag + legs.push - liquid_drag * motion.velocity;
        let spin_up = engine.spin_up + legs.spin_up - liquid_drag * motion.spin;
        *body.mass = mass_properties(tank);
        body.force.force = tank.mass() * acceleration;
        body.force.torque = tank.mass() * INERTIA * spin_up;
        let without_contact = Velocity {
            linear: body.velocity.linear + (acceleration - Vec3::Y * gravity) * time.delta_secs(),
            angular: body.velocity.angular + spin_up * time.delta_secs(),
        };
        body.budget.0 = kinetic_energy(body.velocity).max(kinetic_energy(&without_contact));
    }
}

/// A contact may stop the lander, but never speed it up. When sand closes round a leg, Rapier's
/// solver would otherwise shoot it out.
fn limit_energy(mut landers: Query<(&mut Velocity, &EnergyBudget)>) {
    for (mut velocity, &EnergyBudget(budget)) in &mut landers {
        let energy = kinetic_energy(&velocity);
        if energy > budget * ENERGY_TOLERANCE {
            let share = (budget / energy).sqrt();
            velocity.linear *= share;
            velocity.angular *= share;
        }
    }
}

/// For each kg of the lander, in J.
fn kinetic_energy(velocity: &Velocity) -> f32 {
    0.5 * (velocity.linear.length_squared() + INERTIA * velocity.angular.length_squared())
}
