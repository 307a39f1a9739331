//! Keeps one [`LightVolume`] round the viewer while that is near the ground. It is baked off the
//! main thread, into a 3D texture.

use bevy::{
    platform::time::Instant,
    prelude::*,
    render::{ExtractSchedule, MainWorld, Render, RenderApp, RenderSystems, renderer::RenderQueue},
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{CurrentGround, RELIGHT_PERIOD, TerrainSystems, TerrainViewer};
use crate::{
    game::{
        sim::{GeneratedWorld, GroundChanged},
        view::{Quality, shading::SceneBindings},
    },
    voxel::light_volume::LightVolume,
    worldgen::timeline::timed,
};

/// It is baked again once it is this share of its size from where it should be.
const MAX_OFF_CENTRE: f32 = 0.12;
/// Its centre stays no farther above the ground than this share of its height.
const HIGHEST_CENTRE: f32 = 0.15;
/// It is not baked for a viewer who is more than this many of its widths above the ground.
const HIGHEST_VIEWER: f32 = 1.5;

pub fn plugin(app: &mut App) {
    let is_outdated =
        resource_changed_or_removed::<GeneratedWorld>.or_eager(resource_changed::<Quality>);
    let systems = (forget_volume.run_if(is_outdated), collect_volume, start_volume);
    app.init_resource::<NearLight>().init_resource::<Upload>();
    app.add_systems(Update, systems.chain().in_set(TerrainSystems));
    app.sub_app_mut(RenderApp)
        .init_resource::<Upload>()
        .add_systems(ExtractSchedule, extract_upload)
        .add_systems(Render, upload_volume.in_set(RenderSystems::PrepareResources));
}

/// Where the light volume lies, and whether another is on its way.
#[derive(Resource, Default)]
pub struct NearLight {
    /// The lowest corner of the one that is on the GPU, in m.
    pub origin: Option<IVec3>,
    baking: Option<Task<LightVolume>>,
    started: Option<Instant>,
    has_ground_changed: bool,
}

impl NearLight {
    pub fn is_ready(&self) -> bool {
        self.baking.is_none() && !self.has_ground_changed
    }
}

/// A volume on its way to the GPU.
#[derive(Resource, Default)]
struct Upload(Option<LightVolume>);

fn forget_volume(mut light: ResMut<NearLight>) {
    *light = default();
}

fn collect_volume(mut light: ResMut<NearLight>, mut upload: ResMut<Upload>) {
    if let Some(volume) = light.baking.as_mut().and_then(check_ready) {
        (light.baking, light.origin) = (None, Some(volume.origin));
        upload.0 = Some(volume);
    }
}

fn start_volume(
    mut light: ResMut<NearLight>,
    mut changes: MessageReader<GroundChanged>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    ground: CurrentGround,
    quality: Res<Quality>,
) {
    light.has_ground_changed |= changes.read().count() > 0;
    let (Some(world), Some(query), None) = (&ground.world, ground.query(), &light.baking) else {
        return;
    };
    let (eye, size) = (viewer.translation, quality.settings().light_volume);
    let floor = world.rough_height(eye.xz());
    if eye.y - floor > HIGHEST_VIEWER * size.x as f32 {
        *light = default();
        return;
    }
    let centre = eye.with_y(eye.y.min(floor + HIGHEST_CENTRE * size.y as f32));
    let origin = centre.as_ivec3() - size / 2;
    let is_off_centre = |old: IVec3| {
        ((old - origin).abs().as_vec3() / size.as_vec3()).max_element() > MAX_OFF_CENTRE
    };
    let may_relight = light.started.is_none_or(|then| then.elapsed() > RELIGHT_PERIOD);
    if light.origin.is_none_or(is_off_centre) || (light.has_ground_changed && may_relight) {
        let timeline = world.timeline.clone();
        let task = AsyncComputeTaskPool::get().spawn(async move {
            timeline.record(|| timed("bake near light", || LightVolume::bake(&query, origin, size)))
        });
        (light.baking, light.started) = (Some(task), Some(Instant::now()));
        light.has_ground_changed = false;
    }
}

fn extract_upload(mut main: ResMut<MainWorld>, mut upload: ResMut<Upload>) {
    upload.0 = main.resource_mut::<Upload>().0.take();
}

fn upload_volume(
    mut upload: ResMut<Upload>,
    bindings: Res<SceneBindings>,
    queue: Res<RenderQueue>,
) {
    if let Some(volume) = upload.0.take() {
        bindings.write_light_volume(&queue, &volume);
    }
}
