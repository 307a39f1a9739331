//! Keeps nested [`SurfaceMap`]s centred near the viewer, each four times as wide as the last. They
//! are baked off the main thread, into the layers of two texture arrays.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::{
        ExtractSchedule, MainWorld, Render, RenderApp, RenderSystems,
        render_asset::RenderAssets,
        render_resource::{
            Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo, TextureDimension,
            TextureFormat,
        },
        renderer::RenderQueue,
        texture::GpuImage,
    },
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use super::{Frame, Quality, Styling, TerrainViewer, scene::Scene};
use crate::{
    game::sim::{GeneratedWorld, GroundChanged, LooseGround},
    voxel::surface_map::{SurfaceMap, Texel},
    worldgen::{columns::Area, timeline::timed},
};

pub const MAP_COUNT: usize = 4;
/// A map is baked again once the viewer is this share of its side from its centre.
const STRAY: f32 = 0.16;
/// While ground moves, its light is baked again this often.
const RELIGHT_SECONDS: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<MapImages>().init_resource::<SurfaceMaps>().init_resource::<Uploads>();
    let forget = |mut maps: ResMut<SurfaceMaps>| *maps = default();
    let systems = (
        forget.run_if(
            resource_changed_or_removed::<GeneratedWorld>.or_eager(resource_changed::<Quality>),
        ),
        fit_images.run_if(resource_changed::<Quality>),
        collect_maps,
        bake_maps.run_if(resource_exists::<GeneratedWorld>),
    );
    app.add_systems(Update, systems.chain().in_set(Frame::Stream));
    let images = app.world().resource::<MapImages>().clone();
    app.sub_app_mut(RenderApp)
        .insert_resource(images)
        .init_resource::<Uploads>()
        .add_systems(ExtractSchedule, extract_uploads)
        .add_systems(Render, upload_maps.in_set(RenderSystems::PrepareResources));
}

#[derive(Resource, Clone)]
pub struct MapImages {
    pub light: Handle<Image>,
    pub flow: Handle<Image>,
}

impl FromWorld for MapImages {
    fn from_world(world: &mut World) -> Self {
        let (side, _) = world.resource::<Quality>().surface_maps();
        let size = Extent3d { width: side, height: side, depth_or_array_layers: MAP_COUNT as u32 };
        let blank = Image::new_uninit(
            size,
            TextureDimension::D2,
            TextureFormat::Rgba16Float,
            RenderAssetUsages::default(),
        );
        let blank = Image { sampler: ImageSampler::linear(), ..blank };
        Self { light: world.add_asset(blank.clone()), flow: world.add_asset(blank) }
    }
}

#[derive(Resource, Default)]
pub struct SurfaceMaps {
    /// Each with the sun that it was baked for.
    baked: [Option<(Area, Vec3)>; MAP_COUNT],
    /// Whether ground has changed since the finest map was started, and when that was in s.
    is_outdated: bool,
    started: f32,
    /// One at a time, which leaves threads for meshing.
    baking: Option<(usize, Vec3, Task<SurfaceMap>)>,
}

impl SurfaceMaps {
    pub fn are_ready(&self) -> bool {
        self.baking.is_none() && !self.is_outdated && self.baked.iter().all(Option::is_some)
    }
}

#[derive(Resource, Default)]
struct Uploads(Vec<(usize, SurfaceMap)>);

fn fit_images(handles: Res<MapImages>, quality: Res<Quality>, mut images: ResMut<Assets<Image>>) {
    let (side, _) = quality.surface_maps();
    for handle in [&handles.light, &handles.flow] {
        if let Some(mut image) = images.get_mut(handle) {
            image.resize(Extent3d {
                width: side,
                height: side,
                depth_or_array_layers: MAP_COUNT as u32,
            });
        }
    }
}

fn bake_maps(
    mut maps: ResMut<SurfaceMaps>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    (world, loose): (Res<GeneratedWorld>, Option<Res<LooseGround>>),
    (mut changes, time): (MessageReader<GroundChanged>, Res<Time<Real>>),
    (quality, look): (Res<Quality>, Res<Styling>),
) {
    let sun = look.sun.direction();
    maps.is_outdated |= changes.read().count() > 0;
    // A held clock is a capture, which waits for the map.
    let is_due = maps.is_outdated
        && (time.delta_secs() == 0.0 || time.elapsed_secs() > maps.started + RELIGHT_SECONDS);
    let ((side, finest), at) = (quality.surface_maps(), viewer.translation.xz());
    let is_stale = |&layer: &usize| {
        (layer == 0 && is_due)
            || maps.baked[layer].is_none_or(|(area, lit_by)| {
                let (min, max) = area.bounds();
                lit_by != sun
                    || (at - min.midpoint(max)).abs().max_element() > STRAY * (max.x - min.x)
            })
    };
    let (None, Some(layer)) = (&maps.baking, (0..MAP_COUNT).find(is_stale)) else { return };
    // Texels stay on one lattice, so nothing shimmers when a map moves.
    let step = finest << (2 * layer);
    let min = ((at / step as f32).round().as_ivec2() - side as i32 / 2) * step;
    let (area, world) = (Area { min, size: UVec2::splat(side), step }, world.clone());
    let edits = loose.filter(|_| layer == 0).map(|loose| loose.edits.clone()).unwrap_or_default();
    if layer == 0 {
        (maps.is_outdated, maps.started) = (false, time.elapsed_secs());
    }
    let bake = async move {
        world
            .timeline
            .record(|| timed("bake light", || SurfaceMap::bake(&world, area, sun, &edits)))
    };
    maps.baking = Some((layer, sun, AsyncComputeTaskPool::get().spawn(bake)));
}

fn collect_maps(
    mut maps: ResMut<SurfaceMaps>,
    mut uploads: ResMut<Uploads>,
    mut scene: ResMut<Scene>,
) {
    let Some((layer, sun, map)) = maps
        .baking
        .as_mut()
        .and_then(|(layer, sun, task)| Some((*layer, *sun, check_ready(task)?)))
    else {
        return;
    };
    maps.baking = None;
    maps.baked[layer] = Some((map.area, sun));
    scene.maps[layer] = map.area.min.as_vec2().extend(map.area.step as f32).extend(map.datum);
    scene.map_side = map.area.size.x as f32;
    uploads.0.push((layer, map));
}

fn extract_uploads(mut main: ResMut<MainWorld>, mut uploads: ResMut<Uploads>) {
    uploads.0.append(&mut main.resource_mut::<Uploads>().0);
}

/// Writes single layers; changing the `Image` would upload all of them.
fn upload_maps(
    mut uploads: ResMut<Uploads>,
    handles: Res<MapImages>,
    images: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
) {
    let (Some(light), Some(flow)) = (images.get(&handles.light), images.get(&handles.flow)) else {
        return;
    };
    // A map of another size was baked before the quality changed.
    for (layer, map) in
        uploads.0.drain(..).filter(|(_, map)| map.area.size.x == light.texture.width())
    {
        let side = map.area.size.x;
        for (image, texels) in [(light, &map.light), (flow, &map.flow)] {
            queue.write_texture(
                TexelCopyTextureInfo {
                    origin: Origin3d { x: 0, y: 0, z: layer as u32 },
                    ..image.texture.as_image_copy()
                },
                bytemuck::cast_slice(texels),
                TexelCopyBufferLayout {
                    bytes_per_row: Some(side * size_of::<Texel>() as u32),
                    ..default()
                },
                Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            );
        }
    }
}
