//! Heightmaps in, layers and pictures out, and what a player keeps.

mod atomic_write;
pub mod device_loss;
pub mod draft;
mod flow_draft;
pub mod flow_paint;
pub mod ghost;
pub mod gif_loop;
mod glb;
mod ground;
pub mod heightmap;
pub mod layers;
pub mod map;
pub mod png_file;
mod rasters;
mod rect;
pub mod saved;
pub mod shader_draft;
pub mod stage_table;
pub mod survey;
pub mod texture;
pub mod trace;
mod tree_list;
pub mod unpack;

pub use atomic_write::{WriteError, check_writable, exit_cleanly};
pub use rasters::write_rgb_png;
pub use rect::Rect;
