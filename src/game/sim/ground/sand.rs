//! Steps the falling sand, and keeps [`Ground`] up to date with it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Ground, GroundChanged, Scorches};
use crate::{
    game::sim::{
        phase::Paused,
        tick::TickSystems,
        worldgen::{GeneratedWorld, collect_world},
    },
    voxel::{
        VoxelQuery,
        sand::{STEP_SECONDS, Sand, SandReport, SandThread},
    },
};

pub fn plugin(app: &mut App) {
    app.add_message::<GroundRequest>().init_resource::<Scorches>().init_resource::<RunsInPause>();
    app.add_systems(
        First,
        restore_ground.after(collect_world).run_if(resource_changed_or_removed::<GeneratedWorld>),
    );
    app.add_systems(
        RunFixedMainLoop,
        follow_requests.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
    let is_running = |paused: Res<Paused>, in_pause: Res<RunsInPause>| !paused.get() || in_pause.0;
    app.add_systems(
        FixedUpdate,
        step_sand
            .in_set(TickSystems::MoveSand)
            .run_if(resource_exists::<SandSimulation>.and_then(is_running)),
    );
}

/// Asks for a change to the ground.
#[derive(Message)]
pub enum GroundRequest {
    /// Do this to the sand, on its thread, before its next step.
    Edit(Arc<dyn Fn(&mut Sand) + Send + Sync>),
    /// Undo every edit and scorch.
    Restore,
    /// Whether the sand goes on moving while the rest is paused.
    RunInPause(bool),
}

impl GroundRequest {
    pub fn edit(edit: impl Fn(&mut Sand) + Send + Sync + 'static) -> Self {
        Self::Edit(Arc::new(edit))
    }
}

/// The falling sand of the current world. It dereferences to the latest step's report.
#[derive(Resource)]
pub struct SandSimulation {
    pub(in crate::game::sim) thread: SandThread,
    /// It counts from the start of each attempt, which keeps a retry the same.
    seconds_since_step: f32,
}

impl SandSimulation {
    pub fn is_at_rest(&self) -> bool {
        self.thread.is_at_rest()
    }

    /// True for one tick in each step, so that a steady force acts once a step.
    pub fn has_just_stepped(&self) -> bool {
        self.seconds_since_step == 0.0
    }
}

impl std::ops::Deref for SandSimulation {
    type Target = SandReport;

    fn deref(&self) -> &SandReport {
        self.thread.report()
    }
}

/// The latest [`GroundRequest::RunInPause`].
#[derive(Resource, Default)]
struct RunsInPause(bool);

/// Puts the ground back as it was generated, or removes it if there is no world.
pub fn restore_ground(
    mut commands: Commands,
    world: Option<Res<GeneratedWorld>>,
    old: Option<Res<Ground>>,
    mut changes: MessageWriter<GroundChanged>,
) {
    changes.write_batch(old.iter().flat_map(|old| old.edits().areas()).map(GroundChanged));
    commands.insert_resource(Scorches::default());
    if let Some(world) = world {
        let thread = SandThread::new(Sand::on(Arc::clone(&world)));
        commands.insert_resource(SandSimulation { thread, seconds_since_step: 0.0 });
        commands.insert_resource(Ground(VoxelQuery::new(Arc::clone(&world))));
    } else {
        commands.remove_resource::<SandSimulation>();
        commands.remove_resource::<Ground>();
    }
}

fn follow_requests(
    mut commands: Commands,
    mut requests: MessageReader<GroundRequest>,
    mut sand: Option<ResMut<SandSimulation>>,
    mut runs_in_pause: ResMut<RunsInPause>,
) {
    for request in requests.read() {
        match (request, &mut sand) {
            (GroundRequest::Edit(edit), Some(sand)) => {
                let edit = edit.clone();
                sand.thread.order(move |sand| edit(sand));
            }
            (GroundRequest::Edit(_), None) => {}
            (GroundRequest::Restore, _) => commands.run_system_cached(restore_ground),
            (GroundRequest::RunInPause(runs), _) => runs_in_pause.0 = *runs,
        }
    }
}

fn step_sand(
    mut sand: ResMut<SandSimulation>,
    mut ground: ResMut<Ground>,
    mut changes: MessageWriter<GroundChanged>,
    time: Res<Time>,
) {
    sand.seconds_since_step += time.delta_secs();
    if sand.seconds_since_step >= STEP_SECONDS {
        sand.seconds_since_step = 0.0;
        if sand.thread.step() {
            ground.0.set_edits(sand.edits.clone());
            changes.write_batch(sand.changed_areas.iter().copied().map(GroundChanged));
        }
    }
}
