//! The probe: what the shader under the cursor is working with, shown beside the cursor.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};

use crate::game::{
    ui::{Panels, theme},
    view::{Inspection, ProbeLabel, ProbeReadings},
    workbench::panel::{Tool, is_open},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_probe.in_set(Panels));
    let switch_off = |mut inspection: ResMut<Inspection>| inspection.probe = None;
    app.add_systems(Update, switch_off.run_if(not(is_open(Tool::ShaderLab))));
}

/// Over a panel the probe stays where it was, so that a value can be watched while a slider moves.
fn show_probe(
    mut contexts: EguiContexts,
    mut inspection: ResMut<Inspection>,
    readings: Res<ProbeReadings>,
) -> Result {
    let Some(place) = &mut inspection.probe else { return Ok(()) };
    let context = contexts.ctx_mut()?;
    let screen = context.viewport_rect().size();
    let is_free = !context.is_pointer_over_egui() && !context.egui_is_using_pointer();
    if let Some(at) = context.pointer_hover_pos().filter(|_| is_free) {
        *place = Vec2::new(at.x / screen.x, at.y / screen.y);
    }
    let at = egui::pos2(place.x * screen.x, place.y * screen.y);
    let lines: Vec<_> = readings.latest().into_iter().map(describe).collect();
    let text = if lines.is_empty() { "Nothing here reports.".into() } else { lines.join("\n") };

    let painter =
        context.layer_painter(egui::LayerId::new(egui::Order::Background, "probe".into()));
    let galley = painter.layout_no_wrap(text, egui::FontId::monospace(11.5), theme::TEXT);
    let corner = if place.x > 0.3 { egui::Align2::RIGHT_BOTTOM } else { egui::Align2::LEFT_BOTTOM };
    let rect = corner.anchor_size(at - 16.0 * corner.to_sign(), galley.size());
    let rect = rect.translate(egui::vec2(0.0, (8.0 - rect.top()).max(0.0)));
    painter.circle_stroke(at, 4.0, egui::Stroke::new(1.5, theme::ACCENT));
    painter.rect_filled(rect.expand(6.0), 5, theme::PANEL);
    painter.galley(rect.min, galley, theme::TEXT);
    Ok(())
}

fn describe((label, value): (ProbeLabel, Vec4)) -> String {
    let [x, y, z, w] = value.to_array();
    match label {
        ProbeLabel::Position => format!("position {x:.2}, {y:.2}, {z:.2} m"),
        ProbeLabel::Normal => format!("normal   {x:.2}, {y:.2}, {z:.2}"),
        ProbeLabel::Current => format!("current  {x:.2}, {y:.2}: {z:.2} m/s"),
        ProbeLabel::Depth => format!("depth    {x:.2} m, {y:.1} m from the shore"),
        ProbeLabel::Phase => format!("phase    a {x:.2}, b {y:.2}, in cycle {z:.2}"),
        ProbeLabel::Color => {
            let hex = Srgba::from(LinearRgba::rgb(x, y, z)).to_hex().to_lowercase();
            format!("colour   {x:.3}, {y:.3}, {z:.3}: {hex}")
        }
        ProbeLabel::Custom => format!("yours    {x:.4}, {y:.4}, {z:.4}, {w:.4}"),
    }
}
