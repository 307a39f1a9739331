//! The controls that choose, fork and open the shaders that draw a planet's liquid, terrain and sky.

use bevy_egui::egui::{ComboBox, Ui};

use super::editor::ShaderFolder;
use crate::{
    Planet,
    formats::{WriteError, shader_draft},
    game::{
        view::{MaterialKind, ShaderRole, shader_files},
        workbench::widgets::labelled_row,
    },
    planet::LiquidKind,
};

fn usual_file(role: ShaderRole, planet: &Planet) -> &'static str {
    let kind = match role {
        ShaderRole::Liquid if planet.config.liquid.kind == LiquidKind::Lava => MaterialKind::Lava,
        ShaderRole::Liquid => MaterialKind::Water,
        ShaderRole::Terrain => MaterialKind::Terrain,
        ShaderRole::Sky => MaterialKind::Sky,
    };
    kind.file_name()
}

fn current_file(role: ShaderRole, planet: &Planet) -> String {
    role.named_in(&planet.config.look).map_or(usual_file(role, planet).into(), |own| own.file)
}

/// Gives `planet` a copy of the shader that it has in this role, and opens that in the editor.
pub fn fork(
    role: ShaderRole,
    planet: &mut Planet,
    folder: &mut ShaderFolder,
) -> Result<(), WriteError> {
    let text = folder.text_of(&current_file(role, planet));
    let file =
        shader_draft::fork(&folder.data.0, &format!("{}_{}", planet.name(), role.key()), &text)?;
    folder.validator.read_folder(&folder.data.0);
    folder.open(&file);
    *role.value_in(&mut planet.config.look.shaders) = file;
    Ok(())
}

pub fn show(ui: &mut Ui, planet: &mut Planet, folder: &mut ShaderFolder) -> Result<(), WriteError> {
    let mut result = Ok(());
    for role in ShaderRole::ALL {
        let (usual, current) = (usual_file(role, planet), current_file(role, planet));
        let help = format!("look.shaders.{}", role.key());
        labelled_row(ui, role.key(), &help, None, |ui| {
            let chosen = role.value_in(&mut planet.config.look.shaders);
            let list =
                ComboBox::from_id_salt(&help).selected_text(&current).width(180.0).truncate();
            list.show_ui(ui, |ui| {
                ui.selectable_value(chosen, String::new(), usual);
                for file in folder.names() {
                    let text = folder.text_of(&file);
                    let is_for_another = file.starts_with("example_")
                        && !text.contains(&format!("own {} shader", role.key()));
                    if shader_files::is_optional(&file, &text) && !is_for_another {
                        ui.selectable_value(chosen, file.clone(), file);
                    }
                }
            });
            if ui.button("Edit").clicked() {
                folder.open(&current);
            }
            if ui
                .button("Fork")
                .on_hover_text("Copy it for this planet alone, and edit the copy")
                .clicked()
            {
                result = fork(role, planet, folder);
            }
        });
    }
    result
}
