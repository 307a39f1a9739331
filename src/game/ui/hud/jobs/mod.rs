//! What each job adds to the HUD in flight: its prompt, and a panel that says how it stands.

mod haul;
mod relic;
mod rescue;
mod run;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, RichText, Ui},
};

use super::{Hud, prompts::show_prompt};
use crate::{game::ui::widgets::theme, jobs::clock};

/// The width of the panel's contents, in points.
const WIDTH: f32 = 170.0;

pub fn plugin(app: &mut App) {
    let prompts = (rescue::prompt, haul::prompt, run::prompt, relic::prompt).before(show_prompt);
    let panels = (rescue::show_panel, haul::show_panel, run::show_panel);
    app.add_systems(EguiPrimaryContextPass, (prompts, panels).in_set(Hud));
}

/// The job's panel, with its clock at the top.
fn panel(context: &egui::Context, seconds: f32, contents: impl FnOnce(&mut Ui)) {
    theme::panel(context, "job", Align2::RIGHT_CENTER, |ui| {
        ui.set_width(WIDTH);
        ui.label(RichText::new(clock(seconds)).monospace().size(24.0).color(theme::ACCENT));
        contents(ui);
    });
}
