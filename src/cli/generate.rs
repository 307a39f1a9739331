//! `planetfall generate`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{Failure, world_args::WorldArgs};
use crate::{
    GenerateError, Site, World,
    formats::{
        Rect,
        layers::{self, OutputLayer},
        stage_table::{StageTable, milliseconds},
        trace,
    },
    worldgen::{
        Progress, Stage,
        pipeline::{self, IntermediateGrids},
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
    stages: Vec<StageReport>,
    rivers: usize,
    lakes: usize,
    waterfalls: usize,
    sites: &'a [Site],
}

/// One stage in the report.
#[derive(Serialize)]
struct StageReport {
    name: String,
    ms: f64,
    bytes: u64,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let recipe = args.world.recipe()?;
    let layout = recipe.layout()?;
    let region = Rect::within(args.region, layout.size)
        .map_err(|problem| Failure::Input(format!("--region {problem}")))?;
    check_layers_are_reached(args)?;

    let (progress, mut grids) = (Progress::until(args.until), IntermediateGrids::default());
    let pool = pipeline::thread_pool(args.threads.map(usize::from), &progress.timeline)?;
    let world = match pool.install(|| pipeline::run(&recipe, &progress, &mut grids)) {
        Err(GenerateError::Cancelled) => None,
        world => Some(world?),
    };
    progress.timeline.close();
    if let Some(path) = &args.trace {
        trace::write(path, &progress.timeline)?;
    }

    if let Some(folder) = &args.out {
        for &layer in &args.layers {
            layers::write_grid_layer(layer, &grids, folder)?;
            if let Some(world) = &world {
                pool.install(|| layers::write_world_layer(layer, world, region, folder))?;
            }
        }
    }

    let (world, log) = (world.as_ref(), progress.log());
    let rivers = world.map_or(&[][..], |world| &world.rivers);
    let hash =
        world.map_or_else(|| xxh3_64(bytemuck::cast_slice(&grids.height.cells)), World::hash);
    let report = Report {
        planet: recipe.planet.name(),
        seed: recipe.seed,
        size: layout.size.into(),
        grid: layout.grid.into(),
        hash: format!("{hash:016x}"),
        total_ms: milliseconds(log.total),
        stages: log
            .finished
            .iter()
            .map(|done| StageReport {
                name: done.stage.name(),
                ms: milliseconds(done.time),
                bytes: done.bytes,
            })
            .collect(),
        rivers: rivers.len(),
        lakes: world.map_or(0, |world| world.standing.lakes.len()),
        waterfalls: rivers.iter().map(|river| river.waterfalls().count()).sum(),
        sites: world.map_or(&[], World::sites),
    };
    Ok(if args.json {
        super::print_json(&report)
    } else {
        print_table(&report, &StageTable::new(&log, &[]))
    }?)
}

fn check_layers_are_reached(args: &Args) -> Result<(), Failure> {
    let (Some(until), Some(_)) = (args.until, &args.out) else { return Ok(()) };
    match args.layers.iter().find(|layer| layer.needs() > until) {
        None => Ok(()),
        Some(layer) => Err(Failure::Input(format!(
            "the layer `{}` needs the stage `{}`, but --until stops at `{}`",
            format!("{layer:?}").to_lowercase(),
            layer.needs().name(),
            until.name()
        ))),
    }
}

fn print_table(report: &Report<'_>, table: &StageTable) -> io::Result<()> {
    let Report { planet, seed, size, grid, hash, rivers, lakes, waterfalls, .. } = report;
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "{planet}, seed {seed}: {} × {} m on a {} × {} grid\n",
        size[0], size[1], grid[0], grid[1]
    )?;
    writeln!(out, "{}\n", table.lines(None).join("\n"))?;
    let sites = report.sites.len();
    writeln!(
        out,
        "{rivers} rivers, {lakes} lakes, {waterfalls} waterfalls, {sites} sites; hash {hash}"
    )
}
