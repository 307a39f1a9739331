//! What is heard of a job: gates, people coming aboard, and the winch.

use bevy::prelude::*;

use super::{NextMix, effects::SoundEffect};
use crate::{
    game::sim::{Boarded, Run, WinchEvent},
    jobs::run::Passage,
};

pub(super) fn mix_jobs(
    mut mix: ResMut<NextMix>,
    mut boardings: MessageReader<Boarded>,
    mut winches: MessageReader<WinchEvent>,
    runs: Query<Ref<Run>>,
    mut heard: Local<Option<Passage>>,
) {
    boardings.read().for_each(|_| mix.play(SoundEffect::Chime, 1.0));
    for event in winches.read() {
        let effect = match event {
            WinchEvent::Hooked | WinchEvent::Dropped => SoundEffect::Clank,
            WinchEvent::Snagged => SoundEffect::Buzz,
            WinchEvent::Snapped => SoundEffect::Twang,
        };
        mix.play(effect, 1.0);
    }
    for run in &runs {
        let is_new = std::mem::replace(&mut *heard, run.latest) != run.latest && !run.is_added();
        if let Some(passage) = run.latest.filter(|_| is_new) {
            mix.play(if passage.is_missed { SoundEffect::Buzz } else { SoundEffect::Chime }, 1.0);
        }
    }
}
