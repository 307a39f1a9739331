//! Flies one whole trip offscreen, in real time, and measures its frames.

use std::time::Instant;

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
use serde::Serialize;

use super::{
    CaptureError, View,
    frame_times::{FrameTimes, Percentiles, milliseconds_since},
    stepper::Stepper,
    test_flight::phase,
    views::{SLIP_FACE, pose},
};
use crate::{
    game::{
        Settings,
        sim::{
            Autopilot, GeneratedWorld, Intent, Lander, LooseGround, Notice, SceneryPending, Voyage,
        },
        view::{FixedPose, Quality, TerrainStats},
    },
    worldgen::{columns::Tile, span},
};

/// The sand that slides, and the side of its block in m.
const BLOCK_GRAINS: i32 = 100_000;
const BLOCK_SIDE: i32 = 50;
/// Above the slip face, in m: just clear of the block.
const LANDER_HEIGHT: f32 = 11.0;
const SLIDE_SECONDS: f32 = 12.0;

#[derive(Serialize)]
pub struct Report {
    pub adapter: String,
    pub quality: String,
    /// From the jump until the terrain is complete.
    pub ready_ms: f32,
    /// The tunnel and the entry.
    pub hyperspace: Phase,
    pub flight: Phase,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slide: Option<Phase>,
}

#[derive(Serialize)]
pub struct Phase {
    pub frames: usize,
    pub frame_ms: Percentiles,
    pub main_ms: Percentiles,
    pub main_cpu_ms: Percentiles,
    pub triangles: usize,
}

struct Sample {
    phase: Voyage,
    frame_ms: f32,
    main_ms: f32,
    main_cpu_ms: f32,
    triangles: usize,
}

impl Sample {
    fn of_next_frame(game: &mut Stepper) -> Result<Self, CaptureError> {
        let start = Instant::now();
        game.step()?;
        if let Some(notice) = &game.get::<Notice>().0 {
            return Err(CaptureError::Failed(notice.clone()));
        }
        Ok(Self {
            phase: phase(&game.app),
            frame_ms: milliseconds_since(start),
            main_ms: game.get::<FrameTimes>().main,
            main_cpu_ms: game.get::<FrameTimes>().main_cpu,
            triangles: game.get::<TerrainStats>().triangles,
        })
    }
}

impl Phase {
    fn of<'a>(samples: impl Iterator<Item = &'a Sample> + Clone) -> Self {
        Self {
            frames: samples.clone().count(),
            frame_ms: Percentiles::of(samples.clone().map(|sample| sample.frame_ms)),
            main_ms: Percentiles::of(samples.clone().map(|sample| sample.main_ms)),
            main_cpu_ms: Percentiles::of(samples.clone().map(|sample| sample.main_cpu_ms)),
            triangles: samples.map(|sample| sample.triangles).max().unwrap_or(0),
        }
    }
}

pub fn run(settings: Settings, size: UVec2, with_slide: bool) -> Result<Report, CaptureError> {
    let recipe = settings.recipe.clone();
    let mut game = Stepper::new(settings, size)?;
    game.settle(false)?;
    game.app.insert_resource(Autopilot(true));
    game.app.world_mut().write_message(Intent::Jump(recipe.into()));
    let (jumped, mut ready_ms, mut samples) = (Instant::now(), None, Vec::new());
    while phase(&game.app) != Voyage::Debrief {
        samples.push(Sample::of_next_frame(&mut game)?);
        if !game.get::<SceneryPending>().0 {
            ready_ms.get_or_insert_with(|| milliseconds_since(jumped));
        }
    }
    let during = |phases: &[Voyage]| {
        Phase::of(samples.iter().filter(|sample| phases.contains(&sample.phase)))
    };
    Ok(Report {
        adapter: game.get::<RenderAdapterInfo>().name.clone(),
        quality: format!("{:?}", game.get::<Quality>()).to_lowercase(),
        ready_ms: ready_ms.unwrap_or_default(),
        hyperspace: during(&[Voyage::Hyperspace, Voyage::Entry]),
        flight: during(&[Voyage::Flight]),
        slide: with_slide.then(|| watch_slide(&mut game)).transpose()?,
    })
}

/// Drops a block of sand on a slip face and the lander on the block, so that its collider must follow.
fn watch_slide(game: &mut Stepper) -> Result<Phase, CaptureError> {
    let world = game.get::<GeneratedWorld>().clone();
    let face = world.loose_slope(SLIP_FACE).ok_or(CaptureError::NoSubject("loose ground"))?;
    let pose = pose(View::Sand, &world, &world.sites[0]).map_err(CaptureError::NoSubject)?;
    game.app.insert_resource(FixedPose(pose));
    game.settle(true)?;
    game.app.world_mut().resource_mut::<LooseGround>().runner.order(move |sand| {
        for column in span(IVec2::ZERO, IVec2::splat(BLOCK_SIDE - 1)) {
            let aside = (column - BLOCK_SIDE / 2).as_vec2().extend(0.0).xzy();
            sand.pour(face + aside, BLOCK_GRAINS / BLOCK_SIDE.pow(2), Tile::Sand);
        }
    });
    let mut landers = game.app.world_mut().query_filtered::<&mut Transform, With<Lander>>();
    for mut place in landers.iter_mut(game.app.world_mut()) {
        place.translation = face + Vec3::Y * LANDER_HEIGHT;
    }
    let (dropped, mut samples) = (Instant::now(), Vec::new());
    while dropped.elapsed().as_secs_f32() < SLIDE_SECONDS {
        samples.push(Sample::of_next_frame(game)?);
    }
    Ok(Phase::of(samples.iter()))
}
