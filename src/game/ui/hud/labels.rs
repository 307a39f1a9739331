//! The words beside markers, in flight and on foot.

use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, Stroke};

use super::layout::Layout;
use crate::game::ui::widgets::{symbols, theme};

/// The names of the HUD's panels, which markers keep clear of.
const PANELS: [&str; 7] = ["minimap", "job", "motion", "engine", "suit", "prompt", "toasts"];

/// Words for a marker, which are placed once every marker is.
pub struct Label {
    pub at: Pos2,
    pub text: String,
    pub color: Color32,
}

/// A layout in which the panels are taken, and what the `craft` covers.
pub fn clear_of_panels(context: &egui::Context, craft: Option<Rect>) -> Layout {
    let panels = PANELS.iter().filter_map(|name| theme::panel_rect(context, name)).collect();
    Layout::new(context.viewport_rect(), panels, craft)
}

/// The first gets the best place.
pub fn draw_labels(painter: &Painter, layout: &mut Layout, labels: Vec<Label>) {
    for Label { at, text, color } in labels {
        let text = symbols::tag_text(painter, text, color);
        if let Some(place) = layout.place_label(at, text.size() + 2.0 * symbols::TAG_MARGIN) {
            painter
                .line_segment([at, place.clamp(at)], Stroke::new(1.0, color.gamma_multiply(0.6)));
            symbols::tag_in(painter, place, text);
        }
    }
}
