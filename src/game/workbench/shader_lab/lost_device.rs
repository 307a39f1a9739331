//! A shader that runs too long makes the driver take the graphics device away, and the game must end.
//! This says so, and starts the next run with the built-in shaders, until the player asks for theirs.

use std::{
    io::{self, Write},
    sync::{Arc, Mutex, OnceLock},
};

use bevy::{prelude::*, render::renderer::RenderDevice};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui::Align2};

use super::validator::ShaderValidator;
use crate::{
    formats::device_loss::DeviceLoss,
    game::{
        ui::{Panels, Toasts, UserFolders, theme},
        view::{LiveShaders, ShaderFiles, shader_files},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Watch>().add_systems(Startup, (recall_loss, watch_device));
    let note = note_edited_shaders.run_if(resource_changed::<LiveShaders>);
    app.add_systems(Last, (note, quit_if_lost));
    let show = show_notice.run_if(resource_exists::<LastLoss>);
    app.add_systems(EguiPrimaryContextPass, show.in_set(Panels));
}

/// What the game shares with wgpu's callback, which may run on any thread.
#[derive(Resource, Clone, Default)]
struct Watch {
    edited: Arc<Mutex<ShaderFiles>>,
    cause: Arc<OnceLock<String>>,
}

/// While this exists, the edited shaders are kept from the renderer.
#[derive(Resource)]
pub struct LastLoss(DeviceLoss);

/// This replaces Bevy's callback, whose handler runs a frame later. The renderer may panic before then.
fn watch_device(device: Res<RenderDevice>, watch: Res<Watch>, folders: Res<UserFolders>) {
    let (watch, saves) = (watch.clone(), folders.saves().map(ToOwned::to_owned));
    device.wgpu_device().set_device_lost_callback(move |reason, words| {
        let cause = watch.cause.get_or_init(|| format!("{reason:?}: {words}"));
        let edited = watch.edited.lock().map(|edited| edited.clone()).unwrap_or_default();
        let advice = match saves.as_ref().map(|saves| DeviceLoss::record(saves, cause, &edited)) {
            Some(Err(error)) => error.to_string(),
            _ if edited.is_empty() => "Try a lower `--quality`, or a newer driver.".into(),
            Some(Ok(())) => "The next start will use the built-in shaders.".into(),
            None => "An edited shader may have run too long.".into(),
        };
        _ = writeln!(io::stderr(), "error: the graphics device was lost ({cause}). {advice}");
    });
}

fn note_edited_shaders(live: Res<LiveShaders>, watch: Res<Watch>) {
    let (mut edited, built_in) = (live.files.clone(), shader_files::built_in());
    edited.retain(|name, text| built_in.get(name) != Some(text));
    if let Ok(mut shared) = watch.edited.lock() {
        *shared = edited;
    }
}

fn quit_if_lost(watch: Res<Watch>, mut exits: MessageWriter<AppExit>) {
    exits.write_batch(watch.cause.get().map(|_| AppExit::error()));
}

fn recall_loss(
    mut commands: Commands,
    folders: Res<UserFolders>,
    mut validator: ResMut<ShaderValidator>,
    mut toasts: ResMut<Toasts>,
) {
    let Some(loss) = folders.saves().and_then(DeviceLoss::read) else { return };
    if loss.shaders.is_empty() {
        toasts.warn(format!(
            "The game last ended because the graphics device was lost ({}). If it happens again, \
             try a lower quality in Settings, or a newer driver.",
            loss.cause
        ));
        loss.dismiss();
    } else {
        validator.hold_back_edits(true);
        commands.insert_resource(LastLoss(loss));
    }
}

fn show_notice(mut commands: Commands, mut contexts: EguiContexts, loss: Res<LastLoss>) -> Result {
    let DeviceLoss { cause, shaders, copies, .. } = &loss.0;
    theme::panel(contexts.ctx_mut()?, "lost device", Align2::CENTER_TOP, |ui| {
        ui.ctx().move_to_top(ui.layer_id());
        ui.set_width(320.0);
        ui.label(theme::caption("THE BUILT-IN SHADERS ARE DRAWING").color(theme::WARNING));
        ui.small(format!(
            "The game last ended because the graphics device was lost ({cause}). A loop that never \
             ends can do that. You had edited {}. Copies are in {}.",
            shaders.join(", "),
            copies.display()
        ));
        if ui.button("Use my shaders again").clicked() {
            commands.run_system_cached(use_edited_shaders);
        }
    });
    Ok(())
}

pub fn use_edited_shaders(
    mut commands: Commands,
    loss: Res<LastLoss>,
    mut validator: ResMut<ShaderValidator>,
) {
    loss.0.dismiss();
    validator.hold_back_edits(false);
    commands.remove_resource::<LastLoss>();
}
