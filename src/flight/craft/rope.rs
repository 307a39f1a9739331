//! The rope and its winch: how long it is, what it can bear, and what it can reach.

use glam::{Vec3, Vec3Swizzles};

use crate::flight::Motion;

/// Where the rope is tied, on the craft.
pub const FAIRLEAD: Vec3 = Vec3::new(0.0, -0.9, 0.0);
/// Its length when it is wound in and when it is paid out, in m.
const SHORT: f32 = 6.0;
const LONG: f32 = 13.0;
/// How fast the winch raises a load, lowers one, and takes up slack; in m/s. A joint has no give, so
/// a load is lowered in small drops, which must stay gentle.
const WINDING_SPEED: f32 = 1.6;
const PAYING_SPEED: f32 = 0.9;
const TAKE_UP_SPEED: f32 = 8.0;
/// The slack that it leaves, in m. Much more, and each lift would begin with a jerk.
pub const SLACK: f32 = 0.15;
/// A rope that is within this of its length, in m, is taut.
const TAUT: f32 = 0.05;
/// The hook reaches this far to one side of the craft, and this far below it; in m.
const HOOK_REACH: [f32; 2] = [6.5, 21.0];
/// The tension that it bears for ever, in N, and the impulse beyond that which snaps it, in N s.
const WORKING_LOAD: f32 = 50_000.0;
const BREAKING_IMPULSE: f32 = 17_000.0;

/// A rope with a load on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rope {
    pub length: f32,
    /// From 0 to 1, at which it snaps.
    pub strain: f32,
    /// What its working load and breaking impulse are multiplied by.
    pub strength: f32,
}

impl Rope {
    /// Lets `seconds` pass, with the rope's ends `span` m apart. The winch never winds in past
    /// that span by more than it winds in a tick, so a load that is stuck stalls it.
    pub fn wind(&mut self, span: f32, is_winched_in: bool, seconds: f32) {
        let (wanted, step) = (wanted_length(is_winched_in), WINDING_SPEED * seconds);
        let shortest = if self.length > wanted { span - step } else { span + SLACK };
        let is_paying_out = self.length < wanted && span > self.length - SLACK;
        self.length = if is_paying_out || is_taut(span, self.length) {
            (self.length + (wanted - self.length).clamp(-step, PAYING_SPEED * seconds))
                .max(span - step)
        } else {
            (self.length - TAKE_UP_SPEED * seconds).max(shortest.max(SHORT)).min(self.length)
        };
    }

    /// Bears `tension`, in N, for `seconds`. Under its working load, it recovers.
    pub fn bear(&mut self, tension: f32, seconds: f32) {
        let excess = tension / self.strength - WORKING_LOAD;
        self.strain = (self.strain + excess * seconds / BREAKING_IMPULSE).clamp(0.0, 1.0);
    }

    /// Whether it would snap rather than pass on this impulse, in N s.
    pub fn would_snap(&self, impulse: f32) -> bool {
        self.strain + impulse.max(0.0) / (self.strength * BREAKING_IMPULSE) >= 1.0
    }
}

/// The length that the winch works toward, in m.
pub fn wanted_length(is_winched_in: bool) -> f32 {
    if is_winched_in { SHORT } else { LONG }
}

pub fn is_taut(span: f32, length: f32) -> bool {
    span > length - TAUT
}

/// Where the rope leaves the craft, in the world.
pub fn fairlead(craft: &Motion) -> Vec3 {
    craft.position + craft.rotation * FAIRLEAD
}

/// Whether the hook can be put into an `eye` from this craft.
pub fn can_hook(craft: &Motion, eye: Vec3) -> bool {
    let offset = eye - craft.position;
    offset.xz().length() < HOOK_REACH[0] && (-HOOK_REACH[1]..1.0).contains(&offset.y)
}
