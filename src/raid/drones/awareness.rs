//! What a drone knows of the player. It goes from calm to searching to hunting, and back.

use glam::Vec3;

/// It takes this long to recognise someone at arm's length, and this much more for each metre; in s.
const NOTICE_SECONDS: f32 = 0.3;
const NOTICE_SECONDS_PER_METRE: f32 = 0.05;
/// The suspicion at which it starts to search. It hunts at 1.
const SUSPICIOUS: f32 = 0.3;
/// How fast suspicion fades with nothing in sight, in 1/s.
const FADING: f32 = 0.25;
/// With no news for this long a hunt becomes a search, and then that ends too; in s.
const HUNT_SECONDS: f32 = 4.0;
const SEARCH_SECONDS: f32 = 12.0;

/// How roused a drone is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alertness {
    #[default]
    Calm,
    /// It goes to look where it saw or heard something.
    Searching,
    /// It attacks, and sees all round.
    Hunting,
}

/// One drone's knowledge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Awareness {
    pub alertness: Alertness,
    /// From 0 to 1.
    pub suspicion: f32,
    /// Where it last saw or heard the player, and whether it sees them now.
    pub last_known: Vec3,
    pub has_sight: bool,
    seconds_without_news: f32,
}

impl Awareness {
    /// Lets time pass, with the player `seen` from `eye` or not at all.
    pub fn watch(&mut self, eye: Vec3, seen: Option<Vec3>, seconds: f32) {
        self.has_sight = seen.is_some();
        let Some(seen) = seen else { return self.forget(seconds) };
        self.suspicion +=
            seconds / (NOTICE_SECONDS + NOTICE_SECONDS_PER_METRE * eye.distance(seen));
        match self.suspicion {
            1.0.. => self.alarm(seen),
            SUSPICIOUS.. => self.hear(seen),
            _ => {}
        }
    }

    /// Whether it is hunting, and has the player in sight.
    pub fn is_engaged(&self) -> bool {
        self.has_sight && self.alertness == Alertness::Hunting
    }

    /// A noise or another drone's call sends it to look.
    pub fn hear(&mut self, at: Vec3) {
        self.alertness = self.alertness.max(Alertness::Searching);
        (self.last_known, self.seconds_without_news) = (at, 0.0);
    }

    /// It knows for certain where the player is.
    pub fn alarm(&mut self, at: Vec3) {
        (self.alertness, self.suspicion) = (Alertness::Hunting, 1.0);
        self.hear(at);
    }

    fn forget(&mut self, seconds: f32) {
        self.seconds_without_news += seconds;
        self.alertness = self.alertness.min(match self.seconds_without_news {
            ..HUNT_SECONDS => Alertness::Hunting,
            ..SEARCH_SECONDS => Alertness::Searching,
            _ => Alertness::Calm,
        });
        if self.alertness != Alertness::Hunting {
            self.suspicion = (self.suspicion - FADING * seconds).max(0.0);
        }
    }
}
