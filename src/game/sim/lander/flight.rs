//! One tick of flight: read the instruments, let the autopilot steer, and turn controls into forces.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_rapier3d::prelude::*;

use super::{body::mass_properties, components::*, record::FlightRecord};
use crate::{
    flight::{
        Controls, Mode, Situation,
        assisted::{bearing, yaw_toward},
        boundary::{self, Boundary},
        controls::Demand,
        craft::{INERTIA, PADS},
        guidance,
        legs::Support,
        lookout::Lookout,
    },
    game::sim::{
        GeneratedWorld, Ground,
        actor::{ActorMotion, record_motion},
        tick::TickSystems,
    },
};

/// The lander wallows, and is lost, once this point under its centre is in liquid.
pub(super) const ENGINE_INTAKE: Vec3 = Vec3::NEG_Y;
/// How fast leaves slow a lander that is wholly among them, in 1/s.
const LEAF_DRAG: f32 = 2.5;
/// The lander turns to face a site that is farther off than this, in m.
const LONG_HOP: f32 = 80.0;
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
            (feel_ground, feel_leaves, read_instruments, look_out, watch_edge)
                .chain()
                .in_set(TickSystems::Sense),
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
    free_flight: &'static mut FreeFlight,
}

/// What a lander's instruments are read from.
#[derive(QueryData)]
struct Sensors {
    lander: &'static Lander,
    motion: &'static ActorMotion,
    engine: &'static Engine,
    legs: &'static Legs,
    record: &'static FlightRecord,
    damage: &'static LanderDamage,
    slung: Option<&'static Slung>,
}

/// What running the engine reads and writes, of a lander.
#[derive(QueryData)]
#[query_data(mutable)]
struct Cockpit {
    lander: &'static mut Lander,
    engine: &'static mut Engine,
    pilot: &'static Pilot,
    controls: &'static LanderControls,
    now: &'static Instruments,
    edge: &'static EdgeWarning,
    is_wrecked: Has<Wreck>,
}

fn feel_ground(
    mut landers: Query<(&ActorMotion, &LanderDamage, Option<&Wreck>, &mut Legs)>,
    ground: Res<Ground>,
) {
    for (motion, damage, wreck, mut legs) in &mut landers {
        let floor_under = |point| ground.firm_floor_under(point);
        let support = match wreck.is_some_and(|wreck| wreck.is_blown_up()) {
            true => Support::default(),
            false => Support::new(&motion.current, damage.leg_losses(), floor_under),
        };
        let just_touched =
            std::array::from_fn(|pad| support.squeeze[pad] > 0.0 && legs.squeeze[pad] == 0.0);
        *legs = Legs { support, just_touched };
    }
}

fn feel_leaves(mut landers: Query<(&ActorMotion, &mut InLeaves)>, ground: Res<Ground>) {
    for (ActorMotion { current: motion, .. }, mut leaves) in &mut landers {
        let points = [PADS, PADS.map(|pad| -0.5 * pad)].into_iter().flatten().chain([Vec3::ZERO]);
        let is_leafy =
            |&point: &Vec3| ground.is_in_leaves(motion.position + motion.rotation * point);
        leaves.0 = points.clone().filter(is_leafy).count() as f32 / points.count() as f32;
    }
}

fn read_instruments(
    mut landers: Query<(Sensors, &mut Instruments)>,
    ground: Res<Ground>,
    world: Res<GeneratedWorld>,
) {
    for (SensorsItem { lander, motion, engine, legs, record, damage, slung }, mut instruments) in
        &mut landers
    {
        let motion = motion.current;
        let surface =
            ground.firm_floor_under(motion.position).max(ground.liquid_under(motion.position));
        let highest = surface.max(legs.floor).max(ground.floor_under(motion.position));
        instruments.0 = Situation {
            clearance: (motion.feet() - highest).max(0.0),
            is_down: record.is_down(),
            damage: damage.0,
            ceiling: lander.ceiling,
            ..Situation::new(&world, motion, engine.tank, surface, record.seconds)
        };
        if let Some(&Slung { sling, clearance }) = slung {
            instruments.0 = instruments.with_sling(sling, clearance);
        }
    }
}

fn look_out(
    mut landers: Query<(&LanderControls, &mut Instruments), Without<Wreck>>,
    ground: Res<Ground>,
    world: Res<GeneratedWorld>,
) {
    for (controls, mut now) in &mut landers {
        if controls.mode == Mode::Assisted {
            now.0.lookout = Lookout::new(&world, &ground, controls, &now);
        }
    }
}

fn watch_edge(mut landers: Query<(&ActorMotion, &mut EdgeWarning)>, world: Res<GeneratedWorld>) {
    for (motion, mut warning) in &mut landers {
        warning.0 = warning.0.next(&world, &motion.current);
    }
}

