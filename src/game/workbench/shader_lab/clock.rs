//! The controls that slow, freeze, step and scrub the shader clock.

use bevy::prelude::*;
use bevy_egui::egui::{Slider, SliderClamping, Ui};
use bevy_hanabi::{EffectSimulation, EffectSimulationTime};

use crate::game::{
    ui::theme,
    view::ShaderClock,
    workbench::{
        panel::{Tool, Workbench},
        widgets::labelled_row,
    },
};

const SPEEDS: [(f32, &str); 4] = [(0.0, "Freeze"), (0.1, "× 0.1"), (0.3, "× 0.3"), (1.0, "Run")];
const STEP_SECONDS: f64 = 1.0 / 60.0;
/// The slider covers this long: several flow cycles, and short enough to scrub finely.
const SCRUB_SECONDS: f64 = 10.0;
/// The latest time that can be typed.
const MAX_SECONDS: f64 = 1e6;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (run_outside_lab, match_particle_speed).chain());
}

fn run_outside_lab(mut clock: ResMut<ShaderClock>, workbench: Res<Workbench>) {
    if workbench.open != Some(Tool::ShaderLab) {
        clock.speed = 1.0;
    }
}

/// Particles run on Hanabi's clock, and should slow down and freeze with the shaders.
fn match_particle_speed(mut time: ResMut<Time<EffectSimulation>>, clock: Res<ShaderClock>) {
    time.set_relative_speed(clock.speed);
}

pub fn show_controls(ui: &mut Ui, clock: &mut ShaderClock) {
    ui.horizontal(|ui| {
        theme::choices(ui, &mut clock.speed, SPEEDS);
        for (name, step) in [("‹ Step", -STEP_SECONDS), ("Step ›", STEP_SECONDS)] {
            if ui.button(name).clicked() {
                (clock.speed, clock.seconds) = (0.0, (clock.seconds + step).max(0.0));
            }
        }
    });
    labelled_row(ui, "seconds", "Drag to scrub, or type a time.", None, |ui| scrub(ui, clock));
}

fn scrub(ui: &mut Ui, clock: &mut ShaderClock) {
    let mut seconds = clock.seconds;
    let start = (seconds / SCRUB_SECONDS).floor() * SCRUB_SECONDS;
    // At the very end, the slider would move on to the next stretch under the pointer.
    let slider = Slider::new(&mut seconds, start..=start + (SCRUB_SECONDS - 0.001))
        .clamping(SliderClamping::Never)
        .custom_formatter(|seconds, _| format!("{seconds:.2}"))
        .update_while_editing(false);
    if ui.add(slider).changed() && seconds.is_finite() {
        (clock.speed, clock.seconds) = (0.0, seconds.clamp(0.0, MAX_SECONDS));
    }
}
