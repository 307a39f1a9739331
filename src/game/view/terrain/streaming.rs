//! Streams chunks round the viewer: built and meshed off the main thread, and shown as
//! [`LodSettings::plan`](crate::voxel::lod::LodSettings::plan) says.

use bevy::{
    camera::visibility::NoAutoAabb,
    platform::collections::{HashMap, HashSet},
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{
    TerrainShown, TerrainSystems, TerrainViewer,
    chunk_meshes::{self, ChunkMeshes, Part},
};
use crate::{
    game::{
        sim::{GeneratedWorld, Ground, GroundChanged},
        view::{Quality, visibility},
    },
    voxel::lod::{ChunkBounds, ChunkId, Viewer},
    worldgen::{span, timeline::timed_with},
};

/// Chunks being built at once: enough to keep the threads busy through a slow frame, and few
/// enough that the most urgent never waits long.
const MAX_TASKS: usize = 96;
/// The same while no land is shown, when all that matters is how soon the last is done.
const MAX_UNSEEN_TASKS: usize = 1024;
/// Chunks above this level of detail are too coarse to show changed ground.
const MAX_EDITED_LEVEL: u8 = 3;

pub fn plugin(app: &mut App) {
    let is_outdated =
        resource_changed_or_removed::<GeneratedWorld>.or_eager(resource_changed::<Quality>);
    let stream = (collect_chunks, retire_outgoing, mark_stale_chunks, follow_plan, start_chunks);
    app.init_resource::<Chunks>();
    app.add_systems(
        Update,
        (
            forget_chunks.run_if(is_outdated),
            stream.chain().run_if(resource_exists::<GeneratedWorld>),
        )
            .chain()
            .in_set(TerrainSystems),
    );
}

/// Every chunk that is built or on its way.
#[derive(Resource, Default)]
pub struct Chunks {
    built: HashMap<ChunkId, BuiltChunk>,
    building: HashMap<ChunkId, Task<ChunkMeshes>>,
    /// Those whose ground has changed since they were started.
    stale: HashSet<ChunkId>,
    /// Those to build, most urgent first; `None` until there has been a plan.
    queue: Option<Vec<ChunkId>>,
    /// The land as it was before the world or the quality changed. It stands in for a moment.
    outgoing: Vec<Entity>,
}

impl Chunks {
    pub fn built_count(&self) -> usize {
        self.built.len()
    }

    pub fn queued_count(&self) -> usize {
        self.queue.as_ref().map_or(0, Vec::len).max(self.building.len())
    }

    pub fn are_ready(&self) -> bool {
        self.queue.is_some() && self.queued_count() == 0 && self.outgoing.is_empty()
    }
}

/// A chunk that has its meshes.
struct BuiltChunk {
    bounds: ChunkBounds,
    entities: Vec<Entity>,
    is_shown: bool,
}

fn forget_chunks(
    mut commands: Commands,
    mut chunks: ResMut<Chunks>,
    world: Option<Res<GeneratedWorld>>,
) {
    let Chunks { built, outgoing, .. } = std::mem::take(&mut *chunks);
    let built = built.into_values().map(|chunk| (chunk.is_shown, chunk.entities));
    for (is_shown, entities) in built.chain([(true, outgoing)]) {
        if is_shown && world.is_some() {
            chunks.outgoing.extend(entities);
        } else {
            entities.into_iter().for_each(|entity| commands.entity(entity).despawn());
        }
    }
}

fn collect_chunks(
    mut commands: Commands,
    mut chunks: ResMut<Chunks>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let Chunks { built, building, .. } = &mut *chunks;
    building.retain(|&id, task| {
        let Some(ChunkMeshes { parts, bounds }) = check_ready(task) else { return true };
        let chunk =
            built.entry(id).or_insert(BuiltChunk { bounds, entities: Vec::new(), is_shown: false });
        chunk.entities.drain(..).for_each(|old| commands.entity(old).despawn());
        for Part { mesh, components, .. } in parts {
            let drawn = (Mesh3d(meshes.add(mesh)), visibility(chunk.is_shown), NoAutoAabb);
            chunk.entities.push(commands.spawn((Name::new("Chunk"), drawn, components)).id());
        }
        false
    });
}

/// A moving viewer always has a few chunks queued, so nearly complete must do.
fn retire_outgoing(mut commands: Commands, mut chunks: ResMut<Chunks>) {
    if chunks.queue.is_some() && 20 * chunks.queued_count() <= chunks.built.len() {
        chunks.outgoing.drain(..).for_each(|entity| commands.entity(entity).despawn());
    }
}

fn mark_stale_chunks(
    mut chunks: ResMut<Chunks>,
    mut changes: MessageReader<GroundChanged>,
    quality: Res<Quality>,
) {
    let side = quality.settings().lod.side as i32;
    for area in changes.read() {
        for level in 0..=MAX_EDITED_LEVEL {
            // A chunk also shows a little of the columns round it.
            let corners = [area.min - (2 << level), area.min + area.size.as_ivec2() + (1 << level)];
            let [first, last] = corners.map(|at| at.div_euclid(IVec2::splat(side << level)));
            chunks.stale.extend(span(first, last).map(|at| ChunkId { level, at }));
        }
    }
}

/// Shows, hides and drops chunks, and queues those that are missing.
fn follow_plan(
    mut commands: Commands,
    mut chunks: ResMut<Chunks>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    quality: Res<Quality>,
    shown: Res<TerrainShown>,
    world: Res<GeneratedWorld>,
) {
    let is_drawn = shown.0 && chunks.outgoing.is_empty();
    let viewer =
        Viewer { position: viewer.translation, facing: *viewer.forward(), sees_land: is_drawn };
    let bounds = |id| chunks.built.get(&id).map(|chunk| chunk.bounds);
    let plan = quality.settings().lod.plan(viewer, bounds, |at| world.rough_height(at));
    let (keep, show) = (HashSet::<_>::from_iter(plan.keep), HashSet::<_>::from_iter(plan.show));
    chunks.building.retain(|id, _| keep.contains(id));
    chunks.stale.retain(|id| keep.contains(id));
    chunks.built.retain(|id, chunk| {
        let (is_kept, is_shown) = (keep.contains(id), is_drawn && show.contains(id));
        for &entity in &chunk.entities {
            if !is_kept {
                commands.entity(entity).despawn();
            } else if is_shown != chunk.is_shown {
                commands.entity(entity).insert(visibility(is_shown));
            }
        }
        chunk.is_shown = is_shown;
        is_kept
    });
    // A stale chunk that others stand in for can wait until it is to be shown.
    let stale = chunks.stale.iter().copied().filter(|id| show.contains(id));
    chunks.queue = Some(stale.chain(plan.build).collect());
}

fn start_chunks(
    mut chunks: ResMut<Chunks>,
    world: Res<GeneratedWorld>,
    ground: Option<Res<Ground>>,
    quality: Res<Quality>,
    shown: Res<TerrainShown>,
) {
    let Chunks { building, stale, queue, .. } = &mut *chunks;
    let most_tasks = if shown.0 { MAX_TASKS } else { MAX_UNSEEN_TASKS };
    for &id in queue.iter().flatten() {
        if building.len() >= most_tasks || building.contains_key(&id) {
            continue;
        }
        let (world, settings) = (world.clone(), quality.settings());
        let ground = ground.as_ref().filter(|_| id.level <= MAX_EDITED_LEVEL);
        let edits = ground.map(|ground| ground.edits().clone()).unwrap_or_default();
        let task = async move {
            let build = || chunk_meshes::build(&world, settings.lod.area(id), &settings, edits);
            let place = format!("level {} at {}", id.level, id.at);
            world.timeline.record(|| timed_with("chunk", &place, build))
        };
        building.insert(id, AsyncComputeTaskPool::get().spawn(task));
        stale.remove(&id);
    }
}
