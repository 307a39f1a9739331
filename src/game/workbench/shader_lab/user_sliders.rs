//! The sliders that shaders declare in comments. Their values are kept under `[look.user]`.

use bevy_egui::egui::Ui;

use crate::{
    game::{
        ui::theme,
        view::UserSliders,
        workbench::widgets::{labelled_row, slider},
    },
    planet::Look,
};

pub fn show(ui: &mut Ui, sliders: &UserSliders, look: &mut Look, saved: &Look) {
    if sliders.0.is_empty() {
        ui.label(theme::caption(
            "Write  // user(0): wobble = 0.5 in 0..2  in any shader, and call user(0).",
        ));
    }
    for declared in &sliders.0 {
        let (name, mut value) = (&declared.name, declared.value(look));
        let is_edited = look.user.get(name) != saved.user.get(name);
        let reset_to = is_edited.then(|| declared.value(saved).to_string());
        let resets = labelled_row(ui, name, &format!("user({})", declared.index), reset_to, |ui| {
            if slider(ui, &mut value, declared.range.clone()) {
                look.user.insert(name.clone(), value);
            }
        });
        if resets {
            look.user.remove(name);
            look.user.extend(saved.user.get(name).map(|&value| (name.clone(), value)));
        }
    }
}
