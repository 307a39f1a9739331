//! Writes a generation's timeline as a Chrome trace, for `--trace` and for "Export trace".

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    formats::trace,
    game::{sim::Generation, ui::Toasts},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, write_trace_file.run_if(resource_exists::<TraceFile>));
}

/// The last frame's spans come in this many frames after the timeline's close.
const FRAMES_LATE: u32 = 3;

/// Where each world's timeline is written once its land is complete.
#[derive(Resource)]
pub struct TraceFile(pub PathBuf);

fn write_trace_file(
    file: Res<TraceFile>,
    generation: Res<Generation>,
    mut toasts: ResMut<Toasts>,
    mut frames_closed: Local<u32>,
) {
    let (timeline, Some(recipe)) = (&generation.progress.timeline, &generation.recipe) else {
        return;
    };
    let is_closed = timeline.read().closed.is_some();
    *frames_closed = if is_closed { frames_closed.saturating_add(1) } else { 0 };
    if *frames_closed == FRAMES_LATE
        && let Err(error) = trace::write(&file.0, timeline, recipe)
    {
        toasts.warn(error.to_string());
    }
}

/// Writes a file in `folder` that is named after the time, and says how that went.
pub fn export_trace(folder: &Path, generation: &Generation, toasts: &mut Toasts) {
    let Some(recipe) = &generation.recipe else { return };
    let name = jiff::ZonedDateTime::now().strftime("trace-%Y%m%d-%H%M%S-%3f.json");
    let path = folder.join(name.to_string());
    match trace::write(&path, &generation.progress.timeline, recipe) {
        Ok(()) => toasts.tell(format!("Saved {}", path.display())),
        Err(error) => toasts.warn(error.to_string()),
    }
}
