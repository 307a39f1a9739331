//! Shapes that the map and the markers share. Each has a dark edge, to read on any land.

use std::sync::Arc;

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, FontId, Galley, Painter, Pos2, Shape, Stroke, vec2};

use super::theme::{PANEL, SHADOW};
use crate::{SiteKind, jobs::Medal};

pub fn to_egui(vector: Vec2) -> egui::Vec2 {
    vec2(vector.x, vector.y)
}

/// A line through `corners`. It is closed, unless it is a single stroke.
pub fn outline(painter: &Painter, corners: Vec<Pos2>, color: Color32) {
    let shape = if corners.len() > 2 { Shape::closed_line } else { Shape::line };
    painter.add(shape(corners.clone(), Stroke::new(4.0, SHADOW)));
    painter.add(shape(corners, Stroke::new(1.8, color)));
}

/// A ring for a camp, a diamond for a temple and a square for a lair, as in `map.png`.
pub fn site_symbol(painter: &Painter, at: Pos2, kind: SiteKind, radius: f32, color: Color32) {
    let (sides, start, size) = match kind {
        SiteKind::Camp => (16_u8, 0.0, 1.0),
        SiteKind::Temple => (4, 0.0, 1.2),
        SiteKind::Lair => (4, 0.5, 1.2),
    };
    let angle = |corner: u8| (f32::from(corner) + start) * std::f32::consts::TAU / f32::from(sides);
    outline(
        painter,
        (0..sides).map(|corner| at + egui::Vec2::angled(angle(corner)) * radius * size).collect(),
        color,
    );
}

/// An arrowhead that points along `direction`, whose length scales it.
pub fn arrow(painter: &Painter, at: Pos2, direction: egui::Vec2, color: Color32) {
    let corners = vec![
        at + 9.0 * direction,
        at - 6.0 * direction - 5.5 * direction.rot90(),
        at - 6.0 * direction + 5.5 * direction.rot90(),
    ];
    painter.add(Shape::convex_polygon(corners, color, Stroke::new(1.5, SHADOW)));
}

/// The room round the text of a tag, in points.
pub const TAG_MARGIN: egui::Vec2 = vec2(4.0, 2.0);

/// A name beside a symbol, on whichever side has room.
pub fn tag(painter: &Painter, at: Pos2, text: String, color: Color32) {
    let text = tag_text(painter, text, color);
    let fits = at.x + 22.0 + text.size().x < painter.clip_rect().right();
    let (anchor, gap) =
        if fits { (Align2::LEFT_CENTER, 18.0) } else { (Align2::RIGHT_CENTER, -18.0) };
    tag_in(painter, anchor.anchor_size(at + vec2(gap, 0.0), text.size()).expand2(TAG_MARGIN), text);
}

pub fn tag_text(painter: &Painter, text: String, color: Color32) -> Arc<Galley> {
    painter.layout_no_wrap(text, FontId::monospace(11.5), color)
}

/// A tag that fills `place`, margin and all.
pub fn tag_in(painter: &Painter, place: egui::Rect, text: Arc<Galley>) {
    painter.rect_filled(place, 4, PANEL);
    painter.galley(place.min + TAG_MARGIN, text, Color32::PLACEHOLDER);
}

/// A tall diamond.
pub fn relic_symbol(painter: &Painter, at: Pos2, color: Color32) {
    let corners = [(0.0, -8.0), (4.5, 0.0), (0.0, 8.0), (-4.5, 0.0)].map(|(x, y)| at + vec2(x, y));
    painter.add(Shape::convex_polygon(corners.into(), color, Stroke::new(1.5, SHADOW)));
}

/// A cabin on splayed legs.
pub fn lander_symbol(painter: &Painter, at: Pos2, color: Color32) {
    let corners = [(-7.0, 7.0), (-3.5, -6.0), (3.5, -6.0), (7.0, 7.0), (0.0, 2.0)];
    outline(painter, corners.map(|(x, y)| at + vec2(x, y)).into(), color);
}

/// A head and shoulders.
pub fn person_symbol(painter: &Painter, at: Pos2, color: Color32) {
    let body = [(-5.0, 7.0), (-3.0, -0.5), (3.0, -0.5), (5.0, 7.0)].map(|(x, y)| at + vec2(x, y));
    painter.add(Shape::convex_polygon(body.into(), color, Stroke::new(1.5, SHADOW)));
    painter.circle(at - vec2(0.0, 4.5), 3.0, color, Stroke::new(1.5, SHADOW));
}

/// A dot, for a crate, a gate or a spot to land on.
pub fn goal_symbol(painter: &Painter, at: Pos2, color: Color32) {
    painter.circle(at, 3.5, color, Stroke::new(1.5, SHADOW));
}

/// A disc in the medal's colour, and its name.
pub fn medal(ui: &mut egui::Ui, medal: Medal) {
    let color = match medal {
        Medal::Gold => Color32::from_rgb(255, 208, 64),
        Medal::Silver => Color32::from_rgb(205, 214, 226),
        Medal::Bronze => Color32::from_rgb(205, 127, 70),
    };
    let (rect, _) = ui.allocate_exact_size(vec2(12.0, 14.0), egui::Sense::hover());
    ui.painter().circle(rect.center(), 5.5, color, Stroke::new(1.5, color.gamma_multiply(0.5)));
    ui.label(egui::RichText::new(format!("{medal:?}")).small().color(color));
}
