//! Streams chunks round the viewer: built and meshed off the main thread, shown as
//! [`Detail::plan`](crate::voxel::detail::Detail::plan) says.

use bevy::{
    camera::visibility::{NoAutoAabb, NoFrustumCulling},
    platform::collections::{HashMap, HashSet},
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{
    FlowMapPlugin, Frame, Quality,
    chunk_meshes::{self, ChunkMeshes, Part, Triangles},
    material::{self, Paint, Paints, screen_triangle},
    scene, styling,
    surface_maps::{self, SurfaceMaps},
};
use crate::{
    game::sim::{GeneratedWorld, GroundChanged, LooseGround},
    voxel::detail::{Built, ChunkId, Viewer},
    worldgen::{span, timeline::timed},
};

/// Chunks being built at once: enough to keep the threads busy through a slow frame, and few
/// enough that the most urgent never waits long.
const IN_FLIGHT: usize = 96;
/// Chunks above this level are too coarse to show changed ground.
const COARSEST_EDITS: u8 = 3;

/// Draws the current [`GeneratedWorld`] round the camera that has a [`TerrainViewer`]: voxel terrain
/// to the horizon, its liquids and its sky. Add it after `DefaultPlugins`.
#[derive(Default)]
#[non_exhaustive]
pub struct VoxelTerrainPlugin;

impl Plugin for VoxelTerrainPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Quality>().init_resource::<Chunks>();
        app.init_resource::<TerrainStats>().insert_resource(TerrainShown(true));
        app.configure_sets(Update, (Frame::Pose, Frame::Stream, Frame::Describe).chain());
        app.init_resource::<TerrainHeld>().add_message::<GroundChanged>();
        app.configure_sets(Update, Frame::Stream.run_if(not(resource_equals(TerrainHeld::Frozen))));
        app.add_plugins((
            FlowMapPlugin,
            styling::plugin,
            scene::plugin,
            surface_maps::plugin,
            material::plugin,
        ));
        app.add_systems(Startup, spawn_sky);
        let stream = (collect_chunks, retire_chunks, note_changes, follow_plan)
            .chain()
            .run_if(resource_exists::<GeneratedWorld>);
        let forget = forget_chunks.run_if(
            resource_changed_or_removed::<GeneratedWorld>.or_eager(resource_changed::<Quality>),
        );
        app.add_systems(Update, (forget, stream, report, show_sky).chain().in_set(Frame::Stream));
        app.add_systems(Last, count_triangles);
    }
}

/// Marks the camera that terrain is streamed round. It must have no parent. The shaders do their
/// own tone mapping, so give it `Tonemapping::None`, and a far plane beyond 30 km.
#[derive(Component, Default)]
#[non_exhaustive]
pub struct TerrainViewer;

/// Whether land and sky are drawn. Chunks stream either way.
#[derive(Resource, PartialEq)]
pub struct TerrainShown(pub bool);

/// Lets a capture skip work that would not be in its picture.
#[derive(Resource, Default, PartialEq)]
pub enum TerrainHeld {
    #[default]
    Free,
    /// Built but not drawn.
    Hidden,
    /// Neither built nor drawn.
    Frozen,
}

#[derive(Resource, Default)]
pub struct TerrainStats {
    pub built: usize,
    /// Wanted, and not yet built.
    pub queued: usize,
    /// The meshes that the camera sees, and their triangles.
    pub drawn: usize,
    pub triangles: usize,
    /// Whether the picture is at its full detail.
    pub is_complete: bool,
}

#[derive(Resource, Default)]
struct Chunks {
    built: HashMap<ChunkId, BuiltChunk>,
    building: HashMap<ChunkId, Task<ChunkMeshes>>,
    /// Their ground has changed since they were started.
    stale: HashSet<ChunkId>,
    queued: Option<usize>,
    /// The land as it was before the world or the quality changed. It stands in for a moment.
    outgoing: Vec<Entity>,
}

struct BuiltChunk {
    bounds: Built,
    entities: Vec<Entity>,
    is_shown: bool,
}

#[derive(Component)]
struct Sky;

fn spawn_sky(mut commands: Commands, paints: Res<Paints>, mut meshes: ResMut<Assets<Mesh>>) {
    let mesh = Mesh3d(meshes.add(screen_triangle()));
    commands.spawn((Name::new("Sky"), Sky, mesh, paints.get(Paint::Sky), NoFrustumCulling));
}

fn show_sky(mut sky: Single<&mut Visibility, With<Sky>>, shown: Res<TerrainShown>) {
    sky.set_if_neq(visibility(shown.0));
}

