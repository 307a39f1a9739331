//! The camera itself, and what each quality setting puts on it. `chase_camera.rs` and
//! `shoulder_camera.rs` move it.

mod boom;
mod canvas;
mod chase_camera;
mod framing;
mod lens;
mod obstacles;
mod plain_copy;
mod render_scale;
mod shoulder_camera;
#[cfg(test)]
pub mod tests;

use bevy::{
    camera::Hdr,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::{ClusterConfig, GlobalClusterSettings},
    post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter},
    prelude::*,
    render::renderer::RenderAdapterInfo,
};

pub use boom::ChaseCamera;
pub use canvas::{Canvas, Screen};
pub use obstacles::CAMERA_RADIUS;
pub use render_scale::RenderScaleHeld;
pub use shoulder_camera::ShoulderCamera;

use self::lens::{Lens, set_lens};
use super::{Quality, TerrainViewer, ViewSystems, actors::ModelSystems, shading::ActiveLook};

/// From the bottom of the picture to the top, in radians, unless the chase camera needs more.
const FIELD_OF_VIEW: f32 = 1.0;

pub fn plugin(app: &mut App) {
    app.add_plugins((canvas::plugin, plain_copy::plugin, render_scale::plugin, placing_plugin));
    app.add_systems(PreStartup, spawn_camera);
    app.add_systems(
        Update,
        equip_camera
            .in_set(ViewSystems::Pose)
            .run_if(resource_changed::<Quality>.or_eager(resource_changed::<ActiveLook>)),
    );
}

/// All that places the camera, with nothing that draws.
fn placing_plugin(app: &mut App) {
    use CameraSystems::*;
    let order = (Chase, Shoulder, Override).chain().after(ModelSystems::Animate);
    app.configure_sets(Update, order.in_set(ViewSystems::Pose));
    app.add_plugins((chase_camera::plugin, shoulder_camera::plugin));
    app.add_systems(Update, apply_override.in_set(Override));
}

/// The ways of placing the camera. Each may take over from those before it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum CameraSystems {
    Chase,
    Shoulder,
    Override,
}

/// While this exists, the camera stays here instead of following the player.
#[derive(Resource)]
pub struct CameraOverride(pub Transform);

/// Marks the camera that draws the scene.
#[derive(Component)]
pub struct SceneCamera;

fn spawn_camera(
    mut commands: Commands,
    canvas: Res<Canvas>,
    quality: Res<Quality>,
    adapter: Res<RenderAdapterInfo>,
    mut clusters: ResMut<GlobalClusterSettings>,
) {
    // There are no Bevy lights to cluster, and its GPU path fails on a view with no clusters.
    clusters.gpu_clustering = None;
    let lens = PerspectiveProjection {
        fov: FIELD_OF_VIEW,
        near: Lens::DEFAULT.near,
        far: 100_000.0,
        ..default()
    };
    let mut camera = commands.spawn((
        Name::new("Camera"),
        SceneCamera,
        (Camera3d::default(), Projection::Perspective(lens), canvas.scene_target(), TerrainViewer),
        (Tonemapping::None, DebandDither::Disabled, ClusterConfig::None),
    ));
    if *quality == Quality::Low || adapter.device_type == wgpu::DeviceType::Cpu {
        // Culling and batching in compute shaders is slower than on the CPU when there is no GPU.
        // Bevy cannot change this on a running camera.
        camera.insert(bevy::render::view::NoIndirectDrawing);
    }
}

fn equip_camera(
    mut commands: Commands,
    camera: Single<Entity, With<SceneCamera>>,
    quality: Res<Quality>,
    look: Res<ActiveLook>,
) {
    let mut camera = commands.entity(*camera);
    camera.insert(if *quality == Quality::High { Msaa::Sample4 } else { Msaa::Off });
    if *quality == Quality::Low {
        camera.remove::<(Hdr, Bloom)>();
    } else {
        // The shaders keep all but hot things under 1, so only those bloom.
        let prefilter = BloomPrefilter { threshold: 0.95, threshold_softness: 0.2 };
        let composite_mode = BloomCompositeMode::Additive;
        camera.insert((
            Hdr,
            Bloom { intensity: look.light.bloom, prefilter, composite_mode, ..Bloom::NATURAL },
        ));
    }
}

fn apply_override(
    camera: Single<(&mut Transform, &mut Projection), With<SceneCamera>>,
    wanted: If<Res<CameraOverride>>,
) {
    let (mut pose, mut projection) = camera.into_inner();
    *pose = wanted.0.0;
    set_lens(&mut projection, Lens::DEFAULT);
}
