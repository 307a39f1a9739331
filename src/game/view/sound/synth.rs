//! Makes every sound, sample by sample, from filtered noise and sine waves.

use std::f32::consts::TAU;

use rand::{RngExt, rngs::Xoshiro256PlusPlus};

use super::{
    effects::{EffectVoice, SoundEffect},
    music::{Band, Tune},
};
use crate::worldgen::RandomStream;

/// Samples a second.
pub const RATE: u32 = 44_100;
pub const DT: f32 = 1.0 / RATE as f32;

/// What should be heard. Levels run from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Mix {
    pub volume: f32,
    /// The music has a volume of its own.
    pub music: f32,
    pub tune: Option<Tune>,
    pub engine: f32,
    pub thrusters: f32,
    pub jetpack: f32,
    pub wind: f32,
    pub water: f32,
    pub lava: f32,
    /// Altitude beeps a second.
    pub beeps: f32,
    /// These two sound once, and die away.
    pub thump: f32,
    pub crash: f32,
    /// The level to start each [`SoundEffect`] at, or 0.
    pub effects: [f32; SoundEffect::ALL.len()],
}

impl Mix {
    pub fn play(&mut self, effect: SoundEffect, level: f32) {
        self.effects[effect as usize] = self.effects[effect as usize].max(level);
    }
}

/// A state-variable filter.
#[derive(Default)]
pub struct Filter {
    low: f32,
    band: f32,
}

impl Filter {
    /// The low and the band pass. Less `damping` rings more.
    pub fn pass(&mut self, sample: f32, hertz: f32, damping: f32) -> (f32, f32) {
        let step = TAU * hertz * DT;
        self.low += step * self.band;
        self.band += step * (sample - self.low - damping * self.band);
        (self.low, self.band)
    }
}

/// A sine wave that dies away.
#[derive(Default)]
struct Ping {
    age: f32,
    hertz: f32,
    level: f32,
}

impl Ping {
    /// It fades by `fade` and bends its pitch by `bend`, both in 1/s.
    fn ring(&mut self, fade: f32, bend: f32) -> f32 {
        self.age += DT;
        self.level = if self.level > 1e-4 { self.level * (1.0 - fade * DT) } else { 0.0 };
        self.level * (TAU * self.hertz * self.age * (1.0 + bend * self.age)).sin()
    }
}

/// The synthesiser, with a filter or a sine wave for each sound.
pub struct Synth {
    rng: Xoshiro256PlusPlus,
    wanted: Mix,
    /// Glides toward `wanted`, since a step in level clicks.
    now: Mix,
    filters: [Filter; 7],
    effects: [EffectVoice; SoundEffect::ALL.len()],
    band: Band,
    thump: Ping,
    beep: Ping,
    drip: Ping,
    bubble: Ping,
    until_beep: f32,
    gust: f32,
}

impl Synth {
    pub fn new() -> Self {
        let (rng, quiet) = (RandomStream::new(0, "sound").rng(), Mix::default());
        Self {
            rng,
            wanted: quiet,
            now: quiet,
            filters: Default::default(),
            effects: Default::default(),
            band: Band::new(),
            thump: Ping::default(),
            beep: Ping::default(),
            drip: Ping::default(),
            bubble: Ping::default(),
            until_beep: 0.0,
            gust: 0.0,
        }
    }

    /// Takes up `mix`, and clears its one-off sounds.
    pub fn follow(&mut self, mix: &mut Mix) {
        if mix.thump > 0.0 {
            self.thump = Ping { age: 0.0, hertz: 85.0, level: mix.thump };
        }
        self.now.crash = self.now.crash.max(mix.crash);
        (mix.thump, mix.crash) = (0.0, 0.0);
        let started = self.effects.iter_mut().zip(std::mem::take(&mut mix.effects));
        started.filter(|(_, level)| *level > 0.0).for_each(|(voice, level)| voice.start(level));
        self.wanted = *mix;
    }

