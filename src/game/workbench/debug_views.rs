//! F4 steps through the debug views, and a panel names the one that is on.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};
use clap::ValueEnum;

use crate::game::{
    ui::{Panels, theme},
    view::DebugView,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, step_view.run_if(input_just_pressed(KeyCode::F4)));
    let is_on = not(resource_equals(DebugView::Off));
    app.add_systems(EguiPrimaryContextPass, name_view.in_set(Panels).run_if(is_on));
}

fn step_view(mut view: ResMut<DebugView>) {
    let mut from_current = DebugView::value_variants().iter().skip_while(|other| **other != *view);
    *view = from_current.nth(1).copied().unwrap_or_default();
}

fn name_view(mut contexts: EguiContexts, view: Res<DebugView>) -> Result {
    let help = view.to_possible_value().and_then(|value| value.get_help().cloned());
    theme::panel(contexts.ctx_mut()?, "debug view", Align2::LEFT_CENTER, |ui| {
        ui.small(format!("F4  ·  {}", help.unwrap_or_default()));
    });
    Ok(())
}
