//! The dialog behind the menu's Open button. It is drawn by egui, so it works where dropping a file
//! does not, as on Wayland.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use egui_file_dialog::{DialogState, FileDialog};

use super::opened_files::FileOpened;
use crate::game::ui::{
    dialog_stack::{Dialog, Dialogs, showing},
    egui_setup::Panels,
};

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
