//! A plot of height and speed on the way down.

use bevy_egui::egui::{self, Ui};
use egui_plot::{AxisHints, Corner, GridInput, GridMark, Legend, Line, Plot};

use crate::{
    flight::Motion,
    game::{sim::Sample, ui::widgets::theme},
};

/// Heights are measured from `pad_height`.
pub fn plot_descent(ui: &mut Ui, width: f32, descent: &[Sample], pad_height: f32) {
    let mut plot = |name: &str, color, shows_time: bool, value: &dyn Fn(&Motion) -> f32| {
        let point =
            |sample: &Sample| [sample.seconds, value(&sample.situation.motion)].map(f64::from);
        let line = Line::new(name.to_owned(), descent.iter().map(point).collect::<Vec<_>>());
        let legend =
            Legend::default().position(Corner::RightTop).text_style(egui::TextStyle::Small);
        let time = AxisHints::new_x()
            .label_spacing(1.0..=2.0)
            .formatter(|mark, _| format!("{} s", mark.value));
        Plot::new(name.to_owned())
            .height(if shows_time { 84.0 } else { 68.0 })
            .width(width)
            .include_y(0.0)
            .sense(egui::Sense::hover())
            .allow_scroll(false)
            .allow_zoom(false)
            .allow_drag(false)
            .show_grid(false)
            .show_axes([shows_time, true])
            .legend(legend)
            .x_grid_spacer(|input| round_marks(input, 5.0))
            .y_grid_spacer(|input| round_marks(input, 3.0))
            .custom_x_axes(vec![time])
            .custom_y_axes(vec![AxisHints::new_y().label_spacing(1.0..=2.0).min_thickness(32.0)])
            .show(ui, |plot| plot.line(line.width(2.0_f32).color(color)));
    };
    plot("height, m", theme::ACCENT, false, &|motion| motion.feet() - pad_height);
    plot("speed, m/s", theme::TEXT, true, &|motion| motion.velocity.length());
}

/// About `most` marks or fewer, on whole numbers. The default ones are too far apart for so small a plot.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput, most: f64) -> Vec<GridMark> {
    let least = ((high - low) / most).max(1.0);
    let decade = 10_f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|times| times * decade);
    let step_size = steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * decade);
    let first = (low / step_size).ceil() as i32;
    let marks =
        (first..first + 6).map(|count| GridMark { value: f64::from(count) * step_size, step_size });
    marks.filter(|mark| mark.value <= high).collect()
}
