//! From Rust to the shaders: their files, the WGSL that is generated for them, their uniforms and
//! bindings, and the material that they share.

mod bindings;
mod clock;
mod debug_view;
mod generated;
mod look;
mod look_uniform;
pub mod material;
mod material_kind;
mod options;
mod own_shaders;
pub mod parameters;
#[cfg(feature = "game")]
pub mod pipelines;
#[cfg(feature = "game")]
pub mod probe;
pub mod shader_files;
mod supersede;
pub mod uniforms;
mod user_images;
mod warm_up;

use bevy::prelude::*;

pub use bindings::SceneBindings;
pub use clock::ShaderClock;
pub use debug_view::DebugView;
pub use generated::{Finish, PROP_REACH_BITS, Pigment, ProbeLabel};
pub use look::{ActiveLook, LookOverride, linear};
pub use look_uniform::LookUniform;
pub use material_kind::{MaterialKind, PACKED_VERTEX};
pub use options::{Inspection, ShaderOptions};
pub use own_shaders::{OwnShader, ShaderRole};
#[cfg(feature = "game")]
pub use pipelines::{AwaitsNewPipelines, PipelineHealth};
pub use shader_files::{LiveShaders, ShaderFiles, ShaderOverride};
pub use user_images::UserImages;
pub use warm_up::{WarmUp, WarmingUp};

/// The shader modules and their clock, which need no world.
pub fn modules_plugin(app: &mut App) {
    app.add_plugins((shader_files::plugin, clock::plugin));
}

/// What it takes to draw with a [`MaterialKind`].
pub fn plugin(app: &mut App) {
    app.init_resource::<DebugView>();
    app.add_plugins((look::plugin, options::plugin, bindings::plugin, material::plugin));
    app.add_plugins(warm_up::plugin);
}