pub fn visibility(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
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

/// A moving viewer always has a few chunks queued, so nearly complete must do.
fn retire_chunks(mut commands: Commands, mut chunks: ResMut<Chunks>) {
    if chunks.queued.is_some_and(|queued| 20 * queued <= chunks.built.len()) {
        chunks.outgoing.drain(..).for_each(|entity| commands.entity(entity).despawn());
    }
}

fn collect_chunks(
    mut commands: Commands,
    mut chunks: ResMut<Chunks>,
    mut meshes: ResMut<Assets<Mesh>>,
    paints: Res<Paints>,
) {
    let Chunks { built, building, .. } = &mut *chunks;
    building.retain(|&id, task| {
        let Some(ChunkMeshes { parts, bounds }) = check_ready(task) else { return true };
        let chunk =
            built.entry(id).or_insert(BuiltChunk { bounds, entities: Vec::new(), is_shown: false });
        chunk.entities.drain(..).for_each(|old| commands.entity(old).despawn());
        for Part { paint, mesh, placing, .. } in parts {
            let looks = (Mesh3d(meshes.add(mesh)), paints.get(paint), visibility(chunk.is_shown));
            chunk
                .entities
                .push(commands.spawn((Name::new("Chunk"), looks, placing, NoAutoAabb)).id());
        }
        false
    });
}

/// A chunk also shows a little of the columns round it.
fn note_changes(
    mut chunks: ResMut<Chunks>,
    mut changes: MessageReader<GroundChanged>,
    quality: Res<Quality>,
) {
    let side = quality.detail().side as i32;
    for (area, level) in
        changes.read().flat_map(|area| (0..=COARSEST_EDITS).map(move |level| (area.0, level)))
    {
        let [min, max] = [area.min - (2 << level), area.min + area.size.as_ivec2() + (1 << level)];
        let touched = span(
            min.div_euclid(IVec2::splat(side << level)),
            max.div_euclid(IVec2::splat(side << level)),
        );
        chunks.stale.extend(touched.map(|at| ChunkId { level, at }));
    }
}

fn follow_plan(
    mut commands: Commands,
    mut chunks: ResMut<Chunks>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    (world, loose): (Res<GeneratedWorld>, Option<Res<LooseGround>>),
    quality: Res<Quality>,
    (shown, held): (Res<TerrainShown>, Res<TerrainHeld>),
) {
    let (detail, quality) = (quality.detail(), *quality);
    let viewer = Viewer { position: viewer.translation, facing: *viewer.forward() };
    let plan = detail.plan(viewer, |id| chunks.built.get(&id).map(|chunk| chunk.bounds));
    let (keep, show) = (HashSet::<_>::from_iter(plan.keep), HashSet::<_>::from_iter(plan.show));
    let is_drawn = shown.0 && *held == TerrainHeld::Free && chunks.outgoing.is_empty();
    chunks.building.retain(|id, _| keep.contains(id));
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
    let Chunks { building, stale, queued, .. } = &mut *chunks;
    stale.retain(|id| keep.contains(id));
    // A stale chunk that others stand in for can wait until it is to be shown.
    let urgent: Vec<_> =
        stale.iter().copied().filter(|id| show.contains(id)).chain(plan.build).collect();
    for &id in &urgent {
        if building.len() < IN_FLIGHT && !building.contains_key(&id) {
            let (world, area) = (world.clone(), detail.area(id));
            let edits = loose
                .as_ref()
                .filter(|_| id.level <= COARSEST_EDITS)
                .map(|loose| loose.edits.clone());
            let build = async move {
                world.timeline.record(|| {
                    timed("chunk", || {
                        chunk_meshes::build(&world, area, quality, edits.unwrap_or_default())
                    })
                })
            };
            building.insert(id, AsyncComputeTaskPool::get().spawn(build));
            stale.remove(&id);
        }
    }
    *queued = Some(urgent.len().max(building.len()));
}

fn report(
    mut stats: ResMut<TerrainStats>,
    chunks: Res<Chunks>,
    maps: Res<SurfaceMaps>,
    world: Option<Res<GeneratedWorld>>,
) {
    *stats = TerrainStats {
        built: chunks.built.len(),
        queued: chunks.queued.unwrap_or(0),
        is_complete: chunks.queued == Some(0) && chunks.outgoing.is_empty() && maps.are_ready(),
        drawn: stats.drawn,
        triangles: stats.triangles,
    };
    if let Some(world) = world.filter(|_| stats.is_complete) {
        world.timeline.close();
    }
}

fn count_triangles(mut stats: ResMut<TerrainStats>, meshes: Query<(&Triangles, &ViewVisibility)>) {
    let seen = meshes.iter().filter(|(_, seen)| seen.get());
    (stats.drawn, stats.triangles) =
        seen.fold((0, 0), |(drawn, sum), (triangles, _)| (drawn + 1, sum + triangles.0));
}
