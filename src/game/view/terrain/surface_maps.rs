//! Keeps nested [`SurfaceMap`]s centred near the viewer, each four times as wide as the last. They
//! are baked off the main thread, into the layers of two texture arrays.

use bevy::{
    platform::time::Instant,
    prelude::*,
    render::{ExtractSchedule, MainWorld, Render, RenderApp, RenderSystems, renderer::RenderQueue},
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{RELIGHT_PERIOD, TerrainSystems, TerrainViewer};
use crate::{
    game::{
        sim::{GeneratedWorld, Ground, GroundChanged},
        view::{
            Quality,
            shading::{ActiveLook, SceneBindings, uniforms::SURFACE_MAPS},
        },
    },
    voxel::surface_map::SurfaceMap,
    worldgen::{columns::Area, timeline::timed_with},
};

/// A map is baked again once the viewer is this share of its side from its centre.
const MAX_OFF_CENTRE: f32 = 0.16;

pub fn plugin(app: &mut App) {
    let is_outdated =
        resource_changed_or_removed::<GeneratedWorld>.or_eager(resource_changed::<Quality>);
    let systems = (forget_maps.run_if(is_outdated), collect_maps, note_ground_changes, start_maps);
    app.init_resource::<SurfaceMaps>().init_resource::<Uploads>();
    app.add_systems(Update, systems.chain().in_set(TerrainSystems));
    app.sub_app_mut(RenderApp)
        .init_resource::<Uploads>()
        .add_systems(ExtractSchedule, extract_uploads)
        .add_systems(Render, upload_maps.in_set(RenderSystems::PrepareResources));
}

/// Which maps are baked, and which are on their way. Layer 0 is the finest, and alone shows edits.
#[derive(Resource, Default)]
pub struct SurfaceMaps {
    layers: [Option<BakedMap>; SURFACE_MAPS],
    /// When the finest map was last started, and whether the ground has changed since.
    finest_started: Option<Instant>,
    has_ground_changed: bool,
    /// The first maps are baked together. Later ones take turns, which leaves threads for meshing.
    baking: Vec<Baking>,
}

/// Where a map lies, and the sun that it was baked for.
#[derive(Clone, Copy)]
pub struct BakedMap {
    pub area: Area,
    /// The height that its heights count from.
    pub datum: f32,
    sun: Vec3,
}

/// A map that is being baked.
struct Baking {
    layer: usize,
    sun: Vec3,
    task: Task<SurfaceMap>,
}

/// Maps on their way to the GPU, each with its layer.
#[derive(Resource, Default)]
struct Uploads(Vec<(usize, SurfaceMap)>);

impl SurfaceMaps {
    pub fn are_ready(&self) -> bool {
        self.baking.is_empty() && !self.has_ground_changed && self.baked().count() == SURFACE_MAPS
    }

    /// The layers that hold a map.
    pub fn baked(&self) -> impl Iterator<Item = (usize, BakedMap)> {
        self.layers.iter().enumerate().filter_map(|(layer, map)| Some((layer, (*map)?)))
    }

    fn needs_baking(&self, layer: usize, viewer: Vec2, sun: Vec3) -> bool {
        let Some(map) = self.layers[layer] else { return true };
        let (min, max) = map.area.bounds();
        let off_centre = (viewer - min.midpoint(max)).abs().max_element();
        let may_relight = self.finest_started.is_none_or(|then| then.elapsed() > RELIGHT_PERIOD);
        map.sun != sun
            || off_centre > MAX_OFF_CENTRE * (max.x - min.x)
            || (layer == 0 && self.has_ground_changed && may_relight)
    }
}

fn forget_maps(mut maps: ResMut<SurfaceMaps>) {
    *maps = default();
}

fn collect_maps(mut maps: ResMut<SurfaceMaps>, mut uploads: ResMut<Uploads>) {
    let SurfaceMaps { layers, baking, .. } = &mut *maps;
    baking.retain_mut(|&mut Baking { layer, sun, ref mut task }| {
        let Some(map) = check_ready(task) else { return true };
        layers[layer] = Some(BakedMap { area: map.area, datum: map.datum, sun });
        uploads.0.push((layer, map));
        false
    });
}

fn note_ground_changes(mut maps: ResMut<SurfaceMaps>, mut changes: MessageReader<GroundChanged>) {
    maps.has_ground_changed |= changes.read().count() > 0;
}

fn start_maps(
    mut maps: ResMut<SurfaceMaps>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    world: If<Res<GeneratedWorld>>,
    ground: Option<Res<Ground>>,
    quality: Res<Quality>,
    look: Res<ActiveLook>,
) {
    let (viewer, sun, settings) =
        (viewer.translation.xz(), look.sun.direction(), quality.settings());
    if !maps.baking.is_empty() {
        return;
    }
    for layer in 0..SURFACE_MAPS {
        let has_turn = maps.baking.is_empty() || maps.layers[layer].is_none();
        if !has_turn || !maps.needs_baking(layer, viewer, sun) {
            continue;
        }
        // Texels stay on one lattice, so nothing shimmers when a map moves.
        let step = settings.finest_texel << (2 * layer);
        let min = ((viewer / step as f32).round().as_ivec2() - settings.map_side as i32 / 2) * step;
        let area = Area { min, size: UVec2::splat(settings.map_side), step };
        let edits = ground.as_ref().filter(|_| layer == 0).map(|ground| ground.edits().clone());
        if layer == 0 {
            (maps.has_ground_changed, maps.finest_started) = (false, Some(Instant::now()));
        }
        let world = GeneratedWorld::clone(&world);
        let task = AsyncComputeTaskPool::get().spawn(async move {
            let bake = || SurfaceMap::bake(&world, area, sun, &edits.unwrap_or_default());
            world.timeline.record(|| timed_with("bake light", &format!("{step} m texels"), bake))
        });
        maps.baking.push(Baking { layer, sun, task });
    }
}

fn extract_uploads(mut main: ResMut<MainWorld>, mut uploads: ResMut<Uploads>) {
    uploads.0.append(&mut main.resource_mut::<Uploads>().0);
}

fn upload_maps(
    mut uploads: ResMut<Uploads>,
    bindings: Res<SceneBindings>,
    queue: Res<RenderQueue>,
) {
    for (layer, map) in uploads.0.drain(..) {
        bindings.write_map(&queue, layer, &map);
    }
}
