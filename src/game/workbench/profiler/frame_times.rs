//! Times each frame, and the main world's share of it.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use bevy::{app::MainScheduleOrder, ecs::schedule::ScheduleLabel, prelude::*};
use cpu_time::ThreadTime;

pub const FRAMES_KEPT: usize = 240;

pub fn plugin(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_before(First, FrameStart);
    order.labels.push(FrameEnd.intern());
    app.init_resource::<FrameTimes>()
        .add_systems(FrameStart, start_frame)
        .add_systems(FrameEnd, end_frame)
        .add_systems(FixedFirst, start_tick)
        .add_systems(FixedLast, end_tick);
}

/// The schedule that runs before all others in a frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FrameStart;

/// The schedule that runs after all others in a frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FrameEnd;

/// How long the latest frames took, in milliseconds.
#[derive(Resource, Default)]
pub struct FrameTimes {
    /// From the start of each frame to that of the next, oldest first.
    pub frames: VecDeque<f32>,
    /// All of the main world's schedules, in the latest frame.
    pub main: f32,
    /// The same by the main thread's CPU clock, which stops while other threads have its core.
    /// Windows moves that clock on only every 16 ms, so there this is `main`.
    pub main_cpu: f32,
    /// Each of the simulation's ticks in that frame, which are a part of `main`.
    pub ticks: Vec<f32>,
    frame_started: Option<Instant>,
    cpu_started: Duration,
    tick_started: Option<Instant>,
    /// The ticks of the frame under way.
    ticks_so_far: Vec<f32>,
}

pub fn milliseconds_since(start: Instant) -> f32 {
    start.elapsed().as_secs_f32() * 1000.0
}

fn start_frame(mut times: ResMut<FrameTimes>) {
    times.cpu_started = ThreadTime::now().as_duration();
    if let Some(previous) = times.frame_started.replace(Instant::now()) {
        times.frames.push_back(milliseconds_since(previous));
    }
    if times.frames.len() > FRAMES_KEPT {
        times.frames.pop_front();
    }
}

fn start_tick(mut times: ResMut<FrameTimes>) {
    times.tick_started = Some(Instant::now());
}

fn end_tick(mut times: ResMut<FrameTimes>) {
    let tick = times.tick_started.map_or(0.0, milliseconds_since);
    times.ticks_so_far.push(tick);
}

fn end_frame(mut times: ResMut<FrameTimes>) {
    let cpu = ThreadTime::now().as_duration().saturating_sub(times.cpu_started);
    times.ticks = std::mem::take(&mut times.ticks_so_far);
    times.main = times.frame_started.map_or(0.0, milliseconds_since);
    times.main_cpu = if cfg!(windows) { times.main } else { cpu.as_secs_f32() * 1000.0 };
}

/// The median, the 99th percentile and the largest of some samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Percentiles {
    pub p50: f32,
    pub p99: f32,
    pub max: f32,
}

impl Percentiles {
    /// By nearest rank.
    pub fn of(samples: impl IntoIterator<Item = f32>) -> Self {
        let mut sorted: Vec<f32> = samples.into_iter().collect();
        sorted.sort_by(f32::total_cmp);
        let at = |percent: usize| {
            let rank = (sorted.len() * percent).div_ceil(100);
            sorted.get(rank.saturating_sub(1)).copied().unwrap_or(0.0)
        };
        Self { p50: at(50), p99: at(99), max: at(100) }
    }
}

#[test]
fn percentiles_go_by_nearest_rank() {
    let found = Percentiles::of((1..=200_u8).rev().map(f32::from));
    assert_eq!(found, Percentiles { p50: 100.0, p99: 198.0, max: 200.0 });
}
