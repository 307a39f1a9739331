//! One tick on foot: the controls become a velocity, and the character controller a position.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_rapier3d::prelude::{QueryFilter, ReadRapierContext};

use super::{character_controller::CharacterController, components::*, equipment::Injured};
use crate::{
    flight::{Motion, craft::facing, ending::Injury},
    game::sim::{
        GeneratedWorld, Ground, actor::ActorMotion, ground::GroundColliderOf, tick::TickSystems,
    },
    planet::LiquidKind,
    raid::{
        footing::{self, HEIGHT, STEP},
        gait::{FootControls, Surroundings},
        suit::{LAVA_HARM, fall_harm},
    },
};

/// The world's edge turns an astronaut back this far inside it, in m, and for this long, in s.
const EDGE_INSET: f32 = 3.0;
const TURNING_BACK_SECONDS: f32 = 1.0;
/// How fast the body catches up with a step up and with one down, in 1/s.
const RISING: f32 = 13.0;
const DROPPING: f32 = 18.0;
/// The share of the run that is lost for each metre that the body has yet to rise.
const CLIMBING_COST: f32 = 0.45;
/// How fast the body turns, in 1/s, and how long it faces the aim after a shot, in s.
const TURNING: f32 = 14.0;
pub const AIMING_SECONDS: f32 = 1.5;

pub fn plugin(app: &mut App) {
    let systems = (watch_edge, walk, pose_bodies, burn_in_lava).chain();
    app.add_systems(FixedUpdate, systems.in_set(TickSystems::Walk));
}

/// What walking reads and writes, of an astronaut.
#[derive(QueryData)]
#[query_data(mutable)]
struct Walking {
    entity: Entity,
    astronaut: &'static Astronaut,
    walker: &'static mut Walker,
    controls: &'static AstronautControls,
    is_laden: Has<HasRelic>,
    is_dead: Has<Dead>,
}

impl WalkingItem<'_, '_> {
    /// The controls that the body obeys.
    fn obeyed(&self) -> FootControls {
        let Walker { feet, step_lag, turning_back, .. } = *self.walker;
        let home = -feet.xz().normalize_or_zero();
        let travel =
            if turning_back > 0.0 { home } else { self.controls.travel.clamp_length_max(1.0) };
        let travel = travel * (1.0 + CLIMBING_COST * step_lag.min(0.0));
        if self.is_dead { default() } else { FootControls { travel, ..self.controls.0 } }
    }
}

fn watch_edge(mut walkers: Query<&mut Walker>, world: Res<GeneratedWorld>, time: Res<Time>) {
    for mut walker in &mut walkers {
        let is_at_edge = world.layout.beyond_edge(walker.feet.xz()) > -EDGE_INSET;
        let left = (walker.turning_back - time.delta_secs()).max(0.0);
        walker.turning_back = if is_at_edge { TURNING_BACK_SECONDS } else { left };
    }
}

fn walk(
    mut astronauts: Query<Walking>,
    rapier: ReadRapierContext,
    ground_colliders: Query<&GroundColliderOf>,
    ground: Res<Ground>,
    world: Res<GeneratedWorld>,
    time: Res<Time>,
    mut injuries: MessageWriter<Injured>,
) -> Result {
    let (rapier, seconds) = (rapier.single()?, time.delta_secs());
    for mut astronaut in &mut astronauts {
        let (entity, controls, start) =
            (astronaut.entity, astronaut.obeyed(), astronaut.walker.feet);
        let around = Surroundings {
            pull: world.planet().flight.pull(),
            depth: footing::liquid_depth(&ground, start),
            current: ground.surface_at(start.xz()).flow,
            is_laden: astronaut.is_laden,
            upgrades: astronaut.astronaut.upgrades,
        };
        let Walker { mut gait, step_lag, .. } = *astronaut.walker;
        gait.accelerate(&controls, around, seconds);

        let counts = |collider| ground_colliders.get(collider).ok().is_none_or(|of| of.0 == entity);
        let moved = rapier.with_query_pipeline(QueryFilter::new().predicate(&counts), |pipeline| {
            let colliders = &pipeline.query_pipeline;
            let controller = CharacterController { colliders, ground: &ground, seconds };
            controller.advance(start, gait.velocity, gait.is_grounded)
        });
        let harm = fall_harm(moved.velocity.y - gait.velocity.y);
        if harm > 0.0 {
            let from = moved.feet - Vec3::Y;
            injuries.write(Injured { astronaut: entity, harm, from, injury: Injury::Fall });
        }
        (gait.velocity, gait.is_grounded) = (moved.velocity, moved.is_grounded);
        let lag = (step_lag - moved.stepped).clamp(-STEP - 0.3, STEP + 0.3);
        let step_lag = lag * (1.0 - seconds * if lag < 0.0 { RISING } else { DROPPING });
        *astronaut.walker =
            Walker { gait, feet: moved.feet, depth: around.depth, step_lag, ..*astronaut.walker };
    }
    Ok(())
}

/// The body faces the aim while the tool is in use, and otherwise the way that it is going.
fn pose_bodies(
    mut astronauts: Query<(&mut ActorMotion, &Walker, &AstronautControls, &AstronautTool)>,
    time: Res<Time>,
) {
    for (mut motion, walker, controls, tool) in &mut astronauts {
        let is_aiming = tool.seconds_since_shot < AIMING_SECONDS;
        let is_led = controls.travel != Vec2::ZERO && walker.velocity.xz().length() > 1.0;
        let way = if is_aiming { controls.aim } else { walker.velocity };
        let mut rotation = motion.current.rotation;
        if is_aiming || is_led {
            rotation = rotation.slerp(facing(way.xz()), TURNING * time.delta_secs()).normalize();
        }
        let position = walker.feet + Vec3::Y * (0.5 * HEIGHT + walker.step_lag);
        motion.advance(Motion { position, rotation, velocity: walker.velocity, spin: Vec3::ZERO });
    }
}

fn burn_in_lava(
    walkers: Query<(Entity, &Walker)>,
    world: Res<GeneratedWorld>,
    time: Res<Time>,
    mut injuries: MessageWriter<Injured>,
) {
    let has_lava = world.planet().liquid.kind == LiquidKind::Lava;
    for (astronaut, walker) in walkers.iter().filter(|(_, walker)| has_lava && walker.depth > 0.0) {
        let (harm, from) = (LAVA_HARM * time.delta_secs(), walker.feet - Vec3::Y);
        injuries.write(Injured { astronaut, harm, from, injury: Injury::Lava });
    }
}
