//! Heightmaps in, layers and pictures out, and what a player keeps.

mod atomic_write;
pub mod draft;
pub mod ghost;
mod ground;
pub mod heightmap;
pub mod layers;
pub mod map;
mod rasters;
mod rect;
pub mod saved;
pub mod stage_table;
pub mod survey;
pub mod trace;
pub mod unpack;

pub use atomic_write::WriteError;
pub use rasters::write_rgb_png;
pub use rect::Rect;
