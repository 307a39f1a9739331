//! Music: three short loops, each a table of chords and steps, played by a bass, a plucked line and
//! a pad, with an echo. Pitches are in semitones over the A at 110 Hz.

use std::f32::consts::TAU;

use super::synth::{DT, RATE};

/// A step on which nothing new is played.
const REST: i8 = -1;
/// How long one tune takes to give way to another, in s.
const FADE_SECONDS: f32 = 0.9;
/// How long the echo takes, in samples, and the share of it that comes round again.
const ECHO_SAMPLES: usize = RATE as usize * 3 / 8;
const ECHO_FEEDBACK: f32 = 0.38;

/// One of the loops.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tune {
    Menu,
    Jump,
    Danger,
}

/// The notes of a [`Tune`]. A bar has sixteen steps, each of which names a note of the bar's chord:
/// 0 to 3, and 4 to 7 for the octave above.
struct Sheet {
    steps_a_second: f32,
    chords: [[i8; 4]; 4],
    bass: [i8; 16],
    pluck: [i8; 16],
    /// How fast a plucked note dies away, in 1/s, and how loud the pad is.
    damping: f32,
    pad: f32,
}

impl Tune {
    fn sheet(self) -> &'static Sheet {
        const R: i8 = REST;
        match self {
            // A minor ninth, F major seventh, C major seventh, G sixth: slow and open.
            Self::Menu => &Sheet {
                steps_a_second: 4.0,
                chords: [[0, 7, 14, 15], [-4, 3, 7, 12], [3, 7, 10, 14], [-2, 5, 7, 14]],
                bass: [0, R, R, R, R, R, R, R, R, R, 1, R, R, R, R, R],
                pluck: [4, R, 1, R, 2, R, R, 5, R, R, 3, R, 6, R, 2, R],
                damping: 3.0,
                pad: 0.05,
            },
            // Major chords that climb, under a running arpeggio.
            Self::Jump => &Sheet {
                steps_a_second: 10.0,
                chords: [[-4, 0, 3, 8], [-2, 2, 5, 10], [0, 4, 7, 12], [0, 7, 11, 16]],
                bass: [0, R, R, 0, R, R, 0, R, 0, R, R, 0, R, R, 2, R],
                pluck: [0, 1, 2, 3, 5, 3, 2, 1, 2, 3, 5, 6, 7, 6, 5, 3],
                damping: 11.0,
                pad: 0.035,
            },
            // A driving bass, and a half step that will not settle.
            Self::Danger => &Sheet {
                steps_a_second: 9.0,
                chords: [[0, 3, 7, 13], [0, 3, 6, 12], [1, 5, 8, 12], [-2, 1, 7, 13]],
                bass: [0, R, 0, 0, R, 0, 4, R, 0, R, 0, 0, R, 4, 0, 1],
                pluck: [R, R, R, R, 3, R, R, 4, R, R, R, R, 3, R, 2, R],
                damping: 8.0,
                pad: 0.025,
            },
        }
    }
}

/// One note that sounds, as a sine wave with some of its overtones.
#[derive(Clone, Copy, Default)]
struct Note {
    hertz: f32,
    /// How far through its cycle it is, from 0 to 1.
    phase: f32,
    /// Where its level is heading, and where it is. A step in level would click.
    goal: f32,
    level: f32,
}

impl Note {
    fn strike(&mut self, semitones: i8) {
        (self.hertz, self.goal) = (110.0 * (f32::from(semitones) / 12.0).exp2(), 1.0);
    }

    /// `attack` and `damping` are in 1/s. It grows mellower as it dies away.
    fn sample(&mut self, attack: f32, damping: f32, brightness: f32) -> f32 {
        self.goal = if self.goal > 1e-4 { self.goal * (1.0 - damping * DT) } else { 0.0 };
        self.level =
            if self.goal > 0.0 { self.level + (self.goal - self.level) * attack * DT } else { 0.0 };
        self.phase = (self.phase + self.hertz * DT).fract();
        let angle = TAU * self.phase;
        self.level * (angle + brightness * self.level * angle.sin()).sin()
    }
}

/// Plays one tune at a time, and fades from each to the next.
pub struct Band {
    playing: Option<Tune>,
    level: f32,
    /// The steps that have been played, and how far it is to the next, from 1 down to 0.
    steps: usize,
    until_step: f32,
    bass: Note,
    pluck: Note,
    pad: [Note; 4],
    echo: Vec<f32>,
    samples: usize,
}

impl Band {
    pub fn new() -> Self {
        let (note, echo) = (Note::default(), vec![0.0; ECHO_SAMPLES]);
        Self {
            playing: None,
            level: 0.0,
            steps: 0,
            until_step: 0.0,
            bass: note,
            pluck: note,
            pad: [note; 4],
            echo,
            samples: 0,
        }
    }

    pub fn sample(&mut self, wanted: Option<Tune>) -> f32 {
        if self.level == 0.0 && self.playing != wanted {
            (self.playing, self.steps, self.until_step) = (wanted, 0, 0.0);
            self.echo.fill(0.0);
        }
        let Some(sheet) = self.playing.map(Tune::sheet) else { return 0.0 };
        let fade = if self.playing == wanted { DT } else { -DT } / FADE_SECONDS;
        self.level = (self.level + fade).clamp(0.0, 1.0);
        self.until_step -= sheet.steps_a_second * DT;
        if self.until_step < 0.0 {
            self.until_step += 1.0;
            self.play_step(sheet);
        }
        let pad: f32 = self.pad.iter_mut().map(|note| note.sample(2.5, 0.25, 0.6)).sum();
        let bass = 0.24 * self.bass.sample(300.0, 0.7 * sheet.damping, 1.8);
        self.samples = (self.samples + 1) % ECHO_SAMPLES;
        let pluck = 0.14 * self.pluck.sample(400.0, sheet.damping, 1.3)
            + ECHO_FEEDBACK * self.echo[self.samples];
        self.echo[self.samples] = pluck;
        self.level * (bass + pluck + sheet.pad * pad)
    }

    fn play_step(&mut self, sheet: &Sheet) {
        let (step, chord) = (self.steps % 16, sheet.chords[self.steps / 16 % 4]);
        let pitch = |note: i8| chord[note as usize % 4] + 12 * (note / 4);
        for (note, part, octaves) in
            [(&mut self.bass, sheet.bass, -1), (&mut self.pluck, sheet.pluck, 1)]
        {
            if part[step] != REST {
                note.strike(pitch(part[step]) + 12 * octaves);
            }
        }
        if step == 0 {
            self.pad.iter_mut().zip(chord).for_each(|(note, pitch)| note.strike(pitch + 12));
        }
        self.steps += 1;
    }
}

#[test]
fn each_tune_is_heard_throughout_differs_from_the_others_never_clicks_and_fades_to_silence() {
    let played = [Tune::Menu, Tune::Jump, Tune::Danger].map(|tune| {
        let mut band = Band::new();
        let samples: Vec<_> = (0..17 * RATE).map(|_| band.sample(Some(tune))).collect();
        let peak = |samples: &[f32]| samples.iter().fold(0.0, |peak, it| it.abs().max(peak));
        assert!(
            samples.chunks(RATE as usize).all(|second| (0.08..0.9).contains(&peak(second))),
            "{tune:?}"
        );
        assert!(samples.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.12), "{tune:?}");
        (0..RATE).for_each(|_| _ = band.sample(None));
        assert_eq!(band.sample(None), 0.0);
        samples
    });
    assert!(played[0] != played[1] && played[1] != played[2]);
}
