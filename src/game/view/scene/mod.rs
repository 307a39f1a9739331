//! Puts the `scene` uniform together, and uploads it once a frame.
//!
//! It is an output only. [`NextScene`] is private to this module, so nothing else can write it, or
//! read game state back out of it.

#[cfg(feature = "game")]
pub mod gameplay;
#[cfg(feature = "game")]
pub mod lights;

use bevy::{
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        extract_resource::{ExtractResource, ExtractResourcePlugin},
        renderer::RenderQueue,
    },
};

use super::{
    Quality, ReducedMotion, ViewSystems,
    particles::FireLight,
    shading::{
        ActiveLook, Inspection, LookUniform, SceneBindings, ShaderClock, linear,
        parameters::{Parameters, Storage},
        uniforms::SceneUniform,
    },
    sky::CloudLayer,
    terrain::{CurrentGround, NearLight, SurfaceMaps, TerrainViewer},
};
use crate::{
    game::sim::{Destination, GeneratedWorld},
    planet::{LiquidKind, PlanetConfig, UserValue, WeatherKind},
    voxel::VoxelMaterial,
};

/// That of a planet of 500 km radius: the land drops by this times the distance squared.
const MIN_CURVATURE: f32 = 1e-6;
/// With reduced motion, a fire jet's light stays below the level at which it flares and flickers.
const STEADY_FIRE_LIGHT: f32 = 0.3;

pub fn plugin(app: &mut App) {
    app.init_resource::<NextScene>().add_plugins(ExtractResourcePlugin::<NextScene>::default());
    app.add_systems(
        Update,
        (
            describe_look,
            describe_parameters,
            describe_planet,
            describe_clouds,
            describe_horizon,
            describe_maps,
            describe_surroundings,
            describe_fire_jets,
        )
            .in_set(ViewSystems::Describe),
    );
    app.sub_app_mut(RenderApp)
        .add_systems(Render, upload_scene.in_set(RenderSystems::PrepareResources));
}

/// What the shaders will be told on this frame.
#[derive(Resource, ExtractResource, Clone, Default, Deref, DerefMut)]
struct NextScene(SceneUniform);

fn describe_look(mut scene: ResMut<NextScene>, look: Res<ActiveLook>, clock: Res<ShaderClock>) {
    scene.time = clock.wrapped_seconds();
    scene.flow_cycles = clock.cycles(look.liquid.cycle);
    scene.sun = look.sun.direction();
    scene.sun_color = look.sunlight();
    scene.haze = look.sky.haze / 1000.0;
    scene.rain = look.weather.density * f32::from(look.weather.kind == WeatherKind::Rain);
    if look.is_changed() {
        scene.palette =
            VoxelMaterial::ALL.map(|material| linear(material.color(&look)).extend(1.0));
        scene.look = LookUniform::new(&look);
    }
}

fn describe_parameters(
    mut scene: ResMut<NextScene>,
    look: Res<ActiveLook>,
    parameters: Res<Parameters>,
    inspection: Res<Inspection>,
) {
    (scene.user, scene.probe) = (default(), inspection.probe.unwrap_or_default());
    for parameter in &parameters.all {
        let value = match parameter.value(&look) {
            UserValue::Number(number) => Vec4::splat(*number),
            UserValue::Toggle(is_on) => Vec4::splat(f32::from(*is_on)),
            UserValue::Color(color) => linear(*color).extend(1.0),
            UserValue::Vector(all) => {
                Vec4::from_array(std::array::from_fn(|it| all[it % all.len()]))
            }
            UserValue::Texture(_) => continue,
        };
        match (parameter.storage, parameter.slot) {
            (Storage::Numbered, slot) => scene.user[slot / 4][slot % 4] = value.x,
            (_, slot) => scene.parameters[slot] = value,
        }
    }
}

