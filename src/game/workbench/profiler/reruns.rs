//! Repeats the latest generation in the background, for a minimum and a median of its times.

use bevy::prelude::*;
use bevy_egui::egui::{DragValue, Ui};

use crate::{Recipe, game::sim::Generation, worldgen::StageLog};

/// The repeats of the latest generation: those finished, the one under way and those to come.
#[derive(Resource)]
pub struct Reruns {
    pub finished: Vec<StageLog>,
    running: Option<Generation>,
    queued: Vec<Recipe>,
    /// How many runs the button asks for.
    batch_size: usize,
}

impl Default for Reruns {
    fn default() -> Self {
        Self { finished: Vec::new(), running: None, queued: Vec::new(), batch_size: 5 }
    }
}

impl Reruns {
    pub fn clear(&mut self) {
        *self = Self { batch_size: self.batch_size, ..default() };
    }

    pub fn show_controls(&mut self, ui: &mut Ui, recipe: &Recipe) {
        if self.running.is_none() {
            if ui.button("Run again").clicked() {
                self.queued = vec![recipe.clone(); self.batch_size];
            }
        } else if ui.button(format!("Stop ({} left)", self.queued.len() + 1)).clicked() {
            (self.queued, self.running) = default();
        }
        ui.add(DragValue::new(&mut self.batch_size).range(1..=50).prefix("× "));
    }
}

pub fn advance_reruns(mut reruns: ResMut<Reruns>) {
    if let Some(finished) = reruns.running.take_if(|run| run.poll().is_some()) {
        reruns.finished.push(finished.log());
    }
    if reruns.running.is_none() {
        reruns.running = reruns.queued.pop().map(Generation::start);
    }
}
