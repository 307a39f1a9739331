//! Dynamic resolution: lowers the render scale while frames come late, and raises it when they do not.
//!
//! A frame that waits for the display takes as long however cheap it was, so room to spare cannot be
//! measured. It is found by trying the next step up, less and less often while that fails.

use bevy::{
    prelude::*,
    window::{Monitor, OnMonitor},
};

use super::canvas::{Canvas, fit_scaled_scene};

const LOWEST_SCALE: f32 = 0.5;
/// The scale moves in steps, since each change makes new textures.
const STEP: f32 = 1.0 / 16.0;
/// The frame rate that is aimed for, unless the display is slower.
const FRAME_RATE: f32 = 60.0;
/// A frame is late if it takes this many times as long as it should.
const LATE: f32 = 1.15;
/// Frames are judged by their median, over at least this many seconds and this many frames.
const ROUND_SECONDS: f32 = 0.4;
const ROUND_FRAMES: usize = 5;
/// The fewest and the most rounds without lateness that come before a step up.
const PATIENCE: [u32; 2] = [2, 128];

pub fn plugin(app: &mut App) {
    let is_free = |canvas: Res<Canvas>, held: Res<RenderScaleHeld>| canvas.is_automatic && !held.0;
    app.init_resource::<RenderScaleHeld>();
    app.add_systems(PreUpdate, follow_frame_time.before(fit_scaled_scene).run_if(is_free));
}

/// Whether the scale must stay as it is, because frames are being compared.
#[derive(Resource, Default)]
pub struct RenderScaleHeld(pub bool);

/// Chooses the scale from the times of frames.
#[derive(Default)]
struct Governor {
    /// The times of this round's frames, in s.
    frames: Vec<f32>,
    /// The rounds since one was late, or since the last step up.
    calm_rounds: u32,
    /// Whether the last change was a step up.
    is_on_trial: bool,
    /// How many steps up have failed in a row.
    failures: u32,
}

impl Governor {
    /// The scale after a frame that took `seconds`, where `budget` was wanted.
    fn after_frame(&mut self, scale: f32, seconds: f32, budget: f32) -> f32 {
        self.frames.push(seconds);
        if self.frames.len() < ROUND_FRAMES || self.frames.iter().sum::<f32>() < ROUND_SECONDS {
            return scale;
        }
        self.frames.sort_by(f32::total_cmp);
        let median = self.frames[self.frames.len() / 2];
        self.frames.clear();
        if median > LATE * budget {
            self.calm_rounds = 0;
            if std::mem::take(&mut self.is_on_trial) {
                self.failures += 1;
                return scale - STEP;
            }
            // Time goes with the number of pixels. But a frame that has just missed the display's
            // refresh takes twice as long, so only what is beyond that counts.
            let suited = scale * (2.0 * budget / median).sqrt();
            return ((suited / STEP).floor() * STEP).min(scale - STEP).max(LOWEST_SCALE);
        }
        self.calm_rounds += 1;
        let [least, most] = PATIENCE;
        if self.is_on_trial && self.calm_rounds >= least {
            (self.is_on_trial, self.failures) = (false, 0);
        }
        if scale < 1.0 && self.calm_rounds >= (least << self.failures.min(8)).min(most) {
            (self.is_on_trial, self.calm_rounds) = (true, 0);
            return scale + STEP;
        }
        scale
    }
}

fn follow_frame_time(
    mut canvas: ResMut<Canvas>,
    mut governor: Local<Governor>,
    time: Res<Time<Real>>,
    window: Query<&OnMonitor>,
    monitors: Query<&Monitor>,
) {
    let monitor = window.single().ok().and_then(|on| monitors.get(on.0).ok());
    let millihertz = monitor.and_then(|it| it.refresh_rate_millihertz).filter(|&rate| rate > 0);
    let rate = millihertz.map_or(FRAME_RATE, |rate| FRAME_RATE.min(rate as f32 / 1000.0));
    canvas.scale = governor.after_frame(canvas.scale, time.delta_secs(), 1.0 / rate);
}

#[cfg(test)]
mod tests {
    use super::*;

    const REFRESH: f32 = 1.0 / 60.0;

    /// The scale on each frame of two minutes, on a display that frames wait for. `cost` gives a frame's
    /// work at full scale, in refreshes, from the time.
    fn scales(cost: impl Fn(f32) -> f32) -> Vec<f32> {
        let (mut governor, mut scales, mut now) = (Governor::default(), vec![1.0_f32], 0.0);
        while now < 120.0 {
            let scale = scales[scales.len() - 1];
            let seconds = (cost(now) * scale * scale).ceil() * REFRESH;
            scales.push(governor.after_frame(scale, seconds, REFRESH));
            now += seconds;
        }
        scales
    }

    #[test]
    fn a_fast_machine_stays_at_full_scale_through_a_hitch() {
        let scales = scales(|now| if (5.0..5.5).contains(&now) { 40.0 } else { 0.4 });
        assert!(scales.iter().all(|&scale| scale == 1.0));
    }

    #[test]
    fn a_slow_machine_goes_straight_to_a_half_and_no_lower() {
        assert!(scales(|_| 10.0)[ROUND_FRAMES..].iter().all(|&scale| scale == 0.5));
    }

    #[test]
    fn it_settles_on_the_highest_step_that_keeps_up_and_seldom_tries_the_next() {
        let scales = scales(|_| 1.7);
        let settled = &scales[scales.len() / 2..];
        assert!(settled.iter().all(|scale| [0.75, 0.75 + STEP].contains(scale)));
        assert!(settled.iter().filter(|&&scale| scale != 0.75).count() < settled.len() / 100);
    }

    #[test]
    fn it_returns_to_full_scale_once_the_load_is_gone() {
        let scales = scales(|now| if now < 110.0 { 10.0 } else { 0.5 });
        assert_eq!(scales.last(), Some(&1.0));
    }
}
