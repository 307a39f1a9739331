//! `planetfall bench`

use std::io::{self, Write};

use glam::UVec2;

use super::{
    Failure,
    render_args::{RenderArgs, resolution},
};
use crate::game::headless::bench::{self, BenchReport};

/// The arguments of `bench`.
#[derive(clap::Args)]
pub struct Args {
    /// The size of each frame
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = resolution)]
    resolution: UVec2,
    /// After the landing, also time a slide of 100,000 grains that carries the lander
    #[arg(long)]
    slide: bool,
    /// Print one JSON object instead of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    render: RenderArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let report = bench::run(args.render.settings()?, args.resolution, args.slide)?;
    Ok(if args.json { super::print_json(&report) } else { print_table(&report) }?)
}

fn print_table(report: &BenchReport) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(
        out,
        "{}, {} quality; terrain ready {:.0} ms after the jump\n",
        report.adapter, report.quality, report.ready_ms
    )?;
    writeln!(out, "{:<22}{:>8}{:>8}{:>8}", "ms", "p50", "p99", "max")?;
    let trip = [("hyperspace", &report.hyperspace), ("flight", &report.flight)];
    for (name, phase) in trip.into_iter().chain(report.slide.iter().map(|slide| ("slide", slide))) {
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
    writeln!(
        out,
        "\n{} frames of flight, with at most {} triangles",
        report.flight.frames, report.flight.triangles
    )
}
