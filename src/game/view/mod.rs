//! Everything that is seen and heard. It reads the simulation, and only ever tells it whether the
//! scenery is ready.

mod liquids;
mod particles;
mod props;
mod quality;
mod scene;
mod shading;
mod sky;
mod terrain;
mod terrain_plugin;

#[cfg(feature = "game")]
mod actors;
#[cfg(feature = "game")]
mod camera;
#[cfg(feature = "game")]
mod early_flush;
#[cfg(feature = "game")]
mod effects;
#[cfg(feature = "game")]
mod lights;
#[cfg(feature = "game")]
mod navmesh_overlay;
#[cfg(feature = "game")]
mod scanner;
#[cfg(feature = "game")]
pub mod sound;

use bevy::prelude::*;

#[cfg(all(test, feature = "game"))]
pub use self::camera::tests::filming_plugin;
#[cfg(feature = "game")]
pub use self::{
    actors::{
        AstronautModel, GhostKind, GhostModel, LanderModel, PlayerModel, ShownGhosts, TickFraction,
        alertness_color,
    },
    camera::{
        CAMERA_RADIUS, CameraOverride, Canvas, ChaseCamera, RenderScaleHeld, SceneCamera, Screen,
        ShoulderCamera,
    },
    props::PropInstance,
    scanner::{Scanner, ScannerCamera},
    shading::{AwaitsNewPipelines, PipelineHealth, WarmingUp, probe::ProbeReadings},
};
pub use self::{
    liquids::{FlowMapPlugin, FlowMaterial},
    particles::{FireJetPlugin, ParticleCount, WeatherPlugin},
    quality::Quality,
    shading::{
        ActiveLook, DebugView, Inspection, LiveShaders, LookOverride, MaterialKind, OwnShader,
        ProbeLabel, ShaderClock, ShaderFiles, ShaderOptions, ShaderOverride, ShaderRole,
        UserImages, WarmUp, parameters, shader_files,
    },
    terrain::{ChunkMesh, TerrainStatus, TerrainViewer},
    terrain_plugin::VoxelTerrainPlugin,
};

#[cfg(feature = "game")]
pub fn plugin(app: &mut App) {
    app.add_plugins((VoxelTerrainPlugin, FireJetPlugin, WeatherPlugin));
    app.add_plugins((shading::pipelines::plugin, scene::gameplay::plugin, sky::transit::plugin));
    app.add_plugins((shading::probe::plugin, terrain::falling_grains::plugin));
    app.add_plugins((actors::plugin, camera::plugin, scanner::plugin));
    app.add_plugins((lights::plugin, scene::lights::plugin, early_flush::plugin));
    app.add_plugins((particles::engine::plugin, particles::slides::plugin));
    app.add_plugins((particles::life::plugin, particles::wrecks::plugin));
    app.add_plugins((particles::on_foot::plugin, effects::plugin, navmesh_overlay::plugin));
}

/// The order of one frame's work, in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum ViewSystems {
    /// The look and the transit are worked out for this frame.
    Prepare,
    /// Models are placed, and then the camera.
    Pose,
    /// Chunks, surface maps and particles follow the camera.
    Stream,
    /// The shaders are told.
    Describe,
}

/// The player's setting for less shake and fewer flashes.
#[derive(Resource, Default, PartialEq)]
pub struct ReducedMotion(pub bool);

/// Whether ground near the player is striped where it is too steep to land on.
#[derive(Resource, Default, PartialEq)]
pub struct SteepGroundStripes(pub bool);

fn visibility(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
