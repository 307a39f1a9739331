//! `planetfall generate`

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use clap::ValueEnum;
use glam::UVec2;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Failure, world_args::WorldArgs};
use crate::{
    GenerateError, Recipe, Site, World,
    formats::{
        Rect, check_writable,
        layers::{self, MAX_GLB_SIDE, OutputLayer},
        stage_table::{Baseline, StageTable, TOTAL},
        trace,
    },
    planet::read_text,
    worldgen::{
        Land, Progress, Stage,
        pipeline::{self, IntermediateGrids},
        profiling::{Change, Samples},
    },
};

/// The arguments of `generate`.
#[derive(clap::Args)]
pub struct Args {
    /// Stop after this stage
    #[arg(long, value_name = "STAGE", ignore_case = true)]
    until: Option<Stage>,
    /// Worker threads; the world is the same for any number
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    threads: Option<u8>,
    /// The folder to write layers to
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The layers to write
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        default_value = "map",
        ignore_case = true,
        requires = "out"
    )]
    layers: Vec<OutputLayer>,
    /// Limit the layers that have a sample for each column, in m from the north-west corner
    #[arg(long, value_name = "X,Y,W,H", requires = "out")]
    region: Option<Rect>,
    /// Write the timeline as Chrome trace JSON, which Perfetto opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Generate it this many times, and give each stage's median and spread
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1000))]
    repeat: u16,
    /// Compare the times with those in this file, which an earlier `generate --json` printed
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Report<'a> {
    planet: &'a str,
    seed: u64,
    size: [u32; 2],
    grid: [u32; 2],
    hash: String,
    total_ms: f64,
    total_spread_ms: f64,
    total_runs_ms: &'a [f64],
    #[serde(skip_serializing_if = "Option::is_none")]
    total_change: Option<Change>,
    stages: Vec<StageReport<'a>>,
    rivers: usize,
    lakes: usize,
    waterfalls: usize,
    sites: &'a [Site],
    #[serde(skip_serializing_if = "Option::is_none")]
    heightmap: Option<HeightmapReport>,
}

/// Imported land as the world has it, after any shrinking.
#[derive(Serialize)]
struct HeightmapReport {
    cell_m: f32,
    min_m: f32,
    max_m: f32,
}

impl HeightmapReport {
    fn of(recipe: &Recipe) -> Option<Self> {
        let Land::Imported(land) = &recipe.land else { return None };
        let ((low, high), scale) = (land.heights.range(), land.scale(&recipe.planet.config));
        Some(Self { cell_m: land.cell, min_m: low * scale, max_m: high * scale })
    }
}

/// One stage in the report.
#[derive(Serialize)]
struct StageReport<'a> {
    name: String,
    /// The median of `runs_ms`.
    ms: f64,
    spread_ms: f64,
    runs_ms: &'a [f64],
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<Change>,
    bytes: u64,
}

/// What `--baseline` reads of an earlier report. One from before `--repeat` has no runs.
#[derive(Deserialize)]
struct EarlierReport {
    total_ms: f64,
    total_runs_ms: Option<Vec<f64>>,
    stages: Vec<EarlierStage>,
}

/// One stage in an earlier report.
#[derive(Deserialize)]
struct EarlierStage {
    name: String,
    ms: f64,
    runs_ms: Option<Vec<f64>>,
}

/// One generation, finished.
struct Run {
    progress: Progress,
    pool: rayon::ThreadPool,
    grids: IntermediateGrids,
    /// `None` if it stopped early.
    world: Option<World>,
}

fn generate(args: &Args, recipe: &Recipe) -> Result<Run, Failure> {
    let (progress, mut grids) = (Progress::until(args.until), IntermediateGrids::default());
    let pool = pipeline::thread_pool(args.threads.map(usize::from), &progress.timeline)?;
    let world = match pool.install(|| pipeline::run(recipe, &progress, &mut grids)) {
        Err(GenerateError::Cancelled) => None,
        world => Some(world?),
    };
    progress.timeline.close();
    Ok(Run { progress, pool, grids, world })
}

