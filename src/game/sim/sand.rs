//! Runs the loose ground, and lets the lander disturb it.

use bevy::prelude::*;

use super::{
    Engine, FlightPlan, GeneratedWorld, Instruments, Lander, Legs, Paused, Start, Tick, Track,
    Verdict, ground::Ground, worldgen::collect_world,
};
use crate::{
    flight::{
        craft::{PADS, STANCE},
        touchdown::Outcome,
    },
    voxel::sand::{Report, Runner, STEP_SECONDS, Sand},
    worldgen::{columns::Area, ramp},
};

/// The engine's blast reaches this far below the pads, in m.
const BLAST: f32 = 14.0;
/// Grains that it lifts in a step, at full throttle and no height.
const SCOURING: f32 = 6.0;
/// The oldest marks fade once there are more than this.
const MOST_SCORCHES: usize = 64;

pub fn plugin(app: &mut App) {
    app.add_message::<GroundChanged>().init_resource::<Scorches>().init_resource::<Earthworks>();
    let is_running = resource_equals(Paused(false)).or_else(resource_equals(Earthworks(true)));
    app.add_systems(
        First,
        restore_ground.after(collect_world).run_if(resource_changed_or_removed::<GeneratedWorld>),
    );
    app.add_observer(|_: On<Add, Lander>, mut commands: Commands, plan: Res<FlightPlan>| {
        if !matches!(plan.start, Start::Standing(_)) {
            commands.run_system_cached(restore_ground);
        }
    });
    app.add_systems(
        FixedUpdate,
        (
            (blast_ground, press_ground, dig_crater.run_if(resource_added::<Verdict>))
                .chain()
                .in_set(Tick::Push),
            run_sand.after(Tick::Judge).run_if(is_running.and_then(resource_exists::<LooseGround>)),
        ),
    );
}

/// Reads as the latest [`Report`].
#[derive(Resource)]
pub struct LooseGround {
    pub runner: Runner,
    /// Since its last step, in s. Counting from the start of each flight keeps a retry the same.
    waited: f32,
}

impl std::ops::Deref for LooseGround {
    type Target = Report;

    fn deref(&self) -> &Report {
        self.runner.report()
    }
}

/// Written for each patch of ground that has changed, or been restored.
#[derive(Message, Deref)]
pub struct GroundChanged(pub Area);

/// Whether the ground goes on moving through a pause.
#[derive(Resource, Default, PartialEq)]
pub struct Earthworks(pub bool);

#[derive(Resource, Default)]
pub struct Scorches(pub Vec<Scorch>);

/// A ball within which every surface is blackened.
#[derive(Clone, Copy)]
pub struct Scorch {
    pub centre: Vec3,
    pub radius: f32,
    /// From 0 to 1.
    pub darkness: f32,
}

impl Scorches {
    fn add(&mut self, new: Scorch) {
        let is_same = |old: &&mut Scorch| {
            old.radius == new.radius && old.centre.distance(new.centre) < 0.6 * new.radius
        };
        if let Some(old) = self.0.iter_mut().find(is_same) {
            old.darkness = (old.darkness + new.darkness).min(1.0);
        } else {
            self.0.drain(..self.0.len().saturating_sub(MOST_SCORCHES - 1));
            self.0.push(new);
        }
    }
}

pub fn restore_ground(
    mut commands: Commands,
    (world, old): (Option<Res<GeneratedWorld>>, Option<Res<LooseGround>>),
    mut changes: MessageWriter<GroundChanged>,
) {
    changes.write_batch(old.iter().flat_map(|old| old.edits.areas()).map(GroundChanged));
    commands.insert_resource(Scorches::default());
    match world {
        Some(world) => {
            let runner = Runner::new(Sand::on((**world).clone()));
            commands.insert_resource(LooseGround { runner, waited: 0.0 });
        }
        None => commands.remove_resource::<LooseGround>(),
    }
}

fn run_sand(
    mut loose: ResMut<LooseGround>,
    mut changes: MessageWriter<GroundChanged>,
    time: Res<Time>,
) {
    loose.waited += time.delta_secs();
    if loose.waited >= STEP_SECONDS {
        loose.waited = 0.0;
        if loose.runner.step() {
            changes.write_batch(loose.news.iter().copied().map(GroundChanged));
        }
    }
}

fn blast_ground(
    lander: Single<(&Engine, &Instruments)>,
    world: Res<GeneratedWorld>,
    (mut loose, mut scorches): (ResMut<LooseGround>, ResMut<Scorches>),
) {
    let (engine, now) = *lander;
    let force =
        engine.output.sqrt() * ramp(BLAST, 2.0, now.altitude) * ramp(0.5, 0.8, now.motion.up().y);
    if force == 0.0 || loose.waited > 0.0 {
        return;
    }
    let struck =
        now.motion.position - now.motion.up() * (now.altitude + STANCE) / now.motion.up().y;
    // A tilted engine strikes beyond the collider.
    let ground = Ground::around(struck, 0, &world, &loose.edits);
    let centre =
        struck.with_y(ground.floor_under(struck.with_y(now.motion.position.y), &loose.edits));
    if !ground.is_liquid(centre + Vec3::Y * 0.5) {
        loose.runner.order(move |sand| sand.scour(centre, (SCOURING * force).round() as u32));
        scorches.add(Scorch { centre, radius: 4.5, darkness: 0.3 * force * STEP_SECONDS });
    }
}

fn press_ground(
    lander: Single<(&Track, &Legs)>,
    mut loose: ResMut<LooseGround>,
    mut was_pressed: Local<[bool; 4]>,
) {
    let (Track { now, .. }, legs) = *lander;
    for ((pad, squeeze), was_pressed) in PADS.iter().zip(legs.squeeze).zip(&mut *was_pressed) {
        if !std::mem::replace(was_pressed, squeeze > 0.0) && squeeze > 0.0 {
            let pad = now.position + now.rotation * *pad;
            loose.runner.order(move |sand| sand.set_off(pad, 2.5));
        }
    }
}

fn dig_crater(
    verdict: Res<Verdict>,
    track: Single<&Track>,
    (mut loose, mut scorches): (ResMut<LooseGround>, ResMut<Scorches>),
) {
    if verdict.outcome == Outcome::Crashed {
        let radius = (3.0 + 0.14 * verdict.vertical_speed.hypot(verdict.horizontal_speed)).min(9.0);
        let centre = track.now.position - Vec3::Y;
        loose.runner.order(move |sand| sand.crater(centre, radius));
        scorches.add(Scorch { centre, radius: 2.0 * radius + 3.0, darkness: 1.0 });
    }
}
