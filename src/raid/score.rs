//! What a raid is worth.

use crate::{
    flight::score::{ScoreCard, ScorePart},
    worldgen::SiteKind,
};

/// A raid that takes no longer than this, in s, gets all the points for time. One that takes the
/// second figure longer gets half.
const QUICK_SECONDS: f32 = 45.0;
const HALVING_SECONDS: f32 = 110.0;
/// This much harm halves the points for damage. A wrecked lander would count as the second figure.
const HALVING_HARM: f32 = 120.0;
const HARM_OF_A_WRECK: f32 = 200.0;
/// Being seen by this many drones, before the relic is taken, halves the points for stealth.
const HALVING_SIGHTINGS: f32 = 3.0;
/// The least sum for an A, a B and a C.
const GRADES: [u32; 3] = [780, 620, 460];
/// What the points for a raid on a lair are multiplied by.
const LAIR_BONUS: f32 = 1.5;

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

impl Tally {
    /// The points for a raid on this kind of site. `lander_damage` is from 0 to 1.
    pub fn card(&self, lander_damage: f32, site: SiteKind) -> ScoreCard {
        let Self { seconds, walked_m, harm, sightings, .. } = *self;
        let halved = |times: f32| 1.0 / (1.0 + times.max(0.0));
        let parts = [
            ScorePart {
                name: "TIME",
                best: 400,
                share: halved((seconds - QUICK_SECONDS) / HALVING_SECONDS),
                detail: format!("{seconds:.0} s, {walked_m:.0} m on foot"),
                advice: "Landing nearer is quicker, if you can stand the fire.",
            },
            ScorePart {
                name: "DAMAGE",
                best: 300,
                share: halved((harm + HARM_OF_A_WRECK * lander_damage) / HALVING_HARM),
                detail: format!("{harm:.0} on foot, {:.0}% of the hull", 100.0 * lander_damage),
                advice: "Change direction as a sentry fires, and its bolt misses.",
            },
            ScorePart {
                name: "STEALTH",
                best: 300,
                share: halved(sightings as f32 / HALVING_SIGHTINGS),
                detail: match sightings {
                    0 => "never seen on the way in".into(),
                    1 => "seen once on the way in".into(),
                    times => format!("seen {times} times on the way in"),
                },
                advice: "Keep out of the cones, and shoot before you are seen.",
            },
        ];
        let bonus = (site == SiteKind::Lair).then(|| (LAIR_BONUS, "a lair".into()));
        ScoreCard { parts, bonus, grades: GRADES }
    }
}
