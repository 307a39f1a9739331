//! Whether the picture shows all that has been asked of it.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::game::{
    sim::GeneratedWorld,
    view::{PipelineHealth, TerrainStatus},
    workbench::shader_lab::textures::Textures,
};

/// A change takes this many frames to reach the renderer and be reported on.
pub const SETTLING_FRAMES: u32 = 4;

/// All that may still be on its way.
#[derive(SystemParam)]
pub struct Readiness<'w> {
    health: Res<'w, PipelineHealth>,
    textures: Res<'w, Textures>,
    terrain: Res<'w, TerrainStatus>,
    world: Option<Res<'w, GeneratedWorld>>,
}

impl Readiness<'_> {
    pub fn is_ready(&self) -> bool {
        let is_built = self.world.is_none() || self.terrain.is_ready();
        is_built && !self.health.is_compiling && !self.textures.is_loading
    }
}
