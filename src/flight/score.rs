//! What a landing is worth.

use super::{Limits, Motion, Tank};

/// The points for one landing, by what earned them.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Score {
    pub softness: u32,
    pub accuracy: u32,
    pub fuel: u32,
}

impl Score {
    pub const BEST: Self = Self { softness: 400, accuracy: 400, fuel: 200 };

    /// `miss` is from the centre of the site, in m.
    pub fn new(contact: &Motion, limits: Limits, miss: f32, tank: Tank) -> Self {
        let harshness = (contact.velocity.y.abs() / limits.vertical)
            .max(contact.horizontal_speed() / limits.horizontal);
        let part = |best: u32, share: f32| (best as f32 * share).round() as u32;
        Self {
            softness: part(Self::BEST.softness, 1.0 - harshness),
            accuracy: part(Self::BEST.accuracy, 1.0 / (1.0 + miss / 25.0)),
            fuel: part(Self::BEST.fuel, tank.share()),
        }
    }

    pub fn total(self) -> u32 {
        self.softness + self.accuracy + self.fuel
    }
}
