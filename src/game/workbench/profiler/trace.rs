//! Writes a generation's timeline as a Chrome trace, for `--trace` and for "Export trace".

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    formats::trace,
    game::{sim::Generation, ui::Toasts},
    worldgen::Timeline,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, write_trace_file.run_if(resource_exists::<TraceFile>));
}

/// Where each world's timeline is written once its land is complete.
#[derive(Resource)]
pub struct TraceFile(pub PathBuf);

fn write_trace_file(
    file: Res<TraceFile>,
    generation: Res<Generation>,
    mut toasts: ResMut<Toasts>,
    mut was_closed: Local<bool>,
) {
    let timeline = &generation.progress.timeline;
    let is_closed = timeline.read().closed.is_some();
    let has_just_closed = is_closed && !*was_closed;
    *was_closed = is_closed;
    if has_just_closed && let Err(error) = trace::write(&file.0, timeline) {
        toasts.warn(error.to_string());
    }
}

/// Writes a file in `folder` that is named after the time, and says how that went.
pub fn export_trace(folder: &Path, timeline: &Timeline, toasts: &mut Toasts) {
    let name = jiff::ZonedDateTime::now().strftime("trace-%Y%m%d-%H%M%S-%3f.json");
    let path = folder.join(name.to_string());
    match trace::write(&path, timeline) {
        Ok(()) => toasts.tell(format!("Saved {}", path.display())),
        Err(error) => toasts.warn(error.to_string()),
    }
}
