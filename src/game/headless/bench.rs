//! Flies one whole trip offscreen, in real time, and measures its frames.

use std::time::Instant;

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
use serde::Serialize;

use super::{
    HeadlessError, OffscreenGame, fight,
    trip::{check_failure, phase, planet_phase, player},
};
use crate::{
    game::{
        Settings,
        sim::{
            FlightPlan, GeneratedWorld, GroundRequest, Intent, LanderRequest, Phase, PlanetPhase,
            RaidRequest,
        },
        view::{CameraOverride, PipelineHealth, Quality, TerrainStatus},
        workbench::{
            frame_times::{FrameTimes, Percentiles, milliseconds_since},
            viewpoints::{self, Viewpoint},
        },
    },
    jobs::Job,
    worldgen::{columns::Tile, span},
};

/// The sand that slides, and the side of its block in m.
const BLOCK_GRAINS: i32 = 100_000;
const BLOCK_SIDE: i32 = 50;
/// How far above the slip face the lander is put, in m: just clear of the block.
const LANDER_HEIGHT: f32 = 11.0;
const SLIDE_SECONDS: f32 = 12.0;
/// A siege keeps this many drones hunting, with a few over for those that explode in a frame.
const SIEGE_DRONES: usize = 34;
const SIEGE_SECONDS: f32 = 20.0;

/// What `bench` prints.
#[derive(Serialize)]
pub struct BenchReport {
    pub adapter: String,
    pub quality: String,
    /// From the jump until the terrain is complete.
    pub ready_ms: f32,
    /// The tunnel and the entry.
    pub hyperspace: FrameStats,
    pub flight: FrameStats,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slide: Option<FrameStats>,
    #[serde(flatten)]
    pub raid: Option<RaidStats>,
    /// The pipelines that were first asked for with the land in view. Each may stall a frame.
    pub late_pipelines: Vec<String>,
}

/// What the job `relic` adds.
#[derive(Serialize)]
pub struct RaidStats {
    /// From climbing out to the end of the siege.
    pub on_foot: FrameStats,
    pub siege: SiegeStats,
}

/// The simulation's ticks, from the first sighting on, while reserves keep many drones hunting.
#[derive(Serialize)]
pub struct SiegeStats {
    /// The median over its frames.
    pub drones_awake: usize,
    pub ticks: usize,
    pub tick_ms: Percentiles,
}

/// A summary of the frames in one part of the trip.
#[derive(Serialize)]
pub struct FrameStats {
    pub frames: usize,
    pub frame_ms: Percentiles,
    pub main_ms: Percentiles,
    pub main_cpu_ms: Percentiles,
    /// The most in any frame.
    pub triangles: usize,
}

/// The measures of one frame.
struct Sample {
    frame_ms: f32,
    main_ms: f32,
    main_cpu_ms: f32,
    triangles: usize,
}

impl Sample {
    fn of_next_frame(game: &mut OffscreenGame) -> Result<Self, HeadlessError> {
        let start = Instant::now();
        game.step()?;
        check_failure(&game.app)?;
        Ok(Self {
            frame_ms: milliseconds_since(start),
            main_ms: game.get::<FrameTimes>().main,
            main_cpu_ms: game.get::<FrameTimes>().main_cpu,
            triangles: game.get::<TerrainStatus>().triangles,
        })
    }
}

impl FrameStats {
    fn of(samples: &[Sample]) -> Self {
        Self {
            frames: samples.len(),
            frame_ms: Percentiles::of(samples.iter().map(|sample| sample.frame_ms)),
            main_ms: Percentiles::of(samples.iter().map(|sample| sample.main_ms)),
            main_cpu_ms: Percentiles::of(samples.iter().map(|sample| sample.main_cpu_ms)),
            triangles: samples.iter().map(|sample| sample.triangles).max().unwrap_or(0),
        }
    }
}