/// Until the world exists, the globe in the menu and in hyperspace stands for the destination.
fn describe_planet(
    mut scene: ResMut<NextScene>,
    world: Option<Res<GeneratedWorld>>,
    destination: Option<Res<Destination>>,
    clock: Res<ShaderClock>,
) {
    let chosen = destination.as_deref().map(|destination| &**destination);
    let Some(recipe) = world.as_ref().map(|world| &world.recipe).or(chosen) else { return };
    let PlanetConfig { liquid, caves, flight, ground, trees, .. } = &recipe.planet.config;
    scene.lava = f32::from(liquid.kind == LiquidKind::Lava);
    scene.caves = f32::from(caves.amount > 0.0);
    scene.ground_classes =
        Vec4::new(ground.sand, ground.lush_grass, ground.dry_grass, ground.smooth_rock);
    scene.snow_line = if ground.snow { ground.snow_line } else { 2.0 };
    scene.tree_cover = trees.cover;
    scene.air = flight.air;
    scene.cloud_drift = flight.wind_velocity().xz() * 2.0 * clock.seconds as f32;
    scene.wind = flight.wind_velocity().xz() * flight.air.min(1.0);
    scene.seed = (recipe.seed % 251) as f32;
    scene.wetness = match liquid.kind {
        LiquidKind::None => 0.0,
        _ if liquid.sea => 1.0,
        _ => 0.5,
    };
}

fn describe_clouds(
    mut scene: ResMut<NextScene>,
    layer: Res<CloudLayer>,
    look: Res<ActiveLook>,
    quality: Res<Quality>,
) {
    scene.cloud_steps = if *quality == Quality::High { 96.0 } else { 40.0 };
    scene.cloud_base = layer.base;
    scene.cloud_bank = layer.bank;
    scene.cloud_gap = layer.gap(look.sun.direction());
}

/// The land curves away, as much as it takes for the horizon to come before the last chunk.
fn describe_horizon(
    mut scene: ResMut<NextScene>,
    world: If<Res<GeneratedWorld>>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    quality: Res<Quality>,
) {
    let height = (viewer.translation.y - world.terrain.lowest).max(0.0);
    scene.lowest = world.terrain.lowest;
    scene.peak = world.terrain.peak;
    scene.reach = quality.settings().lod.horizon;
    scene.curvature = (1.3 * height / scene.reach.powi(2)).max(MIN_CURVATURE);
    scene.dip = 2.0 * (height * scene.curvature).sqrt();
}

/// A map that is being replaced keeps its old entry, as its texels do.
fn describe_maps(mut scene: ResMut<NextScene>, maps: Res<SurfaceMaps>) {
    for (layer, map) in maps.baked() {
        scene.maps[layer] = map.area.min.as_vec2().extend(map.area.step as f32).extend(map.datum);
        scene.map_side = map.area.size.x as f32;
    }
}

fn describe_surroundings(
    mut scene: ResMut<NextScene>,
    viewer: Single<&Transform, With<TerrainViewer>>,
    near_light: Res<NearLight>,
    ground: CurrentGround,
) {
    let (eye, origin) = (viewer.translation, near_light.origin);
    scene.light_volume = origin.map_or(Vec4::ZERO, |origin| origin.as_vec3().extend(1.0));
    let is_low =
        ground.world.as_ref().is_some_and(|world| eye.y < world.rough_height(eye.xz()) + 64.0);
    let level = ground.query().filter(|query| is_low && query.is_liquid(eye));
    let level = level.and_then(|query| query.surface_at(eye.xz()).level);
    scene.camera_depth = level.map_or(0.0, |level| level as f32 - eye.y);
}

fn describe_fire_jets(
    mut scene: ResMut<NextScene>,
    jets: Query<(&Transform, &FireLight)>,
    reduced_motion: Res<ReducedMotion>,
) {
    let brightest = if reduced_motion.0 { STEADY_FIRE_LIGHT } else { f32::INFINITY };
    for (flash, (transform, light)) in scene.flashes.iter_mut().zip(&jets) {
        *flash = transform.translation.extend(light.brightness.min(brightest));
    }
}

fn upload_scene(
    scene: Res<NextScene>,
    bindings: Res<SceneBindings>,
    queue: Res<RenderQueue>,
) -> Result {
    bindings.write_uniform(&queue, &scene)
}
