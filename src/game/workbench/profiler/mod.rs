//! F3: where the time goes, in generating a world and in drawing it.

mod flame_chart;
mod frame_stats;
pub mod frame_times;
mod generation_report;
mod reruns;
mod stages;
mod trace;
mod wait;

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use trace::TraceFile;

use self::{
    flame_chart::FlameChart, frame_stats::FrameStats, generation_report::GenerationReport,
    reruns::Reruns, wait::HiddenWait,
};
use super::panel::{Tool, ToolPanel, is_open};
use crate::{
    game::{
        sim::{Generation, Navigation},
        ui::Panels,
    },
    worldgen::Progress,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((frame_times::plugin, trace::plugin));
    app.init_resource::<Reruns>().init_resource::<HiddenWait>();
    app.add_systems(
        Update,
        (forget_previous_world, wait::measure_hidden_wait, reruns::advance_reruns).chain(),
    );
    app.add_systems(
        EguiPrimaryContextPass,
        show_profiler.in_set(Panels).run_if(is_open(Tool::Profiler)),
    );
}

fn forget_previous_world(
    generation: Res<Generation>,
    mut measured: Local<Weak<Progress>>,
    mut reruns: ResMut<Reruns>,
    mut hidden_wait: ResMut<HiddenWait>,
) {
    let latest = Arc::downgrade(&generation.progress);
    if !measured.ptr_eq(&latest) {
        *measured = latest;
        reruns.clear();
        *hidden_wait = default();
    }
}

fn show_profiler(
    mut panel: ToolPanel,
    mut report: GenerationReport,
    stats: FrameStats,
    navigation: Res<Navigation>,
    mut navmesh_chart: Local<FlameChart>,
) -> Result {
    panel.show(Tool::Profiler, |ui| {
        if let Some(timeline) = &navigation.timeline {
            navmesh_chart.show(ui, "LATEST NAVMESH", timeline);
        }
        report.show(ui);
        stats.show(ui);
    })
}
