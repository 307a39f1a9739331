//! Short sounds. Each is a row of numbers for one voice: a sliding tone and a band of noise, under
//! an envelope.

use std::f32::consts::TAU;

use super::synth::{DT, Filter};

/// A sound that plays once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SoundEffect {
    SoftStep,
    HardStep,
    Splash,
    Shot,
    Overheat,
    Impact,
    DroneHit,
    Ricochet,
    Query,
    Alarm,
    WindUp,
    Fuse,
    DroneShot,
    Explosion,
    ShieldHit,
    SuitHit,
    Relic,
    Chime,
    Buzz,
    Clank,
    Twang,
}

/// The numbers that make one [`SoundEffect`].
struct Patch {
    seconds: f32,
    /// The tone's pitch at the start and at the end, in Hz, and its level.
    tone: [f32; 3],
    /// The same for the middle of the noise.
    noise: [f32; 3],
    /// How often it is chopped in a second, or 0.
    pulses: f32,
    /// Whether it grows louder to its end, and does not die away.
    swells: bool,
}

impl SoundEffect {
    pub const ALL: [Self; 21] = [
        Self::SoftStep,
        Self::HardStep,
        Self::Splash,
        Self::Shot,
        Self::Overheat,
        Self::Impact,
        Self::DroneHit,
        Self::Ricochet,
        Self::Query,
        Self::Alarm,
        Self::WindUp,
        Self::Fuse,
        Self::DroneShot,
        Self::Explosion,
        Self::ShieldHit,
        Self::SuitHit,
        Self::Relic,
        Self::Chime,
        Self::Buzz,
        Self::Clank,
        Self::Twang,
    ];

    fn patch(self) -> Patch {
        const NONE: [f32; 3] = [1.0, 1.0, 0.0];
        let plain =
            |seconds, tone, noise| Patch { seconds, tone, noise, pulses: 0.0, swells: false };
        match self {
            Self::SoftStep => plain(0.14, [70.0, 50.0, 0.15], [1500.0, 700.0, 0.9]),
            Self::HardStep => plain(0.08, [150.0, 80.0, 0.4], [900.0, 500.0, 0.8]),
            Self::Splash => plain(0.35, NONE, [700.0, 2600.0, 1.2]),
            Self::Shot => plain(0.13, [1700.0, 280.0, 0.22], [3500.0, 1200.0, 0.25]),
            Self::Overheat => plain(0.9, [420.0, 160.0, 0.1], [4200.0, 2500.0, 0.5]),
            Self::Impact => plain(0.1, NONE, [1800.0, 500.0, 1.2]),
            Self::DroneHit => plain(0.12, [880.0, 840.0, 0.25], [3000.0, 2000.0, 0.3]),
            Self::Ricochet => plain(0.3, [2200.0, 3600.0, 0.16], NONE),
            Self::Query => Patch { pulses: 7.0, ..plain(0.4, [520.0, 900.0, 0.25], NONE) },
            Self::Alarm => Patch { pulses: 11.0, ..plain(0.55, [1150.0, 950.0, 0.3], NONE) },
            Self::WindUp => Patch { swells: true, ..plain(0.8, [180.0, 1100.0, 0.22], NONE) },
            Self::Fuse => {
                Patch { pulses: 14.0, swells: true, ..plain(0.7, [1500.0, 2300.0, 0.3], NONE) }
            }
            Self::DroneShot => plain(0.3, [520.0, 70.0, 0.45], [900.0, 300.0, 0.5]),
            Self::Explosion => plain(1.1, [75.0, 30.0, 0.7], [700.0, 60.0, 5.0]),
            Self::ShieldHit => Patch { pulses: 55.0, ..plain(0.35, [700.0, 350.0, 0.5], NONE) },
            Self::SuitHit => plain(0.3, [120.0, 55.0, 0.7], [600.0, 200.0, 2.0]),
            Self::Relic => Patch { pulses: 4.0, ..plain(2.6, [330.0, 1320.0, 0.4], NONE) },
            Self::Chime => plain(0.5, [1175.0, 1320.0, 0.35], NONE),
            Self::Buzz => Patch { pulses: 38.0, ..plain(0.45, [190.0, 130.0, 0.55], NONE) },
            Self::Clank => plain(0.2, [430.0, 410.0, 0.4], [2600.0, 1400.0, 0.7]),
            Self::Twang => plain(0.6, [620.0, 60.0, 0.6], [4000.0, 600.0, 0.9]),
        }
    }
}

/// Plays one effect, which starts afresh if it is asked for again.
#[derive(Default)]
pub struct EffectVoice {
    level: f32,
    age: f32,
    /// How far through its cycle the tone is, from 0 to 1.
    phase: f32,
    filter: Filter,
}

impl EffectVoice {
    pub fn start(&mut self, level: f32) {
        (self.level, self.age) = (level, 0.0);
    }

    pub fn sample(&mut self, effect: SoundEffect, white_noise: f32) -> f32 {
        if self.level == 0.0 {
            return 0.0;
        }
        let Patch { seconds, tone, noise, pulses, swells } = effect.patch();
        self.age += DT;
        let share = self.age / seconds;
        if share >= 1.0 {
            *self = Self::default();
            return 0.0;
        }
        let hertz = |[first, last, _]: [f32; 3]| first * (last / first).powf(share);
        self.phase = (self.phase + hertz(tone) * DT).fract();
        let band = self.filter.pass(white_noise, hertz(noise), 1.0).1;
        let envelope =
            if swells { share * (20.0 * (1.0 - share)).min(1.0) } else { (1.0 - share).powi(2) };
        let chopping = 0.5 + 0.5 * (TAU * pulses * self.age).cos();
        self.level * envelope * chopping * (tone[2] * (TAU * self.phase).sin() + noise[2] * band)
    }
}
