//! The table of stages, and a preview of the output of the one that is clicked.

use std::sync::{Arc, Weak};

use bevy::math::{IVec2, Vec2};
use bevy_egui::egui::{self, Color32, ColorImage, Label, RichText, Sense, TextureHandle, Ui};
use clap::ValueEnum;

use crate::{
    formats::stage_table::StageTable,
    game::{ui::theme, workbench::panel::PANEL_WIDTH},
    worldgen::{Grid, Progress, Sketch, Stage},
};

/// The longer side of a preview, in points.
const PREVIEW_SIDE: f32 = 256.0;

/// The widget that lists the stages. It remembers which is selected.
#[derive(Default)]
pub struct StageList {
    selected: Option<Stage>,
    preview: Option<Preview>,
}

/// A picture of one stage's output in one generation.
struct Preview {
    stage: Stage,
    generation: Weak<Progress>,
    texture: TextureHandle,
}

impl StageList {
    /// `lines` are those of `table`, heading first.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        table: &StageTable,
        lines: &[String],
        progress: &Arc<Progress>,
    ) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.label(RichText::new(&lines[0]).monospace().color(theme::FAINT));
            for (row, line) in table.rows.iter().zip(&lines[1..]) {
                let is_selected = row.stage.is_some() && row.stage == self.selected;
                let share = if row.stage.is_some() { table.share(row) as f32 } else { 0.0 };
                let is_highlighted = is_selected || row.stage.is_none();
                if show_row(ui, line, share, is_highlighted).clicked() {
                    self.selected = row.stage.filter(|_| !is_selected);
                }
                if is_selected && let Some(texture) = self.preview_texture(ui.ctx(), progress) {
                    let size = texture.size_vec2() * PREVIEW_SIDE / texture.size_vec2().max_elem();
                    ui.vertical_centered(|ui| ui.image((texture.id(), size)));
                }
            }
        });
    }

    /// `None` until the selected stage has run.
    fn preview_texture(
        &mut self,
        context: &egui::Context,
        progress: &Arc<Progress>,
    ) -> Option<&TextureHandle> {
        let (stage, generation) = (self.selected?, Arc::downgrade(progress));
        let is_current = |old: &Preview| old.stage == stage && old.generation.ptr_eq(&generation);
        if !self.preview.as_ref().is_some_and(is_current) {
            let image = draw_preview(progress, stage)?;
            let texture = context.load_texture("stage", image, Default::default());
            self.preview = Some(Preview { stage, generation, texture });
        }
        self.preview.as_ref().map(|preview| &preview.texture)
    }
}

/// A line of the table, over a bar that shows its `share` of the total time.
fn show_row(ui: &mut Ui, line: &str, share: f32, is_highlighted: bool) -> egui::Response {
    let bar = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(PANEL_WIDTH * share, 13.0));
    ui.painter().rect_filled(bar, 2, theme::ACCENT.gamma_multiply(0.12));
    let color = if is_highlighted { theme::ACCENT } else { theme::TEXT };
    ui.add(Label::new(RichText::new(line).monospace().color(color)).sense(Sense::click()).extend())
}

/// The land as it was after `stage`, under whatever the stage marked on it.
fn draw_preview(progress: &Progress, stage: Stage) -> Option<ColorImage> {
    let mut newest_first = Stage::value_variants().iter().rev().filter(|&&other| other <= stage);
    let heights = newest_first.find_map(|&stage| match progress.sketch(stage)? {
        Sketch::Heights(heights) => Some(heights),
        Sketch::Marks(_) => None,
    })?;
    let (sketch, (low, high)) = (progress.sketch(stage)?, heights.range());
    let pixel = |at: IVec2| {
        let light = 0.55 + 0.4 * heights.gradient(at).dot(Vec2::ONE).tanh();
        let height = (heights[at] - low) / (high - low).max(1e-6);
        let land = Color32::from_rgb(70, 110, 160).lerp_to_gamma(Color32::WHITE, height);
        match sketch {
            Sketch::Heights(_) => Color32::BLACK.lerp_to_gamma(land, light),
            Sketch::Marks(marks) => Color32::BLACK
                .lerp_to_gamma(land, 0.5 * light)
                .lerp_to_gamma(theme::ACCENT, marks[at]),
        }
    };
    let pixels = Grid::from_fn(heights.size(), pixel).cells;
    Some(ColorImage::new([heights.width, heights.height], pixels))
}
