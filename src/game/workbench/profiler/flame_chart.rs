//! A profile as a flame chart: a track for each thread, with nested spans stacked in it. The wheel
//! zooms, a drag pans, and a double click shows one span, or everything.

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Response, ScrollArea, Sense,
    Stroke, Ui, ecolor::Hsva, pos2, scroll_area::ScrollSource, vec2,
};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    game::ui::theme,
    worldgen::profiling::{Bar, PathStep, Profile},
};

/// The height of a bar, and the width of the tracks' names, in points.
const ROW_HEIGHT: f32 = 13.0;
const NAME_WIDTH: f32 = 84.0;
/// The wheel must turn this many points to zoom by a factor of e.
const ZOOM_POINTS: f64 = 160.0;
/// The least time that can fill the chart, in ms.
const SHORTEST_MS: f64 = 0.05;

/// The widget that draws a profile. It remembers what it is zoomed to.
#[derive(Default)]
pub struct FlameChart {
    /// From and to, in ms; `None` shows all of it.
    zoom: Option<[f64; 2]>,
}

/// Paints blocks of time across the chart, and notes the one under the pointer.
struct Brush {
    shown: [f64; 2],
    across: Rangef,
    pointer: Option<Pos2>,
    hovered: Option<Hovered>,
}

/// What is under the pointer.
struct Hovered {
    text: String,
    time: [f64; 2],
}

impl FlameChart {
    /// Fills the rest of `ui`. With an empty `path`, there is no row for the critical path.
    pub fn show(&mut self, ui: &mut Ui, profile: &Profile, path: &[PathStep]) {
        let whole = ui.available_rect_before_wrap();
        let across = Rangef::new(whole.left() + NAME_WIDTH, whole.right() - 12.0);
        let shown = self.zoom.unwrap_or([0.0, profile.length.max(SHORTEST_MS)]);
        let pointer = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(whole));
        let mut brush = Brush { shown, across, pointer, hovered: None };
        brush.paint_ruler(ui);
        if !path.is_empty() {
            brush.paint_path(ui, profile, path);
        }
        // Over the names, the wheel scrolls through the tracks.
        let is_on_names = pointer.is_some_and(|at| at.x < across.min);
        let source = if is_on_names { ScrollSource::ALL } else { ScrollSource::SCROLL_BAR };
        let mut tracks: Vec<_> =
            profile.bars.chunk_by(|a, b| a.span.thread == b.span.thread).collect();
        tracks.sort_by_key(|bars| {
            (bars[0].span.frame.is_none(), &profile.tracks[bars[0].span.thread])
        });
        ScrollArea::vertical().auto_shrink(false).scroll_source(source).show(ui, |ui| {
            tracks.into_iter().for_each(|bars| brush.paint_track(ui, profile, bars));
        });

        let chart = Rect::from_x_y_ranges(across, whole.y_range());
        let response = ui.interact(chart, ui.id().with("chart"), Sense::CLICK | Sense::DRAG);
        self.steer(ui, &response, &brush, profile.length);
        if let Some(Hovered { text, time: [start, end] }) = brush.hovered {
            response.on_hover_text_at_pointer(format!(
                "{text}\n{:.2} ms, from {start:.1}",
                end - start
            ));
        }
    }

    fn steer(&mut self, ui: &Ui, response: &Response, brush: &Brush, length: f64) {
        let ([from, to], across) = (brush.shown, brush.across);
        let wheel = if response.hovered() {
            ui.input(|input| input.smooth_scroll_delta)
        } else {
            egui::Vec2::ZERO
        };
        let pan = f64::from((response.drag_delta().x + wheel.x) / across.span()) * (to - from);
        if response.double_clicked() {
            self.zoom =
                brush.hovered.as_ref().map(|it| it.time).filter(|time| Some(*time) != self.zoom);
        } else if pan != 0.0 || wheel.y != 0.0 {
            let share =
                f64::from(brush.pointer.map_or(0.5, |at| (at.x - across.min) / across.span()));
            let width = ((to - from) * (-f64::from(wheel.y) / ZOOM_POINTS).exp()).max(SHORTEST_MS);
            let start = (from + share * (to - from - width) - pan).min(length - width).max(0.0);
            self.zoom = (width < length).then_some([start, start + width]);
        }
    }
}

impl Brush {
    fn x(&self, ms: f64) -> f32 {
        let share = (ms - self.shown[0]) / (self.shown[1] - self.shown[0]).max(1e-6);
        egui::lerp(self.across, share.clamp(0.0, 1.0) as f32)
    }

