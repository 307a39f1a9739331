//! What a raid is worth.

use crate::worldgen::SiteKind;

/// A raid that takes no longer than this, in s, gets all the points for time. One that takes the
/// second figure longer gets half.
const QUICK_SECONDS: f32 = 45.0;
const HALVING_SECONDS: f32 = 110.0;
/// This much harm halves the points for damage. A wrecked lander would count as the second figure.
const HALVING_HARM: f32 = 120.0;
const HARM_OF_A_WRECK: f32 = 200.0;
/// Being seen by this many drones, before the relic is taken, halves the points for stealth.
const HALVING_SIGHTINGS: f32 = 3.0;
/// The least total for each grade, before the site's bonus. Any other raid gets a D.
const GRADES: [(u32, char); 3] = [(780, 'A'), (620, 'B'), (460, 'C')];

/// What has happened on a raid so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// Since the astronaut first climbed out.
    pub seconds: f32,
    pub walked_m: f32,
    /// The harm to shield and suit together.
    pub harm: f32,
    /// How often a drone began to hunt by its own sight, before the relic was taken.
    pub sightings: u32,
    /// The drones that have been in it, and those that were destroyed.
    pub drones: u32,
    pub destroyed: u32,
    pub shots_at_player: u32,
}

/// The points for one raid, by what earned them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RaidScore {
    pub time: u32,
    pub damage: u32,
    pub stealth: u32,
}

impl RaidScore {
    pub const BEST: Self = Self { time: 400, damage: 300, stealth: 300 };

    /// `lander_damage` is from 0 to 1.
    pub fn new(tally: &Tally, lander_damage: f32) -> Self {
        let part = |best: u32, excess: f32| (best as f32 / (1.0 + excess.max(0.0))).round() as u32;
        let harm = tally.harm + HARM_OF_A_WRECK * lander_damage;
        Self {
            time: part(Self::BEST.time, (tally.seconds - QUICK_SECONDS) / HALVING_SECONDS),
            damage: part(Self::BEST.damage, harm / HALVING_HARM),
            stealth: part(Self::BEST.stealth, tally.sightings as f32 / HALVING_SIGHTINGS),
        }
    }

    fn sum(self) -> u32 {
        self.time + self.damage + self.stealth
    }

    pub fn total(self, site: SiteKind) -> u32 {
        (self.sum() as f32 * pay_factor(site)).round() as u32
    }

    /// From A to D.
    pub fn grade(self) -> char {
        GRADES.iter().find(|(least, _)| self.sum() >= *least).map_or('D', |&(_, grade)| grade)
    }

    /// How to win back the most points.
    pub fn advice(self) -> &'static str {
        let best = Self::BEST;
        let losses = [
            (best.time - self.time, "Landing nearer is quicker, if you can stand the fire."),
            (best.damage - self.damage, "Change direction as a sentry fires, and its bolt misses."),
            (best.stealth - self.stealth, "Keep out of the cones, and shoot before you are seen."),
        ];
        losses.into_iter().max_by_key(|&(lost, _)| lost).map_or("", |(_, advice)| advice)
    }
}

/// What the points for a raid on this kind of site are multiplied by.
pub fn pay_factor(site: SiteKind) -> f32 {
    if site == SiteKind::Lair { 1.5 } else { 1.0 }
}
