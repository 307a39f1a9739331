//! A plot of height and speed on the way down.

use bevy_egui::egui::{self, Ui};
use egui_plot::{AxisHints, Corner, GridInput, GridMark, Legend, Line, LineStyle, Plot};

use crate::{flight::Motion, game::ui::widgets::theme};

/// Plots samples of the time and the motion then. Heights are measured from `pad_height`.
pub fn plot_descent(ui: &mut Ui, width: f32, descent: &[(f32, Motion)], pad_height: f32) {
    let line = |name: &str, value: &dyn Fn(&Motion) -> f32| {
        let points =
            descent.iter().map(|(seconds, motion)| [*seconds, value(motion)].map(f64::from));
        Line::new(name.to_owned(), points.collect::<Vec<_>>()).width(2.0_f32)
    };
    let plot = Plot::new("descent").height(135.0).width(width).include_y(0.0);
    let legend = Legend::default().position(Corner::RightTop).text_style(egui::TextStyle::Small);
    plot.sense(egui::Sense::hover())
        .allow_scroll(false)
        .allow_zoom(false)
        .allow_drag(false)
        .show_grid(false)
        .legend(legend)
        .x_grid_spacer(round_marks)
        .y_grid_spacer(round_marks)
        .custom_x_axes(vec![
            AxisHints::new_x()
                .label_spacing(1.0..=2.0)
                .formatter(|mark, _| format!("{} s", mark.value)),
        ])
        .custom_y_axes(vec![AxisHints::new_y().label_spacing(1.0..=2.0).min_thickness(28.0)])
        .show(ui, |plot| {
            plot.line(line("height, m", &|motion| motion.feet() - pad_height).color(theme::ACCENT));
            plot.line(
                line("speed, km/h", &|motion| 3.6 * motion.velocity.length())
                    .color(theme::TEXT)
                    .style(LineStyle::dashed_dense()),
            );
        });
}

/// Two to five marks on whole numbers. The default ones are too far apart for so small a plot.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = ((high - low) / 5.0).max(1.0);
    let decade = 10_f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|times| times * decade);
    let step_size = steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * decade);
    let first = (low / step_size).ceil() as i32;
    let marks =
        (first..first + 6).map(|count| GridMark { value: f64::from(count) * step_size, step_size });
    marks.filter(|mark| mark.value <= high).collect()
}
