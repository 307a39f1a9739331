//! A control for each parameter that the shaders declare. The values are kept under `[look.user]`.

use std::collections::BTreeSet;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{ComboBox, DragValue, Ui};

use super::{problems::Problems, textures::Textures};
use crate::{
    game::{
        ui::theme,
        view::parameters::{Parameter, Parameters, Storage},
        workbench::widgets::{color_control, labelled_row, slider},
    },
    planet::{Look, UserValue},
};

/// The parameters in use, and what their controls need to know.
#[derive(SystemParam)]
pub struct ParameterControls<'w> {
    parameters: Res<'w, Parameters>,
    textures: Res<'w, Textures>,
    problems: Res<'w, Problems>,
}

impl ParameterControls<'_> {
    pub fn show(&self, ui: &mut Ui, look: &mut Look, saved: &Look) {
        if self.parameters.all.is_empty() {
            ui.label(theme::caption(
                "Write  // user(wobble) = 0.5 in 0..2  in a shader, and call wobble().",
            ));
        }
        let mut shown = BTreeSet::new();
        for parameter in
            self.parameters.all.iter().filter(|it| shown.insert((it.key(), it.default.kind())))
        {
            let (key, mut value) = (parameter.key(), parameter.value(look).clone());
            let is_edited = look.user.get(&key) != saved.user.get(&key);
            let reset_to = is_edited.then(|| parameter.value(saved).to_string());
            let help = match parameter.storage {
                Storage::Numbered => {
                    format!("user({}), declared in {}", parameter.slot, parameter.file)
                }
                _ => format!("{}(), in {}", parameter.name, parameter.file),
            };
            let control = |ui: &mut Ui| self.show_control(ui, parameter, &mut value);
            if labelled_row(ui, &parameter.name, &help, reset_to, control) {
                look.user.remove(&key);
                look.user.extend(saved.user.get(&key).map(|saved| (key, saved.clone())));
            } else if value != *parameter.value(look) {
                look.user.insert(key, value);
            }
        }
        for problem in &self.problems.unread_values {
            ui.colored_label(theme::ACCENT, format!("WARNING  {problem}"));
        }
    }

    fn show_control(&self, ui: &mut Ui, parameter: &Parameter, value: &mut UserValue) {
        let range = &parameter.range;
        match value {
            UserValue::Number(number) => _ = slider(ui, number, range.clone()),
            UserValue::Toggle(is_on) => _ = ui.checkbox(is_on, ""),
            UserValue::Color(color) => color_control(ui, color),
            UserValue::Vector(numbers) => {
                for number in numbers {
                    let field = DragValue::new(number).speed((range.end() - range.start()) / 200.0);
                    ui.add(
                        field
                            .range(range.clone())
                            .clamp_existing_to_range(false)
                            .update_while_editing(false),
                    );
                }
            }
            UserValue::Texture(name) => {
                ComboBox::from_id_salt(&parameter.name).selected_text(name.as_str()).show_ui(
                    ui,
                    |ui| {
                        for other in &self.textures.names {
                            ui.selectable_value(name, other.clone(), other);
                        }
                    },
                );
            }
        }
    }
}
