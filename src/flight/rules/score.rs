//! What a landing is worth.

use crate::flight::{Limits, Motion};

/// Fuel within this share of par counts as par.
const PAR_TOLERANCE: f32 = 1.02;
/// The least total for each grade. Any other landing gets a D.
const GRADES: [(u32, char); 3] = [(860, 'A'), (740, 'B'), (600, 'C')];

/// The points for one landing, by what earned them.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Score {
    pub softness: u32,
    pub accuracy: u32,
    pub fuel: u32,
}

impl Score {
    pub const BEST: Self = Self { softness: 400, accuracy: 400, fuel: 200 };

    /// `miss` is from the centre of the site, in m. `fuel` and `par` are in m/s; there is no par if
    /// the autopilot would run dry.
    pub fn new(contact: &Motion, limits: Limits, miss: f32, fuel: f32, par: Option<f32>) -> Self {
        let harshness = (contact.velocity.y.abs() / limits.vertical)
            .max(contact.horizontal_speed() / limits.horizontal);
        let thrift = par.map_or(1.0, |par| (PAR_TOLERANCE * par / fuel).min(1.0));
        let part = |best: u32, share: f32| (best as f32 * share).round() as u32;
        Self {
            softness: part(Self::BEST.softness, 1.0 - harshness),
            accuracy: part(Self::BEST.accuracy, 1.0 / (1.0 + miss / 25.0)),
            fuel: part(Self::BEST.fuel, thrift),
        }
    }

    pub fn total(self) -> u32 {
        self.softness + self.accuracy + self.fuel
    }

    /// From A to D.
    pub fn grade(self) -> char {
        GRADES.iter().find(|(least, _)| self.total() >= *least).map_or('D', |&(_, grade)| grade)
    }

    /// How to win back the most points.
    pub fn advice(self) -> &'static str {
        let best = Self::BEST;
        let losses = [
            (best.softness - self.softness, "For a softer touch, ease off in the last two metres."),
            (
                best.accuracy - self.accuracy,
                "Put the ring on the middle of the pad before you land.",
            ),
            (best.fuel - self.fuel, "Hovering burns fuel: descend while you fly to the site."),
        ];
        losses.into_iter().max_by_key(|&(lost, _)| lost).map_or("", |(_, advice)| advice)
    }
}
