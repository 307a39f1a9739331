//! The profiler's page of frames: the latest frames' times, and what was in them.

use bevy::{diagnostic::DiagnosticsStore, ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Align2, FontId, Stroke, Ui};

use super::frame_times::{FRAMES_KEPT, FrameTimes, Percentiles};
use crate::game::{
    ui::theme,
    view::{Canvas, ParticleCount, Quality, TerrainStatus},
    workbench::{panel::PANEL_WIDTH, widgets::heading},
};

/// Everything that is measured or counted about the latest frames.
#[derive(SystemParam)]
pub struct FrameStats<'w> {
    times: Res<'w, FrameTimes>,
    terrain: Res<'w, TerrainStatus>,
    particles: Res<'w, ParticleCount>,
    quality: Res<'w, Quality>,
    canvas: Res<'w, Canvas>,
    diagnostics: Res<'w, DiagnosticsStore>,
}

impl FrameStats<'_> {
    /// Returns the frame that was clicked, counted back from the latest.
    pub fn show(&self, ui: &mut Ui) -> Option<usize> {
        let FrameTimes { frames, main, ticks, .. } = &*self.times;
        let simulation = ticks.iter().fold(0.0, |sum, tick| sum + tick);
        let TerrainStatus { built, queued, drawn, triangles, .. } = *self.terrain;
        let percentiles @ Percentiles { p50, p99, .. } = Percentiles::of(frames.iter().copied());
        let mut worst: Vec<_> = frames.iter().collect();
        worst.sort_by(|a, b| b.total_cmp(a));
        let worst: Vec<_> = worst.iter().take(3).map(|ms| format!("{ms:.0}")).collect();
        let (count, quality, scale) = (frames.len(), *self.quality, self.canvas.scale);
        heading(
            ui,
            &format!("THE LAST {count} FRAMES  ·  {quality:?} quality  ·  scale {scale:.2}"),
        );
        let clicked = self.plot_frames(ui, percentiles);
        let slowest = frames.iter().rev().position(|&ms| ms == percentiles.max);
        let wants_slowest = ui.horizontal(|ui| {
            ui.label(theme::caption("Click a frame to see its parts below, or"));
            ui.button("Show the slowest").clicked()
        });
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.monospace(format!("p50 {p50:>6.1}   p99 {p99:>6.1}   worst {} ms", worst.join(", ")));
        ui.monospace(format!("main world {main:>5.1} ms, of which simulation {simulation:>5.2}"));
        ui.monospace(format!("chunks {built:>4} built {queued:>4} queued {drawn:>4} meshes drawn"));
        ui.monospace(format!("{triangles:>7} triangles, about {:.0} particles", self.particles.0));
        self.list_gpu_passes(ui);
        clicked.or(slowest.filter(|_| wants_slowest.inner))
    }

    fn plot_frames(
        &self,
        ui: &mut Ui,
        Percentiles { p50, p99, max }: Percentiles,
    ) -> Option<usize> {
        let (rect, response) =
            ui.allocate_exact_size(egui::vec2(PANEL_WIDTH, 60.0), egui::Sense::CLICK);
        let (painter, tallest) = (ui.painter(), 1.15 * max.min(3.0 * p99).max(1.0));
        let y = |ms: f32| rect.bottom() - rect.height() * (ms / tallest).min(1.0);
        painter.rect_filled(rect, 3, theme::WELL);
        for (index, &ms) in self.times.frames.iter().enumerate() {
            let x = rect.left() + PANEL_WIDTH * (index as f32 + 0.5) / FRAMES_KEPT as f32;
            let color = if ms >= p99 { theme::WARNING } else { theme::ACCENT };
            painter.vline(x, y(ms)..=rect.bottom(), Stroke::new(1.2, color));
        }
        for (name, ms, x, anchor) in [
            ("p50", p50, rect.left(), Align2::LEFT_BOTTOM),
            ("p99", p99, rect.right(), Align2::RIGHT_TOP),
        ] {
            painter.hline(rect.x_range(), y(ms), Stroke::new(0.6, theme::TEXT));
            painter.text(egui::pos2(x, y(ms)), anchor, name, FontId::monospace(9.0), theme::TEXT);
        }
        let at = response.interact_pointer_pos().filter(|_| response.clicked())?;
        let index = ((at.x - rect.left()) / PANEL_WIDTH * FRAMES_KEPT as f32) as usize;
        self.times.frames.len().checked_sub(index + 1)
    }

    fn list_gpu_passes(&self, ui: &mut Ui) {
        let passes = gpu_passes(&self.diagnostics);
        if !passes.is_empty() {
            heading(ui, "GPU PASSES");
        }
        for GpuPass { name, mean_ms, .. } in passes {
            ui.monospace(format!("{name:<40}{mean_ms:>8.2} ms"));
        }
    }
}

/// How long one render pass takes on the GPU.
pub struct GpuPass<'a> {
    pub name: &'a str,
    pub latest_ms: f64,
    pub mean_ms: f64,
}

/// By name. There are none unless the adapter has timestamp queries.
pub fn gpu_passes(diagnostics: &DiagnosticsStore) -> Vec<GpuPass<'_>> {
    let passes = diagnostics.iter().filter_map(|diagnostic| {
        let name =
            diagnostic.path().as_str().strip_prefix("render/")?.strip_suffix("/elapsed_gpu")?;
        let latest =
            diagnostic.measurement().filter(|latest| latest.time.elapsed().as_secs() < 2)?;
        Some(GpuPass { name, latest_ms: latest.value, mean_ms: diagnostic.average()? })
    });
    let mut passes: Vec<_> = passes.collect();
    passes.sort_by_key(|pass| pass.name);
    passes
}
