//! The bolt tool. Each shot heats it, and once it overheats it must cool before it fires again.

/// The speed of its bolts, in m/s.
pub const BOLT_SPEED: f32 = 85.0;
/// The time between shots, in s.
const INTERVAL: f32 = 0.17;
/// The heat that a shot adds, and that a second takes away once the trigger has rested.
const HEAT_PER_SHOT: f32 = 0.085;
const COOLING: f32 = 0.6;
/// How long it must rest before it cools, in s.
const REST_SECONDS: f32 = 0.3;
/// An overheated tool works again at this heat.
const COOLED: f32 = 0.25;

/// The state of the bolt tool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoltTool {
    /// From 0 to 1, at which it overheats.
    pub heat: f32,
    pub is_overheated: bool,
    pub seconds_since_shot: f32,
}

impl Default for BoltTool {
    fn default() -> Self {
        Self { heat: 0.0, is_overheated: false, seconds_since_shot: f32::INFINITY }
    }
}

impl BoltTool {
    /// Lets time pass, and returns whether it fires.
    pub fn run(&mut self, is_triggered: bool, seconds: f32) -> bool {
        self.seconds_since_shot += seconds;
        if self.seconds_since_shot > REST_SECONDS {
            self.heat = (self.heat - COOLING * seconds).max(0.0);
            self.is_overheated &= self.heat > COOLED;
        }
        let fires = is_triggered && !self.is_overheated && self.seconds_since_shot >= INTERVAL;
        if fires {
            self.heat = (self.heat + HEAT_PER_SHOT).min(1.0);
            (self.is_overheated, self.seconds_since_shot) = (self.heat >= 1.0, 0.0);
        }
        fires
    }
}
