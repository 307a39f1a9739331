//! The upper half of the profiler: the latest generation's timeline, stages and buttons.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

use super::{
    flame_chart::FlameChart, reruns::Reruns, stages::StageList, trace::export_trace,
    wait::HiddenWait,
};
use crate::{
    formats::stage_table::StageTable,
    game::{
        sim::{Destination, Generation},
        ui::{Toasts, theme},
        workbench::{files::DataFolder, widgets::heading},
    },
};

/// What is known of the latest generation, and the state of the widgets that show it.
#[derive(SystemParam)]
pub struct GenerationReport<'w, 's> {
    generation: Res<'w, Generation>,
    destination: Res<'w, Destination>,
    hidden_wait: Res<'w, HiddenWait>,
    reruns: ResMut<'w, Reruns>,
    data: Res<'w, DataFolder>,
    toasts: ResMut<'w, Toasts>,
    flame_chart: Local<'s, FlameChart>,
    stage_list: Local<'s, StageList>,
    /// An earlier run, which the table is compared with.
    pinned: Local<'s, Option<StageTable>>,
}

impl GenerationReport<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        let (progress, log) = (&self.generation.progress, self.generation.log());
        if log.cells == 0 {
            ui.label("No world has been made yet.");
            return;
        }
        self.flame_chart.show(ui, "TIMELINE", &progress.timeline);
        ui.label(theme::caption(self.hidden_wait.describe(&progress.timeline)));
        heading(ui, "STAGES  ·  click one to see its output");
        let table = StageTable::new(&log, &self.reruns.finished);
        let lines = table.lines(self.pinned.as_ref());
        self.stage_list.show(ui, &table, &lines, progress);
        ui.add_enabled_ui(!self.generation.is_running(), |ui| {
            ui.horizontal(|ui| self.show_buttons(ui, &table, &lines));
        });
    }

    fn show_buttons(&mut self, ui: &mut Ui, table: &StageTable, lines: &[String]) {
        self.reruns.show_controls(ui, &self.destination);
        let pin = ui.button(if self.pinned.is_some() { "Unpin" } else { "Pin" });
        if pin.on_hover_text("Compare later runs with this one").clicked() {
            *self.pinned = self.pinned.is_none().then(|| table.clone());
        }
        if ui.button("Copy").clicked() {
            ui.ctx().copy_text(lines.join("\n"));
        }
        if ui.button("Export trace").clicked() {
            export_trace(&self.data.0, &self.generation.progress.timeline, &mut self.toasts);
        }
    }
}
