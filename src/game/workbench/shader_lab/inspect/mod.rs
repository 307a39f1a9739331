//! Ways to look at what the shaders do: against an earlier version, at one pixel, by their cost, and
//! as a GIF.

mod capture;
mod costs;
mod probe;
mod readiness;
mod recording;
mod versions;
mod wipe;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;

pub use versions::{Comparison, Shown};
#[cfg(test)]
pub use {costs::MaterialCosts, wipe::Wipe};

use self::recording::Recorder;
use crate::game::{
    sim::Phase,
    ui::{Dialog, Dialogs, theme},
    view::{Inspection, RenderScaleHeld, ShaderClock},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((capture::plugin, versions::plugin, wipe::plugin));
    app.add_plugins((probe::plugin, costs::plugin, recording::plugin));
    app.add_systems(Last, hold_render_scale);
}

/// Frames that are compared, or joined into a loop, must all be of one size.
fn hold_render_scale(
    mut held: ResMut<RenderScaleHeld>,
    comparison: Res<Comparison>,
    costs: Res<costs::MaterialCosts>,
    recorder: Res<Recorder>,
) {
    held.0 = comparison.shown == Shown::Wipe || !costs.is_idle() || !recorder.is_idle();
}

/// Their controls in the lab's panel.
#[derive(SystemParam)]
pub struct InspectionControls<'w> {
    pub comparison: ResMut<'w, Comparison>,
    inspection: ResMut<'w, Inspection>,
    costs: ResMut<'w, costs::MaterialCosts>,
    recorder: ResMut<'w, Recorder>,
    dialogs: ResMut<'w, Dialogs>,
    phase: Res<'w, State<Phase>>,
}

impl InspectionControls<'_> {
    pub fn show_comparison(&mut self, ui: &mut Ui, clock: &mut ShaderClock) {
        let was_wiping = self.comparison.shown == Shown::Wipe;
        ui.label("Show");
        let choices = [(Shown::A, "A: now"), (Shown::B, "B: before"), (Shown::Wipe, "Wipe")];
        theme::choices(ui, &mut self.comparison.shown, choices);
        if ui
            .button("Keep as B")
            .on_hover_text("Compare with the values and code as they are now")
            .clicked()
        {
            self.comparison.keep_as_b();
        }
        if self.comparison.shown == Shown::Wipe && !was_wiping {
            clock.speed = 0.0;
            if *self.phase == Phase::OnPlanet {
                self.dialogs.open(Dialog::Photo);
            }
        }
    }

    pub fn show_instruments(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let mut is_probing = self.inspection.probe.is_some();
            if ui
                .checkbox(&mut is_probing, "Probe")
                .on_hover_text("Show the values under the cursor")
                .changed()
            {
                self.inspection.probe = is_probing.then_some(Vec2::splat(0.5));
            }
            // Each would spoil the other's frames.
            ui.add_enabled_ui(self.recorder.is_idle(), |ui| self.costs.show_button(ui));
            ui.add_enabled_ui(self.costs.is_idle(), |ui| self.recorder.show_controls(ui));
        });
        self.costs.show_results(ui);
    }
}
