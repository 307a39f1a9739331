//! Points: the card that every job is scored on, and what a landing is worth.

use crate::flight::{Limits, Motion, ending::shown};

/// Fuel within this share of par counts as par.
const PAR_TOLERANCE: f32 = 1.02;
/// The least sum of the parts for an A, a B and a C. Any other job that was done gets a D.
const GRADES: [u32; 3] = [860, 740, 600];

/// One of the things that a job is scored on.
#[derive(Clone, Debug, PartialEq)]
pub struct ScorePart {
    pub name: &'static str,
    /// The most points that there can be, and the share of them that was earned.
    pub best: u32,
    pub share: f32,
    /// What earned them, and how to earn more.
    pub detail: String,
    pub advice: &'static str,
}

impl ScorePart {
    pub fn points(&self) -> u32 {
        (self.best as f32 * self.share.clamp(0.0, 1.0)).round() as u32
    }
}

/// The points for one job, by what earned them. The parts' bests add up to 1,000.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoreCard {
    pub parts: [ScorePart; 3],
    /// What their sum is multiplied by, and for what.
    pub bonus: Option<(f32, String)>,
    pub grades: [u32; 3],
}

impl ScoreCard {
    pub fn new(parts: [ScorePart; 3]) -> Self {
        Self { parts, bonus: None, grades: GRADES }
    }

    /// Before any bonus.
    pub fn sum(&self) -> u32 {
        self.parts.iter().map(ScorePart::points).sum()
    }

    pub fn total(&self) -> u32 {
        (self.sum() as f32 * self.bonus.as_ref().map_or(1.0, |bonus| bonus.0)).round() as u32
    }

    /// From A to D.
    pub fn grade(&self) -> char {
        let mut grades = self.grades.into_iter().zip('A'..);
        grades.find(|&(least, _)| self.sum() >= least).map_or('D', |(_, grade)| grade)
    }

    /// How to win back the most points.
    pub fn advice(&self) -> &'static str {
        let worst = self.parts.iter().max_by_key(|part| part.best - part.points());
        worst.map_or("", |part| part.advice)
    }
}

/// From 0 for a touchdown that could not be softer, to 1 for one at the limits.
pub fn harshness(contact: &Motion, limits: Limits) -> f32 {
    (contact.velocity.y.abs() / limits.vertical).max(contact.horizontal_speed() / limits.horizontal)
}

/// The points for a soft touchdown, of `best`.
pub fn softness(best: u32, contact: &Motion, limits: Limits) -> ScorePart {
    let [down, across] = [contact.velocity.y, contact.horizontal_speed()].map(shown);
    ScorePart {
        name: "SOFTNESS",
        best,
        share: 1.0 - harshness(contact, limits),
        detail: format!("{down:.1} down, {across:.1} m/s across"),
        advice: "For a softer touch, ease off in the last two metres.",
    }
}

/// The card of the job `land`. `miss` is from the centre of the nearest pad, in m. `fuel` and `par`
/// are in m/s; there is no par if the autopilot would run dry.
pub fn landing(
    contact: &Motion,
    limits: Limits,
    miss: f32,
    fuel: f32,
    par: Option<f32>,
) -> ScoreCard {
    let against = par.map_or("the autopilot runs dry".into(), |fuel| format!("par {fuel:.0}"));
    ScoreCard::new([
        softness(400, contact, limits),
        ScorePart {
            name: "ACCURACY",
            best: 400,
            share: 1.0 / (1.0 + miss / 25.0),
            detail: format!("{miss:.1} m from the pad's centre"),
            advice: "Put the ring on the middle of the pad before you land.",
        },
        ScorePart {
            name: "FUEL",
            best: 200,
            share: par.map_or(1.0, |par| (PAR_TOLERANCE * par / fuel).min(1.0)),
            detail: format!("{fuel:.0} m/s, {against}"),
            advice: "Hovering burns fuel: descend while you fly to the site.",
        },
    ])
}
