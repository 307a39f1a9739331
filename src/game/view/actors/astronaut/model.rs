//! What the astronaut's model reads from the simulation, and the stride that it keeps.
//!
//! There is one model, which is never despawned, because its particle emitters must outlive a walk.

use bevy::{ecs::query::QueryData, prelude::*};

use super::pose::Pose;
use crate::{
    game::{
        sim::{
            AIMING_SECONDS, Astronaut, AstronautControls, AstronautTool, Dead, HasRelic, Injured,
            Walker,
        },
        view::actors::model::{GameTime, ModelOf, ModelSystems, Reusable},
    },
    raid::{footing::HEIGHT, gait::RUN_SPEED},
};

/// The ground that two steps cover at a run, and at a crawl; in m.
const STRIDE: [f32; 2] = [3.6, 1.2];
/// A landing at this speed, in m/s, bends the knees fully, and one under the second makes no mark.
const HARD_LANDING: f32 = 14.0;
const SOFT_LANDING: f32 = 2.5;
/// How fast a crouch and a hit wear off, and how fast limbs follow their goals; in 1/s.
const CROUCH_FADE: f32 = 5.0;
const HIT_FADE: f32 = 2.2;
const POSE_RATE: f32 = 24.0;
/// Each boot lands this far to the side of the body's centre, in m.
const HALF_TRACK: f32 = 0.13;

pub fn plugin(app: &mut App) {
    app.add_message::<Footfall>().add_systems(PreStartup, spawn_model);
    app.add_systems(
        Update,
        (
            assign_model.in_set(ModelSystems::Spawn),
            (read_astronaut, take_steps, note_hits, blend_pose)
                .chain()
                .in_set(ModelSystems::Animate),
        ),
    );
}

/// The astronaut as they are seen and heard on this frame. With nobody on foot, it is the default.
#[derive(Component, Default)]
#[require(Reusable, Transform, Visibility::Hidden)]
pub struct AstronautModel {
    pub is_present: bool,
    pub feet: Vec3,
    pub velocity: Vec3,
    /// That velocity in the body's own axes.
    pub local_velocity: Vec3,
    pub is_grounded: bool,
    pub is_jetting: bool,
    pub is_laden: bool,
    pub is_dead: bool,
    /// How far liquid comes up from the soles, and how far the body lags behind a step; in m.
    pub depth: f32,
    pub step_lag: f32,
    /// The unit vector of the aim, and whether the tool is raised along it.
    pub aim: Vec3,
    pub is_aiming: bool,
    pub seconds_since_shot: f32,
    /// How far through two steps the legs are, from 0 to 1.
    pub stride: f32,
    /// How far a landing has bent the knees, from 0 to 1.
    pub crouch: f32,
    /// How fresh the latest hit is, from 1 down to 0, and a point on the side that it came from.
    pub hit: f32,
    pub hit_from: Vec3,
    pub(super) pose: Pose,
}

/// Written when a boot comes down.
#[derive(Message, Clone, Copy)]
pub struct Footfall {
    pub at: Vec3,
    pub heading: Quat,
    /// From 0 for a tiptoe to 1 for the hardest landing.
    pub force: f32,
}

/// What the model reads from its astronaut.
#[derive(QueryData)]
struct AstronautState {
    walker: &'static Walker,
    controls: &'static AstronautControls,
    tool: &'static AstronautTool,
    is_laden: Has<HasRelic>,
    is_dead: Has<Dead>,
}

fn spawn_model(mut commands: Commands) {
    commands.spawn((Name::new("Astronaut model"), AstronautModel::default()));
}

fn assign_model(
    mut commands: Commands,
    model: Single<Entity, With<AstronautModel>>,
    astronaut: Single<Entity, Added<Astronaut>>,
) {
    commands.entity(*model).insert(ModelOf(*astronaut));
}

fn read_astronaut(
    model: Single<(&mut AstronautModel, &Transform, Option<&ModelOf>)>,
    astronauts: Query<AstronautState>,
    time: GameTime,
    mut footfalls: MessageWriter<Footfall>,
) {
    let (mut model, place, of) = model.into_inner();
    let Some(now) = of.and_then(|of| astronauts.get(of.0).ok()) else {
        *model = default();
        return;
    };
    let (walker, sink) = (now.walker, -model.velocity.y);
    let mut crouch = (model.crouch - CROUCH_FADE * time.delta_secs()).max(0.0);
    if walker.is_grounded && !model.is_grounded && sink > SOFT_LANDING {
        crouch = (0.3 + sink / HARD_LANDING).min(1.0);
        footfalls.write(Footfall { at: walker.feet, heading: place.rotation, force: crouch });
    }
    *model = AstronautModel {
        is_present: true,
        feet: place.translation - Vec3::Y * 0.5 * HEIGHT,
        velocity: walker.velocity,
        local_velocity: place.rotation.inverse() * walker.velocity,
        is_grounded: walker.is_grounded,
        is_jetting: walker.is_jetting,
        is_laden: now.is_laden,
        is_dead: now.is_dead,
        depth: walker.depth,
        step_lag: walker.step_lag,
        aim: now.controls.aim,
        is_aiming: now.tool.seconds_since_shot < AIMING_SECONDS,
        seconds_since_shot: now.tool.seconds_since_shot,
        crouch,
        ..*model
    };
}

/// How many pairs of steps are taken in `seconds`, at `speed` m/s.
pub(super) fn strides(speed: f32, seconds: f32) -> f32 {
    speed * seconds / STRIDE[1].lerp(STRIDE[0], speed / RUN_SPEED)
}

fn take_steps(
    model: Single<(&mut AstronautModel, &Transform)>,
    time: GameTime,
    mut footfalls: MessageWriter<Footfall>,
) {
    let (mut model, place) = model.into_inner();
    let speed = model.velocity.xz().length() * f32::from(model.is_grounded);
    let before = model.stride;
    let after = before + strides(speed, time.delta_secs());
    model.stride = after.fract();
    let steps = (2.0 * after).floor();
    if steps > (2.0 * before).floor() {
        let aside = place.right() * HALF_TRACK * if steps == 1.0 { 1.0 } else { -1.0 };
        let at = model.feet + aside - Vec3::Y * model.step_lag;
        footfalls.write(Footfall { at, heading: place.rotation, force: 0.3 * speed / RUN_SPEED });
    }
}

fn note_hits(
    mut model: Single<&mut AstronautModel>,
    mut injuries: MessageReader<Injured>,
    time: GameTime,
) {
    model.hit = (model.hit - HIT_FADE * time.delta_secs()).max(0.0);
    if let Some(injured) = injuries.read().last().filter(|_| !model.is_dead) {
        (model.hit, model.hit_from) = (1.0, injured.from);
    }
}

pub(super) fn blend_pose(mut model: Single<&mut AstronautModel>, time: GameTime) {
    let rate = if model.is_dead { 0.25 * POSE_RATE } else { POSE_RATE };
    model.pose = model.pose.lerp(Pose::of(&model), 1.0 - (-rate * time.delta_secs()).exp());
}
