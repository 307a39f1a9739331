//! The wait from a jump to complete terrain: where all of it went, and how much of it was hidden.

use std::{
    sync::{Arc, Weak},
    time::Duration,
};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::flame_chart::color_of;
use crate::{
    game::{
        sim::{Generation, MIN_ENTRY_SECONDS, Phase, PhaseClock},
        ui::theme,
        workbench::{
            panel::{PANEL_WIDTH, Tool, is_open},
            widgets::heading,
        },
    },
    worldgen::{
        Progress,
        profiling::{PathStep, Profile, WAITING, milliseconds},
    },
};

/// While the wait lasts, its profile is made again this often.
const REFRESH: Duration = Duration::from_millis(250);

pub fn plugin(app: &mut App) {
    let systems = (follow_generation, refresh_profile.run_if(is_open(Tool::Profiler)));
    app.init_resource::<Wait>().add_systems(Update, systems.chain());
}

/// The latest generation's timeline, as far as it has got.
#[derive(Resource, Default)]
pub struct Wait {
    pub profile: Profile,
    pub critical_path: Vec<PathStep>,
    is_over: bool,
    /// The part that hyperspace and the entry hid.
    hidden: Duration,
    /// How many spans the profile was made from.
    spans_seen: usize,
    generation: Weak<Progress>,
}

impl Wait {
    pub fn summary(&self) -> String {
        let (wait, hidden) =
            (self.profile.length, milliseconds(self.hidden).min(self.profile.length));
        match self.is_over {
            true => format!(
                "{wait:.0} ms to complete terrain: {hidden:.0} hidden by the jump, {:.0} in view",
                wait - hidden
            ),
            false => format!("The terrain is not complete yet, after {:.1} s", wait / 1000.0),
        }
    }

    pub fn show(&self, ui: &mut Ui) {
        ui.label(self.summary());
        heading(ui, "THE CRITICAL PATH  ·  what the wait was waiting for");
        for (label, ms) in self.profile.account_for(&self.critical_path) {
            let share = (ms / self.profile.length) as f32;
            let color = if label == WAITING { theme::WARNING } else { color_of(label, false) };
            let bar =
                egui::Rect::from_min_size(ui.cursor().min, egui::vec2(PANEL_WIDTH * share, 13.0));
            ui.painter().rect_filled(bar, 2, color.gamma_multiply(0.3));
            ui.monospace(format!("{label:<38}{ms:>9.1} ms{:>6.0}%", 100.0 * share));
        }
    }
}

fn follow_generation(
    mut wait: ResMut<Wait>,
    generation: Res<Generation>,
    phase: Res<State<Phase>>,
    clock: Res<PhaseClock>,
) {
    let latest = Arc::downgrade(&generation.progress);
    if !wait.generation.ptr_eq(&latest) {
        *wait = Wait { generation: latest, ..default() };
    }
    // An entry that is held for the world is a wait, however it looks.
    let is_in_usual_entry = *phase == Phase::Entry && clock.seconds() <= MIN_ENTRY_SECONDS;
    if *phase == Phase::Hyperspace || is_in_usual_entry {
        wait.hidden = generation.progress.timeline.length();
    }
}

fn refresh_profile(mut wait: ResMut<Wait>, generation: Res<Generation>) {
    let timeline = &generation.progress.timeline;
    let (length, recording) = (timeline.length(), timeline.read());
    let is_due = match recording.closed {
        // The last frame's spans come in after the close.
        Some(_) => !wait.is_over || wait.spans_seen != recording.spans.len(),
        None => milliseconds(length) > wait.profile.length + milliseconds(REFRESH),
    };
    if is_due && generation.recipe.is_some() {
        (wait.is_over, wait.spans_seen) = (recording.closed.is_some(), recording.spans.len());
        wait.profile = Profile::of(&recording, length);
        wait.critical_path = wait.profile.critical_path();
    }
}

#[test]
fn the_whole_wait_is_in_frames_and_on_the_path_and_is_called_complete_only_once_it_is() {
    use crate::{
        game::{headless::OffscreenGame, workbench::Workbench},
        worldgen::test_recipe,
    };
    let (data, recipe) = (tempfile::tempdir().unwrap(), test_recipe("verdant", 1, 400, &[]));
    let mut game = OffscreenGame::tiny(recipe.clone(), data.path());
    game.set_frame_seconds(0.0);
    game.app.insert_resource(Workbench { open: Some(Tool::Profiler) });
    game.land_on(recipe).unwrap();
    assert!(!game.get::<Wait>().summary().contains("to complete terrain"));
    game.settle(true).unwrap();

    let wait = game.get::<Wait>();
    assert!(wait.summary().contains("ms to complete terrain"));
    let total =
        |label: &str| wait.profile.tree.iter().find(|sum| sum.label == label).unwrap().total;
    assert!((total("frame") / wait.profile.length - 1.0).abs() < 0.001);
    assert!(["generate", "chunk", "bake light", "render"].map(total).iter().all(|&ms| ms > 0.0));
    let account = wait.profile.account_for(&wait.critical_path);
    assert!((account.iter().map(|(_, ms)| ms).sum::<f64>() - wait.profile.length).abs() < 0.01);

    let frames = game.get::<super::frame_spans::RecentFrames>();
    let frame = frames.profile_of(frames.latest).unwrap().tree.remove(0);
    assert!(frame.count == 1 && frame.children.iter().any(|part| part.label == "Update"));
}
