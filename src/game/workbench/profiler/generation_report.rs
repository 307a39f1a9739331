//! The profiler's page of stages: the latest generation's table, and the buttons under it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

use super::{reruns::Reruns, stages::StageList};
use crate::game::{sim::Generation, ui::theme};

/// What is known of the latest generation, and the state of the widgets that show it.
#[derive(SystemParam)]
pub struct GenerationReport<'w, 's> {
    generation: Res<'w, Generation>,
    reruns: ResMut<'w, Reruns>,
    stage_list: Local<'s, StageList>,
}

impl GenerationReport<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let Some(recipe) = &self.generation.recipe else {
            ui.label("No world has been made yet.");
            return;
        };
        let (table, baseline) = (self.reruns.table(&self.generation), self.reruns.baseline());
        let lines = table.lines(baseline.as_ref());
        ui.horizontal(|ui| {
            self.reruns.show_controls(ui, recipe);
            if ui.button("Copy").clicked() {
                ui.ctx().copy_text(lines.join("\n"));
            }
            ui.label(theme::caption("Click a stage to see its output."));
        });
        self.stage_list.show(ui, &table, &lines, &self.generation.progress);
        if let Some(baseline) = &baseline {
            let waiting = || "Pinned. Change the planet, or run again, to compare.".to_owned();
            ui.label(theme::caption(if baseline.is_empty() {
                waiting()
            } else {
                table.legend(baseline)
            }));
        }
    }
}
