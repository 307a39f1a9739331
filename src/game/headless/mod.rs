//! The game with no window and no player: `fly`, `shot` and `bench`. It drives the real plugins from
//! outside, by the messages that a player's input would send.

pub mod bench;
mod error;
mod fight;
pub mod fly;
mod offscreen;
pub mod shot;
#[cfg(test)]
mod soak;
mod staging;
#[cfg(test)]
mod tests;
mod trip;
mod views;

pub use error::HeadlessError;
pub use offscreen::OffscreenGame;
pub use views::View;
