//! Puts the render world's uploads on the generation's timeline.

use bevy::{
    prelude::*,
    render::{Extract, ExtractSchedule, Render, RenderApp, RenderSystems},
};

use crate::{
    game::sim::GeneratedWorld,
    worldgen::{Timeline, timeline},
};

pub fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_resource::<UploadSpan>()
        .add_systems(ExtractSchedule, find_timeline)
        .add_systems(
            Render,
            (
                open_span
                    .after(RenderSystems::ExtractCommands)
                    .before(RenderSystems::PrepareAssets),
                close_span.after(RenderSystems::PrepareAssets).before(RenderSystems::PrepareMeshes),
            ),
        );
}

/// The current world's timeline, and the span that is open on it while assets upload.
#[derive(Resource, Default)]
struct UploadSpan {
    timeline: Option<Timeline>,
    span: Option<tracing::Span>,
}

fn find_timeline(mut upload: ResMut<UploadSpan>, world: Extract<Option<Res<GeneratedWorld>>>) {
    upload.timeline = world.as_ref().map(|world| world.timeline.clone());
}

fn open_span(mut upload: ResMut<UploadSpan>) {
    upload.span = upload.timeline.as_ref().map(|on| on.record(|| timeline::open("upload")));
}

fn close_span(mut upload: ResMut<UploadSpan>) {
    upload.span = None;
}
