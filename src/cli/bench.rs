//! `planetfall bench`

use std::io::{self, Write};

use glam::UVec2;

use super::{
    Failure,
    render_args::{RenderArgs, resolution},
};
use crate::{
    game::headless::bench::{self, BenchReport, SiegeStats, SlideStats},
    jobs::Job,
};

/// The arguments of `bench`.
#[derive(clap::Args)]
pub struct Args {
    /// The size of each frame
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = resolution)]
    resolution: UVec2,
    /// With `relic`, also time the walk in and a siege by over 30 drones
    #[arg(long, default_value = "land", ignore_case = true)]
    job: Job,
    /// After the landing, also time a hover over a slide of 100,000 grains
    #[arg(long)]
    slide: bool,
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    render: RenderArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    if args.slide && args.job != Job::Land {
        return Err(Failure::Input("`--slide` follows a landing, so it needs `--job land`".into()));
    }
    let report = bench::run(args.render.settings()?, args.resolution, args.job, args.slide)?;
    Ok(if args.json { super::print_json(&report) } else { print_table(&report) }?)
}

fn print_table(report: &BenchReport) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let BenchReport { adapter, quality, resolution: [width, height], render_scale, .. } = report;
    writeln!(out, "{adapter}, {quality} quality, {width}×{height} at render scale {render_scale}")?;
    writeln!(out, "Terrain ready {:.0} ms after the jump\n", report.ready_ms)?;
    writeln!(out, "{:<22}{:>8}{:>8}{:>8}", "ms", "p50", "p99", "max")?;
    let trip = [
        ("hyperspace", &report.hyperspace),
        ("breakout", &report.breakout),
        ("flight", &report.flight),
    ];
    let slide = report.slide.iter().map(|slide| ("slide", &slide.frames));
    let on_foot = report.raid.iter().map(|raid| ("on foot", &raid.on_foot));
    for (name, phase) in trip.into_iter().chain(slide).chain(on_foot) {
        for (part, times) in [
            ("frame", phase.frame_ms),
            ("main world", phase.main_ms),
            ("main CPU", phase.main_cpu_ms),
        ] {
            writeln!(
                out,
                "{:<22}{:>8.1}{:>8.1}{:>8.1}",
                format!("{name} {part}"),
                times.p50,
                times.p99,
                times.max
            )?;
        }
    }
    if let Some(SiegeStats { drones_awake, tick_ms, .. }) =
        report.raid.as_ref().map(|raid| &raid.siege)
    {
        let name = format!("tick, {drones_awake} drones");
        writeln!(out, "{name:<22}{:>8.2}{:>8.2}{:>8.2}", tick_ms.p50, tick_ms.p99, tick_ms.max)?;
    }
    if let Some(SlideStats { grains, most_moving, .. }) = &report.slide {
        writeln!(out, "\n{grains} grains were poured, and up to {most_moving} moved in a step")?;
    }
    if !report.late_pipelines.is_empty() {
        writeln!(out, "\nCompiled with the land in view: {}", report.late_pipelines.join(", "))?;
    }
    writeln!(
        out,
        "\n{} frames of flight, with at most {} triangles",
        report.flight.frames, report.flight.triangles
    )
}
