//! The timeline as a flame chart: a track for each thread, with nested spans stacked in it.

use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Rect, Sense, Ui, pos2, vec2};

use crate::{
    game::{
        ui::theme,
        workbench::{panel::PANEL_WIDTH, widgets::heading},
    },
    worldgen::{Timeline, timeline::Span},
};

/// The height of a bar, and the width of the threads' names, in points.
const ROW_HEIGHT: f32 = 11.0;
const NAME_WIDTH: f32 = 78.0;
/// A track has at most this many rows. Spans that are nested deeper are left out.
const MAX_ROWS: usize = 4;

/// The widget that draws a timeline. It remembers what it is zoomed to.
#[derive(Default)]
pub struct FlameChart {
    /// `None` shows all of it.
    zoom: Option<Interval>,
}

/// A stretch of a timeline, in seconds from its start.
#[derive(Clone, Copy)]
struct Interval {
    start: f32,
    end: f32,
}

/// A span, and its place in a track.
struct Bar<'a> {
    span: &'a Span,
    row: usize,
    interval: Interval,
}

impl FlameChart {
    pub fn show(&mut self, ui: &mut Ui, title: &str, timeline: &Timeline) {
        let now = timeline.length().as_secs_f32();
        let whole = Interval { start: 0.0, end: now };
        let shown = self.zoom.filter(|zoom| zoom.start < now).unwrap_or(whole);
        let (from, to) = (1000.0 * shown.start, 1000.0 * shown.end);
        let hint =
            if self.zoom.is_some() { "click a gap to zoom out" } else { "click a span to zoom" };
        heading(ui, &format!("{title}  ·  {from:.0} to {to:.0} ms  ·  {hint}"));
        let recording = timeline.read();
        for (thread, (_, name)) in recording.threads.iter().enumerate() {
            let bars = stack(recording.spans.iter().filter(|span| span.thread == thread), now);
            self.show_track(ui, name, &bars, shown);
        }
    }

    fn show_track(&mut self, ui: &mut Ui, thread_name: &str, bars: &[Bar<'_>], shown: Interval) {
        let rows = bars.iter().map(|bar| bar.row + 1).max().unwrap_or(1);
        let size = vec2(PANEL_WIDTH, ROW_HEIGHT * rows as f32);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let name = thread_name
            .replace("Async Compute Task Pool", "async")
            .replace("Compute Task Pool", "compute");
        let font = FontId::monospace(9.5);
        ui.painter().text(rect.left_top(), Align2::LEFT_TOP, name, font, theme::FAINT);
        let track = rect.with_min_x(rect.left() + NAME_WIDTH);
        ui.painter().rect_filled(track, 2, theme::WELL);
        let hovered = paint_bars(ui, track, bars, shown, response.hover_pos());
        if response.clicked() {
            self.zoom = hovered.map(|bar| bar.interval);
        }
        if let Some(Bar { span, interval, .. }) = hovered {
            let milliseconds = 1000.0 * (interval.end - interval.start);
            response.on_hover_text_at_pointer(format!("{}: {milliseconds:.2} ms", span.label));
        }
    }
}

/// Spans are recorded in the order that they start, so a stack gives each one's row.
fn stack<'a>(spans: impl Iterator<Item = &'a Span>, now: f32) -> Vec<Bar<'a>> {
    let mut open_ends: Vec<f32> = Vec::new();
    let place = |span: &'a Span| {
        let start = span.start.as_secs_f32();
        let end = span.end.map_or(now, |end| end.as_secs_f32());
        open_ends.retain(|&outer| outer > start);
        open_ends.push(end);
        Bar { span, row: open_ends.len() - 1, interval: Interval { start, end } }
    };
    spans.map(place).filter(|bar| bar.row < MAX_ROWS).collect()
}

/// Returns the bar under `pointer`.
fn paint_bars<'a>(
    ui: &Ui,
    track: Rect,
    bars: &'a [Bar<'a>],
    shown: Interval,
    pointer: Option<Pos2>,
) -> Option<&'a Bar<'a>> {
    let seconds = shown.start..=shown.end.max(shown.start + 1e-6);
    let x = |time: f32| egui::remap_clamp(time, seconds.clone(), track.x_range());
    let is_shown = |bar: &&Bar| bar.interval.end > shown.start && bar.interval.start < shown.end;
    let (mut hovered, mut painted_to) = (None, [0.0; MAX_ROWS]);
    for bar in bars.iter().filter(is_shown) {
        let (left, right) = (x(bar.interval.start), x(bar.interval.end));
        // Thousands of spans can be narrower than a pixel.
        if right <= painted_to[bar.row] {
            continue;
        }
        let top = track.top() + ROW_HEIGHT * bar.row as f32;
        let far_corner = pos2((right - 0.7).max(left + 0.7), top + ROW_HEIGHT - 1.0);
        let rect = Rect::from_min_max(pos2(left, top), far_corner);
        painted_to[bar.row] = rect.right();
        paint_bar(ui, rect, bar);
        if pointer.is_some_and(|at| rect.expand(0.5).contains(at)) {
            hovered = Some(bar);
        }
    }
    hovered
}

fn paint_bar(ui: &Ui, rect: Rect, bar: &Bar<'_>) {
    let grey = theme::FAINT.lerp_to_gamma(theme::TEXT, 0.25 * bar.row as f32);
    ui.painter().rect_filled(rect, 0, if bar.span.stage.is_some() { theme::ACCENT } else { grey });
    if rect.width() > 20.0 {
        let (at, font) = (rect.left_center() + vec2(2.0, 0.0), FontId::monospace(9.0));
        ui.painter_at(rect).text(at, Align2::LEFT_CENTER, &bar.span.label, font, Color32::BLACK);
    }
}
