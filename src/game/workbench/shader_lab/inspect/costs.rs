//! The frame's cost by material: how much shorter frames get while one shader after another is
//! replaced by plain black. Its geometry is still drawn, so it hides what it hid before.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{diagnostic::DiagnosticsStore, prelude::*};
use bevy_egui::egui::Ui;

use super::readiness::{Readiness, SETTLING_FRAMES};
use crate::{
    game::{
        ui::theme,
        view::{Inspection, MaterialKind, WarmUp},
        workbench::{
            panel::{Tool, is_open},
            profiler::{frame_times::FrameTimes, gpu_passes},
        },
    },
    worldgen::profiling::{FEWEST_RUNS, Samples},
};

/// The trials take turns, so that a drift in the machine's speed touches them all alike. Frames in a row
/// drift together, so each turn counts as one sample.
const FRAMES_TIMED: u32 = 3;

pub fn plugin(app: &mut App) {
    let abandon = abandon_trials.run_if(not(is_open(Tool::ShaderLab)));
    app.init_resource::<MaterialCosts>();
    app.add_systems(Update, (plan_trials, abandon, run_trial).chain());
}

/// The shader file that is left out; `None` for the frame as it is.
type Trial = Option<&'static str>;

/// The latest measurement, or the one under way.
#[derive(Resource, Default)]
pub struct MaterialCosts {
    pub is_asked_for: bool,
    /// The trial under way is the last.
    queue: Vec<Trial>,
    /// For how many frames that has been drawn with nothing compiling.
    frames: u32,
    /// The times of those that count, in ms.
    turn: Vec<f64>,
    times: BTreeMap<Trial, Vec<f64>>,
    is_by_gpu: bool,
}

impl MaterialCosts {
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn show_button(&mut self, ui: &mut Ui) {
        let text = match self.queue.len() {
            0 => "Cost by material".into(),
            left => format!("Stop ({left} left)"),
        };
        if ui.button(text).on_hover_text("Hold the camera still while it measures").clicked() {
            *self = Self { is_asked_for: self.is_idle(), ..default() };
        }
    }

    /// A heading, and a line for each material, dearest first. There are none until it is done.
    pub fn lines(&self) -> Vec<String> {
        let samples = |trial: &Trial| Samples::new(self.times.get(trial)?.iter().copied());
        let Some(whole) = samples(&None).filter(|_| self.is_idle()) else {
            return Vec::new();
        };
        let costs =
            self.times.keys().filter_map(|it| Some(((*it)?, samples(it)?.change_from(&whole))));
        let mut costs: Vec<_> = costs.collect();
        costs.sort_by(|a, b| a.1.ms.total_cmp(&b.1.ms));
        let rows = costs.into_iter().map(|(file, change)| {
            let ms = format!("{}{:.2}", if change.is_overlapping { "~" } else { "" }, -change.ms);
            format!(
                "{:<14}{ms:>9} ms{:>6.0}%",
                file.trim_end_matches(".wgsl"),
                -100.0 * change.share
            )
        });
        let name = if self.is_by_gpu { "scene, on GPU" } else { "whole frame" };
        let heading = format!("{name:<14}{:>9.2} ms  ±{:.2}", whole.median(), whole.spread());
        [heading].into_iter().chain(rows).collect()
    }

    pub fn show_results(&self, ui: &mut Ui) {
        let lines = self.lines();
        if !lines.is_empty() {
            ui.monospace(lines.join("\n"));
            ui.label(theme::caption("What each fragment shader adds; ~ is within noise."));
        }
    }
}

fn plan_trials(
    mut costs: ResMut<MaterialCosts>,
    drawn: Query<(&MaterialKind, &ViewVisibility), Without<WarmUp>>,
) {
    if std::mem::take(&mut costs.is_asked_for) {
        let seen = drawn.iter().filter(|(_, visibility)| visibility.get());
        let trials: BTreeSet<_> =
            seen.map(|(kind, _)| Some(kind.file_name())).chain([None]).collect();
        *costs = MaterialCosts { queue: Vec::from_iter(trials).repeat(FEWEST_RUNS), ..default() };
    }
}

fn abandon_trials(mut costs: ResMut<MaterialCosts>) {
    if !costs.is_idle() {
        *costs = default();
    }
}

fn run_trial(
    mut costs: ResMut<MaterialCosts>,
    mut inspection: ResMut<Inspection>,
    readiness: Readiness,
    times: Res<FrameTimes>,
    diagnostics: Res<DiagnosticsStore>,
) {
    inspection.unshaded = costs.queue.last().copied().flatten();
    let Some(&trial) = costs.queue.last() else { return };
    costs.frames = if readiness.is_ready() { costs.frames + 1 } else { 0 };
    if costs.frames > SETTLING_FRAMES {
        // A frame that waits for the display takes as long whatever is in it.
        let passes =
            gpu_passes(&diagnostics).into_iter().filter(|pass| pass.name.starts_with("main_"));
        let on_gpu = passes.map(|pass| pass.latest_ms).reduce(|sum, ms| sum + ms);
        costs.is_by_gpu = on_gpu.is_some();
        let ms = on_gpu.or(times.frames.back().map(|&ms| ms.into()));
        costs.turn.extend(ms);
    }
    if costs.frames == SETTLING_FRAMES + FRAMES_TIMED {
        let turn = Samples::new(costs.turn.drain(..));
        costs.times.entry(trial).or_default().extend(turn.map(|turn| turn.median()));
        (_, costs.frames) = (costs.queue.pop(), 0);
    }
}
