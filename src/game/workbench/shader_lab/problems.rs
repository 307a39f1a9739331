//! Gathers what is wrong with the shaders and with what they are given, and says it on screen and on
//! stderr until it is fixed.

use std::io::{self, Write};

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{Align2, Label, RichText, Sense, Ui},
};

use super::{
    textures::Textures,
    validator::{ShaderFault, ShaderValidator},
};
use crate::game::{
    ui::{Panels, theme},
    view::{ActiveLook, LiveShaders, PipelineHealth, ShaderOverride, parameters::Parameters},
    workbench::panel::Workbench,
};

const MAX_SHOWN: usize = 3;
/// The width that is left for a tool's panel and the margins, in points.
const RESERVED_WIDTH: f32 = 490.0;

pub fn plugin(app: &mut App) {
    let is_drawing_live = |overriding: Res<ShaderOverride>| overriding.0.is_none();
    app.init_resource::<Problems>();
    app.add_systems(Last, (gather.run_if(is_drawing_live), print_news).chain());
    app.add_systems(EguiPrimaryContextPass, show_panel.in_set(Panels));
}

/// All that is wrong now.
#[derive(Resource, Default)]
pub struct Problems {
    /// Each keeps something from being drawn as it was written.
    pub errors: Vec<ShaderFault>,
    /// Each would be an error at another quality, or on another planet.
    pub warnings: Vec<ShaderFault>,
    /// An error that only the renderer has noticed.
    pub in_renderer: Option<String>,
    /// Values under `[look.user]` that no shader reads.
    pub unread_values: Vec<String>,
    /// Whether the editor is showing the faults, so that no panel need.
    pub are_shown_elsewhere: bool,
}

fn gather(
    mut problems: ResMut<Problems>,
    validator: Res<ShaderValidator>,
    health: Res<PipelineHealth>,
    textures: Res<Textures>,
    parameters: Res<Parameters>,
    live: Res<LiveShaders>,
    look: Res<ActiveLook>,
) {
    let misdeclared = parameters.overflow.iter().chain(&textures.faults);
    let misdeclared = misdeclared.map(|fault| ShaderFault::from_declaration(fault, &live.files));
    problems.errors = validator.faults.iter().cloned().chain(misdeclared).collect();
    problems.warnings.clone_from(&validator.variant_faults);
    let has_caught_up = !validator.is_busy(&health) && validator.faults.is_empty();
    // The validator explains a fault better than the renderer.
    problems.in_renderer = health.fault().filter(|_| has_caught_up).map(Into::into);
    // Until a planet's own shaders draw, their parameters are unknown.
    let is_complete = has_caught_up && validator.has_approved_all(&live) && !live.is_changed();
    problems.unread_values = if is_complete { parameters.unread_values(&look) } else { Vec::new() };
}

/// With no window, the first error ends the command, which prints it then.
fn print_news(problems: Res<Problems>, windows: Query<&Window>, mut printed: Local<Vec<String>>) {
    let line = |level: &str, fault: &ShaderFault| {
        format!("{}: {level}: {}\n{}", fault.location(), fault.message, fault.listing)
    };
    let errors = problems.errors.iter().filter(|_| !windows.is_empty());
    let lines: Vec<_> = (errors.map(|fault| line("error", fault)))
        .chain(problems.warnings.iter().map(|fault| line("warning", fault)))
        .chain(problems.unread_values.iter().map(|problem| format!("warning: {problem}")))
        .collect();
    for line in lines.iter().filter(|line| !printed.contains(line)) {
        _ = writeln!(io::stderr(), "{}", line.trim_end());
    }
    // A value is reported once, though it drops off the list during each validation.
    printed.retain(|line| line.starts_with("warning: ") && !lines.contains(line));
    printed.extend(lines);
}

fn show_panel(
    mut contexts: EguiContexts,
    problems: Res<Problems>,
    workbench: Res<Workbench>,
) -> Result {
    let is_at_work = workbench.open.is_some() && !problems.warnings.is_empty();
    let is_wrong = !problems.errors.is_empty() || problems.in_renderer.is_some() || is_at_work;
    if is_wrong && !problems.are_shown_elsewhere {
        let context = contexts.ctx_mut()?;
        theme::panel(context, "shader faults", Align2::LEFT_TOP, |ui| {
            ui.ctx().move_to_top(ui.layer_id());
            ui.set_width((context.viewport_rect().width() - RESERVED_WIDTH).clamp(300.0, 640.0));
            problems.show(ui, true);
            if !problems.errors.is_empty() {
                ui.label(theme::caption("The last good version is drawing."));
            }
        });
    }
    Ok(())
}

impl Problems {
    /// Returns the fault whose location was clicked.
    pub fn show(&self, ui: &mut Ui, has_listings: bool) -> Option<&ShaderFault> {
        let errors = self.errors.iter().map(|fault| ("ERROR", theme::WARNING, fault));
        let warnings = self.warnings.iter().map(|fault| ("WARNING", theme::ACCENT, fault));
        let mut clicked = None;
        for (level, color, fault) in errors.chain(warnings).take(MAX_SHOWN) {
            let title =
                RichText::new(format!("{level}  {}", fault.location())).monospace().color(color);
            if ui.add(Label::new(title).sense(Sense::CLICK)).clicked() {
                clicked = Some(fault);
            }
            ui.add(Label::new(&fault.message).wrap());
            if has_listings && !fault.listing.is_empty() {
                ui.add(Label::new(RichText::new(&fault.listing).monospace().size(12.0)).extend());
            }
        }
        if let Some(fault) = &self.in_renderer {
            ui.colored_label(theme::WARNING, format!("ERROR  {fault}"));
        }
        clicked
    }
}
