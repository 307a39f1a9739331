//! A control for each declared key of the planet file, with a reset to its saved value.

use bevy_egui::egui::{self, CollapsingHeader, Ui};

use crate::{
    game::{
        ui::theme,
        workbench::widgets::{color_control, labelled_row, slider},
    },
    planet::{Choice, Key, Layer, MAX_LAYERS, Section, Slot},
};

/// `saved` lists the same keys, or more. The tables named in `expanded` start open.
pub fn show_keys(ui: &mut Ui, keys: Vec<Key<'_>>, saved: &mut dyn Section, expanded: &[&str]) {
    let mut saved_keys = saved.keys().into_iter();
    for Key { name, help, slot } in keys {
        let Some(saved) = saved_keys.find(|key| key.name == name) else { continue };
        match (slot, saved.slot) {
            // The shader lab and the brush have controls of their own for these.
            (Slot::Table(_), _) if ["shaders", "flow_map"].contains(&name) => {}
            (Slot::Table(table), Slot::Table(saved)) => {
                CollapsingHeader::new(theme::capitalised(name))
                    .default_open(expanded.contains(&name))
                    .show(ui, |ui| show_keys(ui, table.keys(), saved, expanded))
                    .header_response
                    .on_hover_text(help.trim());
            }
            (Slot::Layers(layers), Slot::Layers(saved)) => show_layers(ui, layers, saved),
            (Slot::Free(_), _) => {}
            (Slot::Count(_, range), _) if range.start() == range.end() => {}
            (mut slot, saved) => {
                let reset_to = saved.spelled().filter(|text| slot.spelled().as_ref() != Some(text));
                if labelled_row(ui, name, help, reset_to, |ui| show_control(ui, name, &mut slot)) {
                    slot.copy_from(saved);
                }
            }
        }
    }
}

fn show_control(ui: &mut Ui, name: &str, slot: &mut Slot<'_>) {
    match slot {
        Slot::Number(value, range) => _ = slider(ui, *value, range.clone()),
        Slot::Count(value, range) => _ = slider(ui, *value, range.clone()),
        Slot::Flag(value) => _ = ui.checkbox(value, ""),
        Slot::Text(value) => {
            ui.add(egui::TextEdit::singleline(*value).desired_width(230.0).char_limit(200));
        }
        Slot::Color(color) => color_control(ui, color),
        Slot::Choice(choice) => {
            let (mut index, names) = (choice.index(), choice.names());
            egui::ComboBox::from_id_salt(name)
                .show_index(ui, &mut index, names.len(), |index| names[index]);
            choice.choose(index);
        }
        Slot::Table(_) | Slot::Layers(_) | Slot::Free(_) => {}
    }
}

fn show_layers(ui: &mut Ui, layers: &mut Vec<Layer>, saved: &[Layer]) {
    let mut removed = None;
    for (index, layer) in layers.iter_mut().enumerate() {
        let header = CollapsingHeader::new(format!("Layer {index}: {}", layer.kind.name()));
        header.id_salt(index).default_open(index == 0).show(ui, |ui| {
            let mut saved = saved.get(index).cloned().unwrap_or_default();
            show_keys(ui, layer.own_keys(), &mut saved, &[]);
            if ui.button("Remove this layer").clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        layers.remove(index);
    }
    if ui.add_enabled(layers.len() < MAX_LAYERS, egui::Button::new("Add a layer")).clicked() {
        layers.push(Layer { weight: 0.2, ..Layer::default() });
    }
}