pub fn fly_autopilots(
    landers: Query<(Entity, &Lander, &Pilot, &Instruments), Without<Wreck>>,
    mut cockpits: Query<(&mut LanderControls, &mut FlightRecord)>,
    world: Res<GeneratedWorld>,
) -> Result {
    for (entity, lander, pilot, instruments) in &landers {
        if *pilot == Pilot::Autopilot {
            let (mut controls, mut record) = cockpits.get_mut(entity)?;
            controls.0 = guidance::steer(&world, &lander.destination(&world), instruments);
            record.had_autopilot = true;
        }
    }
    Ok(())
}

fn slow_wrecks(mut wrecks: Query<(&Wreck, &mut Velocity), Added<Wreck>>) {
    for (wreck, mut velocity) in &mut wrecks {
        if *wreck == Wreck::BrokenUp {
            velocity.linear *= SPEED_AFTER_CRASH;
            velocity.angular *= SPEED_AFTER_CRASH;
        }
    }
}

fn run_engines(mut landers: Query<Cockpit>, world: Res<GeneratedWorld>, time: Res<Time>) {
    for mut cockpit in &mut landers {
        let (now, site) = (cockpit.now, cockpit.lander.destination(&world).position());
        let demand = match cockpit.edge.0 {
            _ if cockpit.is_wrecked || cockpit.engine.tank.left <= 0.0 => Demand::default(),
            Boundary::TurningBack => boundary::turn_back(&world, now).demand(now),
            _ => turned_toward(site, &mut cockpit).demand(now),
        };
        let (mut engine, damage) = (cockpit.engine, now.damage);
        engine.output =
            engine.tank.burn(demand.throttle, time.delta_secs()) / now.own_tank().thrust();
        engine.spin_up = demand.spin_up * damage.torque_share();
        if engine.output > 0.0 {
            let leaked = damage.leak(now.gravity) * time.delta_secs();
            engine.tank.left = (engine.tank.left - leaked).max(0.0);
        }
    }
}

/// The controls, with a turn to face a far site. The autopilot always faces it. Assisted does so
/// once for each new site, and leaves off as soon as the pilot steers.
fn turned_toward(site: Vec3, cockpit: &mut CockpitItem) -> Controls {
    let (controls, now) = (cockpit.controls.0, cockpit.now);
    let (turn, distance) =
        (bearing(&now.motion, site), site.xz().distance(now.motion.position.xz()));
    let is_left_alone =
        controls.mode == Mode::Assisted && controls.stick == Vec2::ZERO && controls.yaw == 0.0;
    cockpit.lander.is_turning &= is_left_alone && turn.abs() > 0.02;
    let turns = cockpit.lander.is_turning || *cockpit.pilot == Pilot::Autopilot;
    match turns && distance > LONG_HOP && now.clearance > 1.0 {
        true => Controls { yaw: yaw_toward(&now.motion, site), ..controls },
        false => controls,
    }
}

fn apply_forces(
    mut landers: Query<(&Instruments, &Engine, &Legs, &InLeaves, Body)>,
    ground: Res<Ground>,
    time: Res<Time>,
) {
    for (instruments, engine, legs, leaves, mut body) in &mut landers {
        let (Situation { motion, drag, gravity, .. }, tank) =
            (instruments.0, instruments.own_tank());
        let is_wallowing = ground.is_liquid(motion.position + ENGINE_INTAKE);
        let damping = LIQUID_DRAG * f32::from(is_wallowing) + LEAF_DRAG * leaves.0;
        let legs = legs.against(drag);
        let thrust = motion.up() * engine.output * tank.thrust();
        let acceleration = thrust + drag + legs.push - damping * motion.velocity;
        let spin_up = engine.spin_up + legs.spin_up - damping * motion.spin;
        *body.mass = mass_properties(tank);
        body.force.force = tank.mass() * acceleration;
        body.force.torque = tank.mass() * INERTIA * spin_up;
        let velocity = Velocity {
            linear: body.velocity.linear + (acceleration - Vec3::Y * gravity) * time.delta_secs(),
            angular: body.velocity.angular + spin_up * time.delta_secs(),
        };
        let most_energy = kinetic_energy(body.velocity).max(kinetic_energy(&velocity));
        *body.free_flight = FreeFlight { velocity, most_energy };
    }
}

/// A contact may stop the lander, but never speed it up. When sand closes round a leg, Rapier's
/// solver would otherwise shoot it out. A rope may well pull it along.
pub(super) fn limit_energy(mut landers: Query<(&mut Velocity, &FreeFlight), Without<Slung>>) {
    for (mut velocity, &FreeFlight { most_energy: budget, .. }) in &mut landers {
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
