//! From Rust to the shaders: their files, the WGSL that is generated for them, their uniforms and
//! bindings, and the material that they share.

mod bindings;
mod clock;
mod debug_view;
mod generated;
mod look;
mod look_uniform;
pub mod material;
#[cfg(feature = "game")]
pub mod pipelines;
pub mod shader_files;
mod sliders;
mod supersede;
pub mod uniforms;

use bevy::prelude::*;

pub use bindings::SceneBindings;
pub use clock::ShaderClock;
pub use debug_view::DebugView;
pub use generated::{Finish, PROP_REACH_BITS, Pigment};
pub use look::{ActiveLook, LookOverride, linear};
pub use look_uniform::LookUniform;
pub use material::MaterialKind;
#[cfg(feature = "game")]
pub use pipelines::PipelineHealth;
pub use shader_files::{LiveShaders, ShaderFiles};
pub use sliders::UserSliders;

/// The shader modules and their clock, which need no world.
pub fn modules_plugin(app: &mut App) {
    app.add_plugins((shader_files::plugin, clock::plugin));
}

/// What it takes to draw with a [`MaterialKind`].
pub fn plugin(app: &mut App) {
    app.init_resource::<DebugView>();
    app.add_plugins((look::plugin, material::plugin));
}
