//! The text of a shader as a widget: highlighted and numbered, with its faults and matches marked.

use std::ops::Range;

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Id, Rect, ScrollArea, Stroke, TextBuffer, TextEdit, Ui,
    text::{CCursor, CCursorRange},
    text_edit::TextEditOutput,
};

use super::highlighting::{FONT_SIZE, highlight};
use crate::game::ui::theme;

/// The width that line numbers have, in points.
const GUTTER: f32 = 34.0;
/// Only so many matches are marked.
const MOST_MATCHES: usize = 500;

/// What to show over the text. Places count characters, as egui does.
pub struct Marks<'a> {
    /// Each fault's place and colour.
    pub faults: Vec<(usize, Color32)>,
    pub matches: &'a [Range<usize>],
    /// What to select, and to scroll to.
    pub reveal: Option<Range<usize>>,
}

/// The place of a line and a column, which count from 1.
pub fn place_of(text: &str, line: usize, column: usize) -> usize {
    let before = text.split_inclusive('\n').take(line - 1);
    before.map(|line| line.chars().count()).sum::<usize>() + column - 1
}

/// Where `sought` is in `text`, in any letter case.
pub fn find_all(text: &str, sought: &str) -> Vec<Range<usize>> {
    let (text, sought) = (text.to_ascii_lowercase(), sought.to_ascii_lowercase());
    let (mut byte, mut place) = (0, 0);
    let found = text.match_indices(&sought).take(if sought.is_empty() { 0 } else { MOST_MATCHES });
    let count = |(at, _): (usize, &str)| {
        (byte, place) = (at, place + text[byte..at].chars().count());
        place..place + sought.chars().count()
    };
    found.map(count).collect()
}

/// Fills the rest of `ui`.
pub fn show(ui: &mut Ui, id: Id, text: &mut String, marks: &Marks<'_>) -> egui::Response {
    let mut lay_out = |ui: &Ui, text: &dyn TextBuffer, _width: f32| {
        let mut job = highlight(ui.ctx(), text.as_str());
        job.wrap.max_width = f32::INFINITY;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    };
    let contents = |ui: &mut Ui| {
        ui.add_space(GUTTER);
        let field = TextEdit::multiline(text).id(id).code_editor().frame(egui::Frame::NONE);
        let output = field.desired_width(f32::INFINITY).layouter(&mut lay_out).show(ui);
        number_lines(ui, &output);
        paint_marks(ui, &output, marks);
        if let Some(range) = &marks.reveal {
            let (mut state, [start, end]) =
                (output.state.clone(), [range.start, range.end].map(CCursor::new));
            state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
            state.store(ui.ctx(), id);
            // With the lines round it, and as far to the left as it allows.
            let surroundings = egui::vec2(4.0 * GUTTER, 0.4 * ui.clip_rect().height());
            ui.scroll_to_rect(rect_at(&output, range.start).expand2(surroundings), None);
        }
        output.response.response
    };
    let scrolling = ScrollArea::both().id_salt(id).auto_shrink(false).animated(false);
    scrolling.show(ui, |ui| ui.horizontal_top(contents).inner).inner
}

fn rect_at(output: &TextEditOutput, place: usize) -> Rect {
    output.galley.pos_from_cursor(CCursor::new(place)).translate(output.galley_pos.to_vec2())
}

fn number_lines(ui: &Ui, output: &TextEditOutput) {
    for (number, row) in (1..).zip(&output.galley.rows) {
        let at = output.galley_pos + egui::vec2(-8.0, row.rect().top());
        if ui.clip_rect().expand(FONT_SIZE).contains(at) {
            let (font, color) = (FontId::monospace(FONT_SIZE), theme::FAINT.gamma_multiply(0.6));
            ui.painter().text(at, Align2::RIGHT_TOP, number, font, color);
        }
    }
}

fn paint_marks(ui: &Ui, output: &TextEditOutput, marks: &Marks<'_>) {
    for range in marks.matches {
        let rect = rect_at(output, range.start).union(rect_at(output, range.end));
        ui.painter().rect_filled(rect, 2, theme::GUIDE.gamma_multiply(0.2));
    }
    for &(place, color) in &marks.faults {
        let caret = rect_at(output, place);
        let line = Rect::from_x_y_ranges(ui.clip_rect().x_range(), caret.y_range());
        ui.painter().rect_filled(line, 0, color.gamma_multiply(0.14));
        let under = caret.left()..=caret.left() + 2.0 * FONT_SIZE;
        ui.painter().hline(under, caret.bottom(), Stroke::new(2.0, color));
    }
}

#[test]
fn places_count_characters_and_a_search_ignores_letter_case() {
    let text = "// é é\nlet Foam = foam;";
    assert_eq!(find_all(text, "FOAM"), [11..15, 18..22]);
    assert_eq!((place_of(text, 2, 5), find_all(text, "")), (11, vec![]));
}