    pub fn sample(&mut self) -> f32 {
        self.glide();
        self.start_pings();
        let Mix { volume, engine, thrusters, jetpack, wind, water, lava, crash, .. } = self.now;
        let noise = self.rng.random_range(-1.0..1.0);
        let voices = self.effects.iter_mut().zip(SoundEffect::ALL);
        let effects: f32 = voices.map(|(voice, effect)| voice.sample(effect, noise)).sum();
        let Self {
            filters: [roar, hiss, jet, howl, rush, rumble, blast],
            thump,
            beep,
            drip,
            bubble,
            ..
        } = self;
        let whistle = (220.0 + 600.0 * wind) * (1.0 + 0.25 * (TAU * self.gust).sin());
        let sum = 2.4 * engine * roar.pass(noise, 110.0 + 260.0 * engine, 0.9).0
            + 0.25 * thrusters * hiss.pass(noise, 3200.0, 1.0).1
            + 0.9 * jetpack * jet.pass(noise, 900.0, 1.4).0
            + effects
            + 0.5 * wind * howl.pass(noise, whistle, 0.35).1
            + water * (0.3 * rush.pass(noise, 1300.0, 1.3).1 + drip.ring(60.0, 9.0))
            + lava * (3.0 * rumble.pass(noise, 60.0, 0.8).0 + bubble.ring(16.0, 3.0))
            + 9.0 * crash * blast.pass(noise, 90.0 + 900.0 * crash * crash, 1.2).0
            + thump.ring(9.0, -0.5)
            + beep.ring(26.0, 0.0);
        let music = self.now.music * self.band.sample(self.wanted.tune);
        (sum.tanh() * volume + music).clamp(-1.0, 1.0)
    }

    fn glide(&mut self) {
        let (now, wanted) = (&mut self.now, &self.wanted);
        for (level, goal, rate) in [
            (&mut now.volume, wanted.volume, 30.0),
            (&mut now.music, wanted.music, 30.0),
            (&mut now.engine, wanted.engine, 16.0),
            (&mut now.thrusters, wanted.thrusters, 45.0),
            (&mut now.jetpack, wanted.jetpack, 30.0),
            (&mut now.wind, wanted.wind, 4.0),
            (&mut now.water, wanted.water, 4.0),
            (&mut now.lava, wanted.lava, 4.0),
            (&mut now.crash, 0.0, 1.6),
        ] {
            // Ending the glide keeps clear of denormal numbers, which are slow.
            *level = if (goal - *level).abs() > 1e-4 {
                *level + (goal - *level) * rate * DT
            } else {
                goal
            };
        }
        self.gust = (self.gust + 0.23 * DT).fract();
    }

    /// Starts the beeps, drips and bubbles that are due.
    fn start_pings(&mut self) {
        self.until_beep -= self.wanted.beeps * DT;
        if self.until_beep < 0.0 {
            self.until_beep = 1.0;
            self.beep = Ping { age: 0.0, hertz: 760.0 + 60.0 * self.wanted.beeps, level: 0.16 };
        }
        for (ping, hertz, level, per_second) in
            [(&mut self.drip, 800.0, 0.07, 40.0), (&mut self.bubble, 95.0, 0.3, 5.0)]
        {
            if ping.level < 0.003 && self.rng.random::<f32>() < per_second * DT {
                *ping = Ping { age: 0.0, hertz: hertz * self.rng.random_range(0.6..1.7), level };
            }
        }
    }
}

#[test]
fn each_sound_is_heard_alone_never_clips_and_ends_in_silence() {
    let quiet = Mix { volume: 1.0, ..Mix::default() };
    let peak = |synth: &mut Synth, seconds: u32| {
        (0..seconds * RATE).map(|_| synth.sample().abs()).fold(0.0, f32::max)
    };
    let effects = SoundEffect::ALL.map(|effect| {
        let mut mix = quiet;
        mix.play(effect, 1.0);
        mix
    });
    let others = [
        Mix { jetpack: 1.0, ..quiet },
        Mix { engine: 1.0, ..quiet },
        Mix { thrusters: 1.0, ..quiet },
        Mix { wind: 1.0, ..quiet },
        Mix { water: 1.0, ..quiet },
        Mix { lava: 1.0, ..quiet },
        Mix { beeps: 2.0, ..quiet },
        Mix { thump: 1.0, ..quiet },
        Mix { crash: 1.0, ..quiet },
    ];
    for mut mix in others.into_iter().chain(effects) {
        let mut synth = Synth::new();
        synth.follow(&mut { quiet });
        peak(&mut synth, 1);
        let effects = mix.effects;
        synth.follow(&mut mix);
        assert!((0.1..1.0).contains(&peak(&mut synth, 1)), "{effects:?}");
        synth.follow(&mut { quiet });
        peak(&mut synth, 6);
        assert_eq!(peak(&mut synth, 1), 0.0);
    }
}
