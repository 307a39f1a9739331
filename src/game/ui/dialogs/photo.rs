//! Tells the photographer their keys.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};

use crate::game::ui::{
    dialog_stack::{Dialog, showing},
    egui_setup::Panels,
    input::{BindingHints, Control, is_taking_picture},
    widgets::theme,
};

pub fn plugin(app: &mut App) {
    let is_framing = showing(Some(Dialog::Photo)).and_then(not(is_taking_picture));
    app.add_systems(EguiPrimaryContextPass, show_keys.in_set(Panels).run_if(is_framing));
}

fn show_keys(mut contexts: EguiContexts, hints: BindingHints) -> Result {
    let [fast, save, back] = [Control::FullThrust, Control::SavePicture, Control::PhotoCamera]
        .map(|control| hints.of(control));
    theme::panel(contexts.ctx_mut()?, "photo", Align2::LEFT_BOTTOM, |ui| {
        ui.small(format!(
            "Fly and look as usual  ·  {fast} hurries  ·  {save} saves a picture  ·  {back} returns"
        ));
    });
    Ok(())
}
