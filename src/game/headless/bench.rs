//! Flies one whole trip offscreen, in real time, and measures its frames.

use std::{sync::mpsc, time::Instant};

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
            FlightPlan, GeneratedWorld, GroundRequest, Intent, LanderRequest, Phase, Pilot,
            PlanetPhase, RaidRequest, SandSimulation,
        },
        view::{CameraOverride, Canvas, PipelineHealth, Quality, TerrainStatus},
        workbench::{
            frame_times::{FrameTimes, Percentiles, milliseconds_since},
            viewpoints::{self, Viewpoint},
        },
    },
    jobs::Job,
    voxel::sand::Sand,
    worldgen::{columns::Tile, span},
};

/// The sand that slides, and how much of it is poured on each column.
const BLOCK_GRAINS: i32 = 100_000;
const COLUMN_GRAINS: i32 = 40;
/// A column may refuse its grains, so the block spreads as far as it must, up to this in m.
const BLOCK_REACH: i32 = 60;
/// How far above the slip face the lander hovers, in m: just clear of the block.
const LANDER_HEIGHT: f32 = 14.0;
const SLIDE_SECONDS: f32 = 12.0;
/// A siege keeps this many drones hunting, with a few over for those that explode in a frame.
const SIEGE_DRONES: usize = 34;
const SIEGE_SECONDS: f32 = 20.0;

/// What `bench` prints.
#[derive(Serialize)]
pub struct BenchReport {
    pub adapter: String,
    pub quality: String,
    pub resolution: [u32; 2],
    pub render_scale: f32,
    /// From the jump until the terrain is complete.
    pub ready_ms: f32,
    /// The tunnel and the entry.
    pub hyperspace: FrameStats,
    /// The fall through the clouds, when the land first shows.
    pub breakout: FrameStats,
    pub flight: FrameStats,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slide: Option<SlideStats>,
    #[serde(flatten)]
    pub raid: Option<RaidStats>,
    /// The pipelines that were first asked for with the land in view. Each may stall a frame.
    pub late_pipelines: Vec<String>,
}

/// What `--slide` adds.
#[derive(Serialize)]
pub struct SlideStats {
    #[serde(flatten)]
    pub frames: FrameStats,
    /// How many grains were poured, and the most that moved in one step.
    pub grains: i32,
    pub most_moving: u64,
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
    let (mut hyperspace, mut breakout, mut flight) = (Vec::new(), Vec::new(), Vec::new());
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
            (Phase::Breakout, _) => breakout.push(sample),
            (_, Some(PlanetPhase::Flight)) => flight.push(sample),
            (_, Some(PlanetPhase::Debrief | PlanetPhase::OnFoot)) => break,
            (_, Some(PlanetPhase::Departure) | None) => {}
        }
    }
    Ok(BenchReport {
        adapter: game.get::<RenderAdapterInfo>().name.clone(),
        quality: format!("{:?}", game.get::<Quality>()).to_lowercase(),
        resolution: size.into(),
        render_scale: game.get::<Canvas>().scale,
        ready_ms: ready_ms.unwrap_or_default(),
        hyperspace: FrameStats::of(&hyperspace),
        breakout: FrameStats::of(&breakout),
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

/// Starts a new flight, which hovers in Assisted just over a block of sand on a slip face. So the HUD,
/// the pilot and the lander's collider all follow the ground as it moves.
fn watch_slide(game: &mut OffscreenGame) -> Result<SlideStats, HeadlessError> {
    let world = game.get::<GeneratedWorld>().clone();
    let pose =
        Viewpoint::SlipFace.find(&world, &world.sites[0]).map_err(HeadlessError::NoSubject)?;
    let face = viewpoints::slip_face(&world).ok_or(HeadlessError::NoSubject("loose ground"))?;
    let is_flying = |game: &OffscreenGame| planet_phase(&game.app) == Some(PlanetPhase::Flight);
    game.app.insert_resource(CameraOverride(pose));
    game.settle(true)?;
    game.send(Intent::Plan(FlightPlan { pilot: Pilot::External, ..default() }));
    game.send(Intent::Retry);
    game.step_until(is_flying)?;
    if let Some(lander) = player(&game.app).map(|player| player.id()) {
        let position = face + Vec3::Y * LANDER_HEIGHT;
        game.send(LanderRequest::Teleport { lander, position, velocity: Vec3::ZERO });
    }
    game.settle(true)?;

    let (sender, poured) = mpsc::channel();
    game.send(GroundRequest::edit(move |sand| _ = sender.send(pour_block(sand, face))));
    let (dropped, mut samples, mut most_moving) = (Instant::now(), Vec::new(), 0);
    while dropped.elapsed().as_secs_f32() < SLIDE_SECONDS && is_flying(game) {
        samples.push(Sample::of_next_frame(game)?);
        most_moving = most_moving.max(game.get::<SandSimulation>().moving);
    }
    match poured.try_recv().unwrap_or_default() {
        _ if !is_flying(game) => Err(HeadlessError::Failed("the flight ended in the slide".into())),
        ..BLOCK_GRAINS => Err(HeadlessError::NoSubject("room for 100,000 grains")),
        grains => Ok(SlideStats { frames: FrameStats::of(&samples), grains, most_moving }),
    }
}

/// Pours from the middle outward, and returns how many grains the ground took.
fn pour_block(sand: &mut Sand, centre: Vec3) -> i32 {
    let mut columns: Vec<_> = span(IVec2::splat(-BLOCK_REACH), IVec2::splat(BLOCK_REACH)).collect();
    columns.sort_by_key(|column| column.abs().max_element());
    let places = columns.into_iter().map(|column| centre + column.as_vec2().extend(0.0).xzy());
    let taken = places.filter(|&place| sand.pour(place, COLUMN_GRAINS, Tile::Sand));
    taken.take((BLOCK_GRAINS / COLUMN_GRAINS) as usize).count() as i32 * COLUMN_GRAINS
}
