//! The mesh on real planets, and on ground that is drawn for one purpose.

mod drawn;
mod planets;
mod walker;
