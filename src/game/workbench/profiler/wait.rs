//! How much of the wait for a world the player spent watching the transition.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    game::sim::{Generation, MIN_ENTRY_SECONDS, Phase, PhaseClock},
    worldgen::Timeline,
};

/// The part of the latest generation's timeline that hyperspace and the entry hid.
#[derive(Resource, Default)]
pub struct HiddenWait(Duration);

impl HiddenWait {
    pub fn describe(&self, timeline: &Timeline) -> String {
        let wait = timeline.length();
        let [wait, hidden, seen] =
            [wait, self.0, wait.saturating_sub(self.0)].map(|time| time.as_millis());
        format!("{wait} ms to complete terrain: {hidden} behind the transition, {seen} not")
    }
}

pub fn measure_hidden_wait(
    mut hidden: ResMut<HiddenWait>,
    generation: Res<Generation>,
    phase: Res<State<Phase>>,
    clock: Res<PhaseClock>,
) {
    // An entry that is held for the world is a wait, however it looks.
    let is_in_usual_entry = *phase == Phase::Entry && clock.seconds() <= MIN_ENTRY_SECONDS;
    if *phase == Phase::Hyperspace || is_in_usual_entry {
        hidden.0 = generation.progress.timeline.length();
    }
}
