//! F3: where the time goes, from a jump to complete terrain and in each frame.

mod flame_chart;
mod frame_spans;
mod frame_stats;
pub mod frame_times;
mod generation_report;
mod reruns;
mod span_tree;
mod stages;
mod timeline_panel;
mod trace;
mod wait;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};

pub use frame_stats::gpu_passes;
pub use trace::TraceFile;

use self::{
    frame_spans::RecentFrames,
    frame_stats::FrameStats,
    generation_report::GenerationReport,
    span_tree::SpanTree,
    timeline_panel::{TimelinePanel, show_timeline},
    wait::Wait,
};
use super::{
    panel::{Tool, ToolPanel, is_open},
    widgets::heading,
};
use crate::game::ui::{Panels, theme};

pub fn plugin(app: &mut App) {
    app.add_plugins((frame_times::plugin, frame_spans::plugin, trace::plugin));
    app.add_plugins((wait::plugin, reruns::plugin)).init_resource::<TimelinePanel>();
    app.add_systems(
        EguiPrimaryContextPass,
        (show_profiler, show_timeline).chain().in_set(Panels).run_if(is_open(Tool::Profiler)),
    );
}

/// The pages of the profiler's panel.
#[derive(Default, PartialEq)]
enum Page {
    #[default]
    Wait,
    Stages,
    Frames,
}

/// The page on the wait.
#[derive(SystemParam)]
struct WaitReport<'w, 's> {
    wait: Res<'w, Wait>,
    tree: Local<'s, SpanTree>,
}

impl WaitReport<'_, '_> {
    fn show(&mut self, ui: &mut Ui) {
        self.wait.show(ui);
        heading(ui, "EVERY SPAN, ON ALL THREADS  ·  click a heading to sort");
        self.tree.show(ui, &self.wait.profile.tree);
    }
}

fn show_profiler(
    mut panel: ToolPanel,
    mut page: Local<Page>,
    mut wait: WaitReport,
    mut stages: GenerationReport,
    stats: FrameStats,
    frames: Res<RecentFrames>,
    mut timeline: ResMut<TimelinePanel>,
) -> Result {
    panel.show_above(Tool::Profiler, timeline.room(), |ui| {
        let pages = [(Page::Wait, "The wait"), (Page::Stages, "Stages"), (Page::Frames, "Frames")];
        ui.horizontal(|ui| theme::choices(ui, &mut *page, pages));
        match *page {
            Page::Wait => wait.show(ui),
            Page::Stages => stages.show(ui),
            Page::Frames => {
                let picked = stats.show(ui).and_then(|back| frames.latest.checked_sub(back as u64));
                if let Some((number, profile)) =
                    picked.and_then(|it| Some((it, frames.profile_of(it)?)))
                {
                    timeline.pick_frame(number, profile);
                }
            }
        }
    })
}