    /// Takes the room for a track, and paints its name. Returns a painter and the track's top.
    fn begin_track(&self, ui: &mut Ui, name: &str, rows: usize) -> (Painter, f32) {
        let (rect, _) = ui.allocate_exact_size(
            vec2(ui.available_width(), ROW_HEIGHT * rows as f32),
            Sense::hover(),
        );
        ui.painter().text(
            rect.left_top(),
            Align2::LEFT_TOP,
            name,
            FontId::monospace(10.0),
            theme::FAINT,
        );
        (ui.painter_at(Rect::from_x_y_ranges(self.across, rect.y_range())), rect.top())
    }

    fn paint_ruler(&self, ui: &mut Ui) {
        let ((painter, top), [from, to]) = (self.begin_track(ui, "ms", 1), self.shown);
        let roughly = (to - from).max(1e-3) * f64::from(70.0 / self.across.span().max(70.0));
        let decade = 10_f64.powf(roughly.log10().floor());
        let step = [1.0, 2.0, 5.0]
            .map(|it| it * decade)
            .into_iter()
            .find(|&it| it >= roughly)
            .unwrap_or(10.0 * decade);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        for ms in ((from / step).ceil() as u64..=(to / step) as u64).map(|tick| tick as f64 * step)
        {
            painter.vline(self.x(ms), top..=top + ROW_HEIGHT, Stroke::new(1.0, theme::FAINT));
            let (at, font) = (pos2(self.x(ms) + 3.0, top), FontId::monospace(10.0));
            painter.text(at, Align2::LEFT_TOP, format!("{ms:.decimals$}"), font, theme::FAINT);
        }
    }

    fn paint_path(&mut self, ui: &mut Ui, profile: &Profile, path: &[PathStep]) {
        let (painter, top) = self.begin_track(ui, "critical path", 1);
        for step in path {
            let (label, detail) =
                (profile.label_of(step), step.bar.map_or("", |bar| &profile.bars[bar].span.detail));
            let color = step.bar.map_or(theme::WARNING, |_| color_of(label, false));
            self.paint_block(&painter, top, [step.start, step.end], [label, detail], color);
        }
    }

    fn paint_track(&mut self, ui: &mut Ui, profile: &Profile, bars: &[Bar]) {
        let name = profile.tracks[bars[0].span.thread].replace("Async Compute Task Pool", "async");
        let rows = bars.iter().map(|bar| bar.depth + 1).max().unwrap_or(1);
        let (painter, top) =
            self.begin_track(ui, &name.replace("Compute Task Pool", "compute"), rows);
        painter.rect_filled(painter.clip_rect(), 2, theme::WELL.gamma_multiply(0.5));
        let mut painted_to = vec![0.0; rows];
        for bar in bars {
            // Thousands of spans can be narrower than a pixel.
            if self.x(bar.end) > painted_to[bar.depth] {
                let (span, top) = (&bar.span, top + ROW_HEIGHT * bar.depth as f32);
                let detail =
                    span.frame.map_or(span.detail.clone(), |frame| format!("frame {frame}"));
                let color = color_of(&span.label, span.frame.is_some());
                painted_to[bar.depth] = self.paint_block(
                    &painter,
                    top,
                    [bar.start, bar.end],
                    [&span.label, &detail],
                    color,
                );
            }
        }
    }

    /// Returns how far right it reaches.
    fn paint_block(
        &mut self,
        painter: &Painter,
        top: f32,
        time: [f64; 2],
        [label, detail]: [&str; 2],
        color: Color32,
    ) -> f32 {
        if time[1] <= self.shown[0] || time[0] >= self.shown[1] {
            return 0.0;
        }
        let [left, right] = time.map(|ms| self.x(ms));
        let rect = Rect::from_min_max(
            pos2(left, top),
            pos2((right - 0.5).max(left + 0.7), top + ROW_HEIGHT - 1.0),
        );
        painter.rect_filled(rect, 0, color);
        if rect.width() > 24.0 {
            let (at, font) = (rect.left_center() + vec2(2.0, 0.0), FontId::monospace(10.0));
            painter.with_clip_rect(rect).text(at, Align2::LEFT_CENTER, label, font, Color32::BLACK);
        }
        if self
            .pointer
            .is_some_and(|at| rect.expand(0.5).contains(at) && painter.clip_rect().contains(at))
        {
            let text = if detail.is_empty() { label.into() } else { format!("{label}: {detail}") };
            self.hovered = Some(Hovered { text, time });
        }
        rect.right()
    }
}

/// One colour for each label. Frames are paler than background work, and no hue is near waiting's red.
pub fn color_of(label: &str, is_in_frame: bool) -> Color32 {
    let hue = 0.08 + 0.72 * (xxh3_64(label.as_bytes()) % 64) as f32 / 64.0;
    let (saturation, value) = if is_in_frame { (0.35, 0.45) } else { (0.75, 0.8) };
    Hsva::new(hue, saturation, value, 1.0).into()
}
