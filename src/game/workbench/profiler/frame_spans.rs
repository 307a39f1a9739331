//! Times the parts of every frame, in the main world and the render world. The latest frames are kept
//! for the flame view, and those during a wait for terrain go on its timeline.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, PoisonError},
    time::Instant,
};

use bevy::{
    app::MainScheduleOrder,
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{Extract, ExtractSchedule, Render, RenderApp, RenderSystems},
};
use bevy_egui::EguiPrimaryContextPass;

use super::frame_times::FRAMES_KEPT;
use crate::{
    game::{sim::Generation, ui::Panels, view::PipelineHealth},
    worldgen::{
        profiling::Profile,
        timeline::{FrameSpan, Recording},
    },
};

pub fn plugin(app: &mut App) {
    let finished = Arc::new(Mutex::default());
    let stopwatch =
        |track| Stopwatch { track, frame: 0, open: Vec::new(), finished: finished.clone() };
    app.insert_resource(stopwatch("main")).init_resource::<RecentFrames>();
    let parts = [
        (Some(First.intern()), "First"),
        (Some(PreUpdate.intern()), "PreUpdate"),
        (Some(RunFixedMainLoop.intern()), "simulation"),
        (Some(Update.intern()), "Update"),
        (Some(PostUpdate.intern()), "PostUpdate"),
        (Some(Last.intern()), "Last"),
        (None, "extract, wait for the renderer"),
    ];
    for (schedule, label) in parts {
        let order = &mut app.world_mut().resource_mut::<MainScheduleOrder>().labels;
        let index = order.iter().position(|&other| Some(other) == schedule).unwrap_or(order.len());
        order.insert(index, Before(label).intern());
        app.add_systems(Before(label), begin(1, label).after(collect_spans));
    }
    app.add_systems(Before("First"), (begin(0, "frame"), collect_spans).chain());
    app.add_systems(FixedFirst, begin(2, "tick")).add_systems(FixedLast, end(2));
    app.add_systems(
        EguiPrimaryContextPass,
        (begin(2, "interface").before(Panels), end(2).after(Panels)),
    );

    use RenderSystems::{
        Cleanup, CreateViews, ExtractCommands, PhaseSort, Prepare, PrepareAssets, PrepareMeshes,
        PrepareViews, Queue, Specialize,
    };
    let parts = (
        begin(0, "render").before(ExtractCommands),
        begin(1, "upload").after(ExtractCommands).before(PrepareAssets),
        begin(1, "specialise").after(PrepareMeshes).before(CreateViews),
        begin(1, "wait for the screen").after(Specialize).before(PrepareViews),
        begin(1, "queue").after(PrepareViews).before(Queue),
        begin(1, "prepare").after(PhaseSort).before(Prepare),
        begin(1, "draw and present").after(Prepare).before(RenderSystems::Render),
        end(0).after(Cleanup),
    );
    let render = app.sub_app_mut(RenderApp).insert_resource(stopwatch("render"));
    render.add_systems(Render, parts).add_systems(ExtractSchedule, copy_frame_number);
}

/// A schedule that only begins the span of this label.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Before(&'static str);

/// Times the nested parts of one world's frame.
#[derive(Resource)]
struct Stopwatch {
    track: &'static str,
    frame: u64,
    /// The labels and starts of the spans under way, outermost first.
    open: Vec<(&'static str, Instant)>,
    /// Shared by both worlds.
    finished: Arc<Mutex<Vec<FrameSpan>>>,
}

impl Stopwatch {
    /// Ends the span at this depth, and those within it.
    fn end(&mut self, depth: usize, end: Instant) {
        let (track, frame) = (self.track, self.frame);
        let ended = self.open.drain(depth.min(self.open.len())..);
        let spans = ended.map(|(label, start)| FrameSpan { frame, track, label, start, end });
        self.finished.lock().unwrap_or_else(PoisonError::into_inner).extend(spans);
    }
}

/// A system that begins a span, in place of the last one at its depth.
fn begin(depth: usize, label: &'static str) -> impl Fn(ResMut<Stopwatch>) {
    move |mut stopwatch| {
        let now = Instant::now();
        stopwatch.end(depth, now);
        stopwatch.open.push((label, now));
    }
}

fn end(depth: usize) -> impl Fn(ResMut<Stopwatch>) {
    move |mut stopwatch| stopwatch.end(depth, Instant::now())
}

fn copy_frame_number(mut render: ResMut<Stopwatch>, main: Extract<Res<Stopwatch>>) {
    render.frame = main.frame;
}

/// The spans of the latest frames.
#[derive(Resource, Default)]
pub struct RecentFrames {
    spans: VecDeque<FrameSpan>,
    /// The number of the last frame that has ended.
    pub latest: u64,
}

impl RecentFrames {
    /// All that both worlds did while this frame lasted. The render world draws each frame during
    /// the next, so its track shows the drawing that this one waited for.
    pub fn profile_of(&self, frame: u64) -> Option<Profile> {
        let whole = self.spans.iter().find(|span| span.frame == frame && span.label == "frame")?;
        let mut recording = Recording { closed: Some(whole.end - whole.start), ..default() };
        self.spans.iter().for_each(|span| recording.add(span, whole.start));
        Some(Profile::of(&recording, whole.end - whole.start))
    }
}

fn collect_spans(
    mut stopwatch: ResMut<Stopwatch>,
    mut recent: ResMut<RecentFrames>,
    generation: Res<Generation>,
    health: Res<PipelineHealth>,
) {
    let mut finished =
        std::mem::take(&mut *stopwatch.finished.lock().unwrap_or_else(PoisonError::into_inner));
    // Bevy compiles on threads of its own, and tells only whether it is done.
    let frame = finished.iter().find(|span| span.label == "frame" && health.is_compiling).cloned();
    finished.extend(frame.map(|span| FrameSpan { track: "pipelines", label: "compile", ..span }));
    if generation.recipe.is_some() {
        finished.iter().for_each(|span| generation.progress.timeline.add(span));
    }
    recent.spans.extend(finished);
    recent.latest = stopwatch.frame;
    stopwatch.frame += 1;
    let outdated = recent
        .spans
        .iter()
        .take_while(|span| span.frame + (FRAMES_KEPT as u64) < recent.latest)
        .count();
    recent.spans.drain(..outdated);
}