fn read_baseline(path: &Path) -> Result<Baseline, Failure> {
    let refuse = |cause: String| Failure::Input(format!("--baseline {}: {cause}", path.display()));
    let text = read_text(path).map_err(|error| refuse(error.to_string()))?;
    let report: EarlierReport = serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| refuse(format!("it is not what `generate --json` prints: {error}")))?;
    let total =
        EarlierStage { name: TOTAL.into(), ms: report.total_ms, runs_ms: report.total_runs_ms };
    let row = |EarlierStage { name, ms, runs_ms }| {
        Some((name, Samples::new(runs_ms.unwrap_or(vec![ms]))?))
    };
    Ok(report.stages.into_iter().chain([total]).filter_map(row).collect())
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let recipe = args.world.recipe()?;
    let layout = recipe.layout()?;
    let region = Rect::within(args.region, layout.size)
        .map_err(|problem| Failure::Input(format!("--region {problem}")))?;
    check_layers(args, region)?;
    let layer_files = args.out.iter().flat_map(|folder| {
        args.layers.iter().flat_map(|layer| layer.files()).map(|name| folder.join(name))
    });
    layer_files.chain(args.trace.clone()).try_for_each(|path| check_writable(&path))?;
    let baseline = args.baseline.as_deref().map(read_baseline).transpose()?;

    let earlier = (1..args.repeat).map(|_| generate(args, &recipe).map(|run| run.progress.log()));
    let mut logs = earlier.collect::<Result<Vec<_>, _>>()?;
    let Run { progress, pool, grids, world } = generate(args, &recipe)?;
    logs.push(progress.log());
    if let Some(path) = &args.trace {
        trace::write(path, &progress.timeline, &recipe)?;
    }

    if let Some(folder) = &args.out {
        if let Some(world) = &world {
            pool.install(|| layers::write_world_layers(&args.layers, world, region, folder))?;
        }
        args.layers
            .iter()
            .try_for_each(|&layer| layers::write_grid_layer(layer, &grids, folder))?;
    }

    let (world, table) = (world.as_ref(), StageTable::new(&logs));
    let (total, stages) = table.rows.split_last().expect("there was a run");
    let no_baseline = Baseline::new();
    let compared = baseline.as_ref().unwrap_or(&no_baseline);
    let rivers = world.map_or(&[][..], |world| &world.rivers);
    let hash =
        world.map_or_else(|| xxh3_64(bytemuck::cast_slice(&grids.height.cells)), World::hash);
    let report = Report {
        planet: recipe.planet.name(),
        seed: recipe.seed,
        size: layout.size.into(),
        grid: layout.grid.into(),
        hash: format!("{hash:016x}"),
        total_ms: total.times.median(),
        total_spread_ms: total.times.spread(),
        total_runs_ms: total.times.times(),
        total_change: total.change_from(compared),
        stages: (stages.iter())
            .map(|row| StageReport {
                name: row.name(),
                ms: row.times.median(),
                spread_ms: row.times.spread(),
                runs_ms: row.times.times(),
                change: row.change_from(compared),
                bytes: row.bytes,
            })
            .collect(),
        rivers: rivers.len(),
        lakes: world.map_or(0, |world| world.standing.lakes.len()),
        waterfalls: rivers.iter().map(|river| river.waterfalls().count()).sum(),
        sites: world.map_or(&[], World::sites),
        heightmap: HeightmapReport::of(&recipe),
    };
    Ok(if args.json {
        super::print_json(&report)
    } else {
        print_table(&report, &table, baseline.as_ref())
    }?)
}

fn check_layers(args: &Args, region: Rect) -> Result<(), Failure> {
    if args.layers.contains(&OutputLayer::Glb) && region.size.max_element() > MAX_GLB_SIDE {
        let UVec2 { x, y } = region.size;
        return Err(Failure::Input(format!(
            "the layer `glb` holds at most {MAX_GLB_SIDE} m a side, not {x} × {y}; give --region"
        )));
    }
    let (Some(until), Some(_)) = (args.until, &args.out) else { return Ok(()) };
    match args.layers.iter().find(|layer| layer.needs() > until) {
        None => Ok(()),
        Some(layer) => Err(Failure::Input(format!(
            "the layer `{}` needs the stage `{}`, but --until stops at `{}`",
            layer.to_possible_value().unwrap_or_default().get_name(),
            layer.needs().name(),
            until.name()
        ))),
    }
}

fn print_table(
    report: &Report<'_>,
    table: &StageTable,
    baseline: Option<&Baseline>,
) -> io::Result<()> {
    let Report { planet, seed, size, grid, hash, rivers, lakes, waterfalls, .. } = report;
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "{planet}, seed {seed}: {} × {} m on a {} × {} grid\n",
        size[0], size[1], grid[0], grid[1]
    )?;
    writeln!(out, "{}\n", table.lines(baseline).join("\n"))?;
    if let Some(baseline) = baseline {
        writeln!(out, "{}\n", table.legend(baseline))?;
    }
    let sites = report.sites.len();
    writeln!(
        out,
        "{rivers} rivers, {lakes} lakes, {waterfalls} waterfalls, {sites} sites; hash {hash}"
    )
}
