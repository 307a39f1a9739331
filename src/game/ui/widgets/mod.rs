//! Pieces of interface that several screens share. They are plain egui, with no systems.

pub mod symbols;
pub mod theme;
