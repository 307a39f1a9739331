//! Says on screen what is wrong with a shader, until it is fixed.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Label, RichText, ScrollArea, Ui},
};

use super::validator::{ShaderFault, ShaderValidator};
use crate::game::{
    ui::{Panels, theme},
    view::PipelineHealth,
};

const MAX_FAULTS_SHOWN: usize = 3;
/// The width that is left for a tool's panel and the margins, in points.
const RESERVED_WIDTH: f32 = 490.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_faults.in_set(Panels));
}

fn show_faults(
    mut contexts: EguiContexts,
    validator: Res<ShaderValidator>,
    health: Res<PipelineHealth>,
) -> Result {
    // The validator explains a fault better than the renderer, once it has caught up.
    let renderer_fault = health.fault().filter(|_| !validator.is_busy(&health));
    if validator.faults.is_empty() && renderer_fault.is_none() {
        return Ok(());
    }
    let context = contexts.ctx_mut()?;
    theme::panel(context, "shader faults", Align2::LEFT_TOP, |ui| {
        ui.ctx().move_to_top(ui.layer_id());
        ui.set_width((context.viewport_rect().width() - RESERVED_WIDTH).clamp(300.0, 700.0));
        for fault in validator.faults.iter().take(MAX_FAULTS_SHOWN) {
            show_fault(ui, fault);
        }
        match renderer_fault {
            Some(fault) => ui.colored_label(theme::WARNING, format!("ERROR  {fault}")),
            None => ui.label(theme::caption(
                "The last good version is drawing. Save the file again to replace it.",
            )),
        };
    });
    Ok(())
}

fn show_fault(ui: &mut Ui, fault: &ShaderFault) {
    let title = format!("ERROR  {}", fault.location());
    ui.label(RichText::new(title).monospace().color(theme::WARNING));
    ui.label(&fault.message);
    ScrollArea::horizontal().id_salt(&fault.file).show(ui, |ui| {
        ui.add(Label::new(RichText::new(fault.listing()).monospace().size(12.0)).extend());
    });
}
