//! Generates worlds off the main thread.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use crate::{
    GenerateError, Recipe,
    jobs::{Course, Job, Place, Places},
    worldgen::{
        self, Progress, StageLog, Timeline,
        pipeline::{self, IntermediateGrids},
        timeline::timed,
    },
};

/// Generates worlds on Bevy's [`AsyncComputeTaskPool`]; no frame ever waits for one.
///
/// Write a [`WorldgenRequest`], and a [`GeneratedWorld`] resource appears when the world is ready.
#[derive(Default)]
#[non_exhaustive]
pub struct WorldgenPlugin;

impl Plugin for WorldgenPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<WorldgenRequest>()
            .add_message::<WorldgenFailed>()
            .init_resource::<Generation>();
        app.add_systems(PostUpdate, take_requests).add_systems(First, collect_world);
    }
}

/// Asks [`WorldgenPlugin`] for something. Any request cancels the work under way.
#[derive(Message, Debug)]
#[non_exhaustive]
pub enum WorldgenRequest {
    /// Remove the current [`GeneratedWorld`], and generate this one.
    Generate(Box<Recipe>),
    /// Generate this world, and keep the current one until it is ready.
    Replace(Box<Recipe>),
    /// Remove the current world, and generate nothing.
    Cancel,
}

/// Written when a request could not be met.
#[derive(Message, Debug, Deref)]
pub struct WorldgenFailed(GenerateError);

/// The world most recently generated.
#[derive(Resource, Clone, Deref)]
pub struct GeneratedWorld {
    #[deref]
    world: Arc<worldgen::World>,
    /// Meshing carries on the generation's timeline.
    pub(crate) timeline: Timeline,
    places: Arc<Places>,
}

impl GeneratedWorld {
    /// Where `job` is done here, if anywhere. This waits for the search.
    pub(crate) fn place(&self, job: Job) -> Option<&Place> {
        self.places.find(&self.world, job)
    }

    /// The course of its run. Ask only once that job has begun, or this waits for the search.
    pub(crate) fn course(&self) -> Option<&Course> {
        if let Some(Place::Course(course)) = self.place(Job::Run) { Some(course) } else { None }
    }

    /// Whether it has a place for `job`; or `None` while it is looked for, off the main thread.
    pub(crate) fn has_place(&self, job: Job) -> Option<bool> {
        let known = self.places.has(job);
        if known.is_none() && self.places.claim(job) {
            let world = self.clone();
            let search =
                move || world.timeline.record(|| timed("find a job", || _ = world.place(job)));
            AsyncComputeTaskPool::get().spawn(async move { search() }).detach();
        }
        known
    }
}

#[cfg(test)]
impl GeneratedWorld {
    pub(crate) fn of(world: Arc<worldgen::World>) -> Self {
        Self { world, timeline: Generation::default().progress.timeline.clone(), places: default() }
    }
}

/// The latest generation, running or finished.
#[derive(Resource, Default)]
pub struct Generation {
    pub progress: Arc<Progress>,
    /// `None` if nothing has been asked for.
    pub recipe: Option<Recipe>,
    task: Option<Task<Result<worldgen::World, GenerateError>>>,
}

impl Generation {
    /// Starts generating on a thread pool of its own.
    pub fn start(recipe: Recipe) -> Self {
        let progress = Arc::new(Progress::with_sketches());
        let (shared, kept) = (progress.clone(), Some(recipe.clone()));
        let task = AsyncComputeTaskPool::get().spawn(async move {
            pipeline::thread_pool(None, &shared.timeline)?
                .install(|| pipeline::run(&recipe, &shared, &mut IntermediateGrids::default()))
        });
        Self { progress, recipe: kept, task: Some(task) }
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some()
    }

    /// The result, once.
    pub fn poll(&mut self) -> Option<Result<worldgen::World, GenerateError>> {
        let result = check_ready(self.task.as_mut()?)?;
        self.task = None;
        Some(result)
    }

    pub fn log(&self) -> StageLog {
        self.progress.log()
    }
}

/// Dropping a task does not stop code that never yields, so it is told to stop as well.
impl Drop for Generation {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

fn take_requests(
    mut commands: Commands,
    mut requests: MessageReader<WorldgenRequest>,
    mut generation: ResMut<Generation>,
) {
    let mut wanted = None;
    for request in requests.read() {
        wanted = Some(match request {
            WorldgenRequest::Generate(recipe) | WorldgenRequest::Replace(recipe) => Some(recipe),
            WorldgenRequest::Cancel => None,
        });
        if !matches!(request, WorldgenRequest::Replace(_)) {
            commands.remove_resource::<GeneratedWorld>();
        }
    }
    if let Some(recipe) = wanted {
        *generation =
            recipe.map(|recipe| Generation::start(Recipe::clone(recipe))).unwrap_or_default();
    }
}

pub(super) fn collect_world(
    mut commands: Commands,
    mut generation: ResMut<Generation>,
    mut failures: MessageWriter<WorldgenFailed>,
) {
    let Some(result) = generation.poll() else { return };
    match result {
        Ok(world) => commands.insert_resource(GeneratedWorld {
            world: Arc::new(world),
            timeline: generation.progress.timeline.clone(),
            places: default(),
        }),
        Err(error) => drop(failures.write(WorldgenFailed(error))),
    }
}
