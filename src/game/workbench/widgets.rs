//! The small egui widgets that every tool is made of.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Slider, SliderClamping, TextEdit, TextStyle, Ui, emath::Numeric};

use crate::{game::ui::theme, planet::Rgb};

/// The width of the name in a [`labelled_row`], in points.
const LABEL_WIDTH: f32 = 104.0;

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(theme::caption(text).color(theme::ACCENT));
}

/// A control after its name. `reset_to` is the saved value, if that differs: the row is then
/// highlighted, and has a reset button. Returns whether that was clicked.
pub fn labelled_row(
    ui: &mut Ui,
    name: &str,
    help: &str,
    reset_to: Option<String>,
    control: impl FnOnce(&mut Ui),
) -> bool {
    let contents = |ui: &mut Ui| {
        let color = if reset_to.is_some() { theme::ACCENT } else { theme::TEXT };
        let label = ui.colored_label(color, name.replace('_', " ")).on_hover_text(help.trim());
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        control(ui);
        reset_to.is_some_and(|saved| {
            ui.small_button("⟲").on_hover_text(format!("Reset to {saved}")).clicked()
        })
    };
    ui.horizontal(contents).inner
}

/// A slider that is logarithmic if its range is wide. Returns whether the value changed.
pub fn slider<N: Numeric>(ui: &mut Ui, value: &mut N, range: RangeInclusive<N>) -> bool {
    let [low, high] = [range.start(), range.end()].map(|end| end.to_f64());
    let is_wide = (low > 0.0 && high / low >= 40.0) || (low == 0.0 && high >= 1000.0);
    // Typed numbers are held to the range, and a value that is only shown is never touched.
    let slider = Slider::new(value, range).clamping(SliderClamping::Edits).logarithmic(is_wide);
    ui.add(slider.smallest_positive(1.0).update_while_editing(false)).changed()
}

/// A swatch that opens a picker, and the colour in hex, which can be typed.
pub fn color_control(ui: &mut Ui, color: &mut Rgb) {
    let mut picked = color.0;
    if ui.color_edit_button_srgb(&mut picked).changed() {
        color.0 = picked;
    }
    *color = typed_value(ui, *color, 58.0, Rgb::parse);
}

/// A text field that shows `value`. Returns what was typed once the field is left, if `parse` takes
/// it, and `value` otherwise.
pub fn typed_value<T: ToString>(
    ui: &mut Ui,
    value: T,
    width: f32,
    parse: fn(&str) -> Option<T>,
) -> T {
    let id = ui.next_auto_id();
    let mut text = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| value.to_string());
    let color = if parse(&text).is_some() { theme::TEXT } else { theme::WARNING };
    let field = TextEdit::singleline(&mut text).font(TextStyle::Monospace).text_color(color);
    let response = ui.add(field.desired_width(width));
    let typed = parse(&text).filter(|_| response.lost_focus());
    if response.has_focus() {
        ui.data_mut(|data| _ = data.insert_temp(id, text));
    }
    typed.unwrap_or(value)
}
