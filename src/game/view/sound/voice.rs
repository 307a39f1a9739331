//! Plays the synthesiser through Bevy's audio.

use std::{
    num::NonZero,
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::{
    audio::{ChannelCount, SampleRate, Source},
    prelude::*,
};

use super::synth::{Mix, RATE, Synth};

/// Samples between looks at the mix.
const BLOCK: u32 = 256;

/// An endless audio source. It holds the mix, as the audio thread sees it.
#[derive(Asset, TypePath, Default)]
pub struct Voice(pub Arc<Mutex<Mix>>);

/// A [`Voice`] as it plays.
pub struct Samples {
    mix: Arc<Mutex<Mix>>,
    synth: Synth,
    played: u32,
}

impl Decodable for Voice {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        Samples { mix: self.0.clone(), synth: Synth::new(), played: 0 }
    }
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.played = (self.played + 1) % BLOCK;
        // The audio thread must never wait.
        if self.played == 0
            && let Ok(mut mix) = self.mix.try_lock()
        {
            self.synth.follow(&mut mix);
        }
        Some(self.synth.sample())
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        NonZero::<u16>::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
