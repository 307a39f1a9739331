//! The lights that move, and the shadows of what moves.

mod lamps;
mod shadows;

use bevy::prelude::*;

pub use lamps::Lamp;
pub use shadows::BlobShadow;

pub fn plugin(app: &mut App) {
    app.add_plugins((lamps::plugin, shadows::plugin));
}
