//! Repeats the latest generation in the background, for the median and the spread of its times.
//!
//! A pinned world is run again too, turn and turn about with the latest. Old times would have been
//! taken under another load, which alone can change them by half.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use bevy_egui::egui::{DragValue, Ui};

use crate::{
    Recipe,
    formats::stage_table::{Baseline, StageTable},
    game::{
        sim::Generation,
        view::TerrainStatus,
        workbench::panel::{Tool, is_open},
    },
    worldgen::{Progress, StageLog, profiling::FEWEST_RUNS},
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Reruns { batch_size: 9, ..default() });
    app.add_systems(Update, (follow_generation, advance.run_if(is_open(Tool::Profiler))).chain());
}

/// The repeats: those finished, the one under way and those to come.
#[derive(Resource, Default)]
pub struct Reruns {
    pinned: Option<Recipe>,
    of_latest: Vec<StageLog>,
    of_pinned: Vec<StageLog>,
    /// How many of each are wanted, and how many the button asks for.
    wanted: usize,
    batch_size: usize,
    /// With whether it is of the pinned world.
    running: Option<(Generation, bool)>,
    generation: Weak<Progress>,
}

impl Reruns {
    /// The generation itself shared the machine with the jump, so it counts only until there are repeats.
    pub fn table(&self, generation: &Generation) -> StageTable {
        match self.of_latest.is_empty() {
            true => StageTable::new(&[generation.log()]),
            false => StageTable::new(&self.of_latest),
        }
    }

    pub fn baseline(&self) -> Option<Baseline> {
        self.pinned.as_ref().map(|_| StageTable::new(&self.of_pinned).as_baseline())
    }

    pub fn show_controls(&mut self, ui: &mut Ui, latest: &Recipe) {
        let left = self.wanted.saturating_sub(self.of_latest.len());
        if left == 0 && ui.button("Run again").clicked() {
            self.start_over(self.batch_size);
        } else if left > 0 && ui.button(format!("Stop ({left} left)")).clicked() {
            (self.wanted, self.running) = default();
        }
        ui.add(DragValue::new(&mut self.batch_size).range(FEWEST_RUNS..=50).prefix("× "));
        let pin = ui.button(if self.pinned.is_some() { "Unpin" } else { "Pin" });
        if pin.on_hover_text("Compare later worlds with this one").clicked() {
            self.pinned = self.pinned.is_none().then(|| latest.clone());
            self.start_over(0);
        }
    }

    fn start_over(&mut self, wanted: usize) {
        (self.of_latest, self.of_pinned, self.running) = default();
        self.wanted = wanted;
    }
}

fn follow_generation(mut reruns: ResMut<Reruns>, generation: Res<Generation>) {
    let latest = Arc::downgrade(&generation.progress);
    if !reruns.generation.ptr_eq(&latest) {
        let wanted = if reruns.pinned.is_some() { reruns.batch_size } else { 0 };
        reruns.generation = latest;
        reruns.start_over(wanted);
    }
}

fn advance(mut reruns: ResMut<Reruns>, generation: Res<Generation>, terrain: Res<TerrainStatus>) {
    match reruns.running.take_if(|(run, _)| run.poll().is_some()) {
        Some((run, true)) => reruns.of_pinned.push(run.log()),
        Some((run, false)) => reruns.of_latest.push(run.log()),
        None => {}
    }
    // The first waits for the terrain, so as not to lengthen the wait that is being profiled.
    let may_start =
        !generation.is_running() && (terrain.is_ready() || !reruns.of_latest.is_empty());
    if reruns.running.is_none() && reruns.of_latest.len() < reruns.wanted && may_start {
        let pinned =
            reruns.pinned.clone().filter(|_| reruns.of_pinned.len() <= reruns.of_latest.len());
        let (is_pinned, recipe) = (pinned.is_some(), pinned.or(generation.recipe.clone()));
        reruns.running = recipe.map(|recipe| (Generation::start(recipe), is_pinned));
    }
}