pub fn run(
    settings: Settings,
    size: UVec2,
    job: Job,
    with_slide: bool,
) -> Result<BenchReport, HeadlessError> {
    let recipe = settings.recipe.clone();
    let mut game = OffscreenGame::new(settings, size)?;
    game.allow_warm_up();
    game.settle(false)?;
    game.send(Intent::Plan(FlightPlan::unattended(job)));
    game.send(Intent::Jump(recipe.into()));
    let (jumped, mut ready_ms) = (Instant::now(), None);
    let (mut hyperspace, mut flight) = (Vec::new(), Vec::new());
    let mut early_pipelines = 0;
    loop {
        let sample = Sample::of_next_frame(&mut game)?;
        if game.get::<TerrainStatus>().is_ready() && !game.get::<PipelineHealth>().is_compiling {
            ready_ms.get_or_insert_with(|| milliseconds_since(jumped));
        }
        match (phase(&game.app), planet_phase(&game.app)) {
            (Phase::Hyperspace | Phase::Entry, _) => {
                hyperspace.push(sample);
                early_pipelines = game.get::<PipelineHealth>().labels.len();
            }
            (_, Some(PlanetPhase::Flight)) => flight.push(sample),
            (_, Some(PlanetPhase::Debrief | PlanetPhase::OnFoot)) => break,
            (_, Some(PlanetPhase::Departure) | None) => {}
        }
    }
    Ok(BenchReport {
        adapter: game.get::<RenderAdapterInfo>().name.clone(),
        quality: format!("{:?}", game.get::<Quality>()).to_lowercase(),
        ready_ms: ready_ms.unwrap_or_default(),
        hyperspace: FrameStats::of(&hyperspace),
        flight: FrameStats::of(&flight),
        raid: (job == Job::Relic).then(|| watch_raid(&mut game)).transpose()?,
        slide: with_slide.then(|| watch_slide(&mut game)).transpose()?,
        late_pipelines: game.get::<PipelineHealth>().labels[early_pipelines..].to_vec(),
    })
}

/// The bot walks in until it is seen, and is then besieged. Its suit is mended on every frame.
fn watch_raid(game: &mut OffscreenGame) -> Result<RaidStats, HeadlessError> {
    let (mut samples, mut ticks, mut awake) = (Vec::new(), Vec::new(), Vec::new());
    let is_on_foot = |game: &OffscreenGame| planet_phase(&game.app) == Some(PlanetPhase::OnFoot);
    while is_on_foot(game) && !fight::has_begun(&game.app) {
        samples.push(Sample::of_next_frame(game)?);
    }
    let seen = Instant::now();
    while is_on_foot(game) && seen.elapsed().as_secs_f32() < SIEGE_SECONDS {
        game.send(RaidRequest::Besiege { drones: SIEGE_DRONES });
        game.send(RaidRequest::Mend);
        samples.push(Sample::of_next_frame(game)?);
        ticks.extend_from_slice(&game.get::<FrameTimes>().ticks);
        awake.push(fight::hunters(&game.app) as f32);
    }
    let drones_awake = Percentiles::of(awake).p50 as usize;
    let siege = SiegeStats { drones_awake, ticks: ticks.len(), tick_ms: Percentiles::of(ticks) };
    Ok(RaidStats { on_foot: FrameStats::of(&samples), siege })
}

/// Drops a block of sand on a slip face and the lander on the block, so that its collider must follow.
fn watch_slide(game: &mut OffscreenGame) -> Result<FrameStats, HeadlessError> {
    let world = game.get::<GeneratedWorld>().clone();
    let pose =
        Viewpoint::SlipFace.find(&world, &world.sites[0]).map_err(HeadlessError::NoSubject)?;
    let face = viewpoints::slip_face(&world).ok_or(HeadlessError::NoSubject("loose ground"))?;
    game.app.insert_resource(CameraOverride(pose));
    game.settle(true)?;
    game.send(GroundRequest::edit(move |sand| {
        for column in span(IVec2::ZERO, IVec2::splat(BLOCK_SIDE - 1)) {
            let aside = (column - BLOCK_SIDE / 2).as_vec2().extend(0.0).xzy();
            sand.pour(face + aside, BLOCK_GRAINS / BLOCK_SIDE.pow(2), Tile::Sand);
        }
    }));
    if let Some(lander) = player(&game.app).map(|player| player.id()) {
        let position = face + Vec3::Y * LANDER_HEIGHT;
        game.send(LanderRequest::Teleport { lander, position, velocity: Vec3::ZERO });
        game.send(LanderRequest::Drain { lander });
    }
    let (dropped, mut samples) = (Instant::now(), Vec::new());
    while dropped.elapsed().as_secs_f32() < SLIDE_SECONDS {
        samples.push(Sample::of_next_frame(game)?);
    }
    Ok(FrameStats::of(&samples))
}
