//! The dialog behind the menu's Open button. It is drawn by egui, so it works where dropping a file
//! does not, as on Wayland.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use super::opened_files::FileOpened;
use crate::{
    formats::heightmap,
    game::ui::{
        dialog_stack::{Dialog, Dialogs, showing},
        egui_setup::Panels,
    },
};

/// The files that are listed until the player asks for all.
const FILTER_NAME: &str = "Heightmaps and planets";

pub fn plugin(app: &mut App) {
    let is_open = showing(Some(Dialog::OpenFile));
    app.add_systems(EguiPrimaryContextPass, choose_file.in_set(Panels).run_if(is_open));
}

/// It is made at its first use, since it looks over the disks, and then remembers its folder.
fn choose_file(
    mut contexts: EguiContexts,
    mut chooser: Local<Option<FileDialog>>,
    mut dialogs: ResMut<Dialogs>,
    mut opened: MessageWriter<FileOpened>,
) -> Result {
    let chooser = chooser.get_or_insert_with(|| {
        FileDialog::new()
            .title("Open a heightmap or a planet file")
            .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO)
            .default_size([780.0, 400.0])
            .add_file_filter(FILTER_NAME, Filter::new(has_known_ending))
            .default_file_filter(FILTER_NAME)
            .as_modal(false)
            .show_new_folder_button(false)
    });
    if *chooser.state() != DialogState::Open {
        chooser.pick_file();
    }
    chooser.update(contexts.ctx_mut()?);
    opened.write_batch(chooser.take_picked().map(FileOpened));
    if *chooser.state() != DialogState::Open {
        dialogs.close();
    }
    Ok(())
}

fn has_known_ending(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    heightmap::ENDINGS.iter().chain(&["toml"]).any(|known| ending.eq_ignore_ascii_case(known))
}
