//! One look for the whole interface: dark translucent panels, one accent, steady-width numbers.

use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, RichText, Stroke, TextStyle, Ui, vec2};

pub const ACCENT: Color32 = Color32::from_rgb(255, 190, 70);
/// Where the craft would stop.
pub const GUIDE: Color32 = Color32::from_rgb(120, 230, 255);
/// In flight, this is only for danger.
pub const WARNING: Color32 = Color32::from_rgb(255, 104, 88);
pub const TEXT: Color32 = Color32::from_rgb(232, 236, 242);
pub const FAINT: Color32 = Color32::from_rgb(158, 168, 184);
pub const PANEL: Color32 = Color32::from_rgba_premultiplied(7, 10, 17, 236);
/// The background of buttons, bars and dials.
pub const WELL: Color32 = Color32::from_rgb(36, 43, 58);
pub const SHADOW: Color32 = Color32::from_black_alpha(160);
/// The gap between a panel and the edge of the screen, in points.
pub const INSET: f32 = 14.0;
/// What a panel's margin and border add to the width and height of its contents, in points.
pub const PANEL_PADDING: f32 = 26.0;
/// The texture coordinates that cover an image.
pub const WHOLE_TEXTURE: egui::Rect = egui::Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));

/// Puts the theme into an egui style.
pub fn style(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Heading, FontId::proportional(26.0)),
        (TextStyle::Body, FontId::proportional(15.0)),
        (TextStyle::Button, FontId::proportional(16.0)),
        (TextStyle::Small, FontId::proportional(12.5)),
        (TextStyle::Monospace, FontId::monospace(14.0)),
    ]
    .into();
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(8.0, 5.0);
    style.spacing.button_padding = vec2(12.0, 5.0);
    let visuals = &mut style.visuals;
    visuals.selection.bg_fill = ACCENT.gamma_multiply(0.25);
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.slider_trailing_fill = true;
    visuals.extreme_bg_color = WELL;
    visuals.widgets.noninteractive.fg_stroke.color = TEXT;
    for (widget, edge) in [
        (&mut visuals.widgets.inactive, WELL),
        (&mut visuals.widgets.hovered, ACCENT),
        (&mut visuals.widgets.active, ACCENT),
    ] {
        widget.weak_bg_fill = WELL;
        widget.bg_fill = WELL;
        widget.bg_stroke = Stroke::new(1.0, edge);
        widget.fg_stroke.color = TEXT;
        widget.corner_radius = 5.into();
    }
}

/// The background and border of every panel.
pub fn panel_frame() -> egui::Frame {
    let border = Stroke::new(1.0, Color32::from_white_alpha(14));
    egui::Frame::new().fill(PANEL).corner_radius(8).inner_margin(12).stroke(border)
}

/// For small text and thin bars, which nothing may show through.
pub fn opaque_frame() -> egui::Frame {
    panel_frame().fill(PANEL.to_opaque())
}

/// A panel against a side or corner of the screen.
pub fn panel(context: &egui::Context, name: &str, anchor: Align2, contents: impl FnOnce(&mut Ui)) {
    egui::Area::new(egui::Id::new(name))
        .anchor(anchor, -anchor.to_sign() * INSET)
        .fade_in(false)
        .show(context, |ui| panel_frame().show(ui, contents));
}

/// Where the panel of this name is, if it is showing.
pub fn panel_rect(context: &egui::Context, name: &str) -> Option<egui::Rect> {
    let layer = egui::LayerId::new(egui::Order::Middle, egui::Id::new(name));
    context
        .memory(|memory| memory.area_rect(layer.id).filter(|_| memory.areas().is_visible(&layer)))
}

/// A panel in the middle, with a title. Returns whether its Done button was chosen.
pub fn dialog(context: &egui::Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let mut is_done = false;
    panel(context, title, Align2::CENTER_CENTER, |ui| {
        ui.horizontal(|ui| {
            is_done = main_button(ui, "Done");
            ui.add(egui::Label::new(RichText::new(title).heading()).extend());
        });
        scrolling(ui, 40.0, contents);
    });
    is_done
}

/// Scrolls, following the focus, if the screen is too low for `contents` and `others` points more.
pub fn scrolling(ui: &mut Ui, others: f32, contents: impl FnOnce(&mut Ui)) {
    let height =
        (ui.ctx().viewport_rect().height() - 2.0 * INSET - PANEL_PADDING - others).max(1.0);
    egui::ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .animated(false)
        .show(ui, |ui| {
            contents(ui);
            let (key, focused) = (ui.id().with("focus"), ui.memory(|memory| memory.focused()));
            let has_moved = ui
                .data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(key), focused))
                != focused;
            if let Some(widget) =
                focused.filter(|_| has_moved).and_then(|id| ui.ctx().read_response(id))
                && widget.layer_id == ui.layer_id()
            {
                ui.scroll_to_rect(widget.rect, None);
            }
        });
}

/// Buttons of which one is chosen.
pub fn choices<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    options: impl IntoIterator<Item = (T, impl Into<RichText>)>,
) {
    for (option, name) in options {
        if ui.add(egui::Button::new(name.into()).selected(option == *chosen)).clicked() {
            *chosen = option;
        }
    }
}

/// Small, faint text.
pub fn caption(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(FAINT)
}

/// The one button that a screen is for. It has the focus until something else takes it.
pub fn main_button(ui: &mut Ui, text: &str) -> bool {
    let button = ui.add(egui::Button::new(RichText::new(text).color(Color32::BLACK)).fill(ACCENT));
    focus_if_free(ui, &button);
    if button.has_focus() {
        ui.painter().rect_stroke(button.rect, 5, Stroke::new(1.5, TEXT), egui::StrokeKind::Outside);
    }
    button.clicked()
}

/// Gives a widget the focus if nothing has it, so that keys and gamepads have somewhere to start.
pub fn focus_if_free(ui: &Ui, widget: &egui::Response) {
    if widget.enabled() && ui.memory(|memory| memory.focused().is_none()) {
        widget.request_focus();
    }
}

/// A thin bar, `share` full.
pub fn bar(ui: &mut Ui, width: f32, share: f32, color: Color32) -> egui::Rect {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 7.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 2, WELL);
    ui.painter().rect_filled(
        rect.with_max_x(rect.left() + width * share.clamp(0.0, 1.0)),
        2,
        color,
    );
    rect
}

pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
