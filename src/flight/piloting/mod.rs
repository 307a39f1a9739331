//! From what a pilot asks for to what the engine does: the three modes, and the autopilot.

pub mod approach;
pub mod assisted;
pub mod boundary;
pub mod controls;
pub mod guidance;
mod landing;
pub mod lookout;
pub mod par;
