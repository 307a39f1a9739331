//! `planetfall fly`

use std::io::{self, Write};

use serde::Serialize;

use super::{
    Failure,
    failure::tell,
    world_args::{WorldArgs, check_site, number_in},
};
use crate::{
    Recipe,
    flight::{Difficulty, ending::shown},
    game::{
        headless::fly::fly,
        sim::{FlightPlan, Pilot, Start, Verdict},
    },
};

/// Several times what any tank lasts.
const TIME_LIMIT_SECONDS: f32 = 600.0;

/// The values of `--pilot`.
#[derive(Clone, Copy, clap::ValueEnum)]
enum PilotName {
    /// The autopilot
    Auto,
    /// Nobody: the engine is off
    None,
}

/// The arguments of `fly`.
#[derive(clap::Args)]
pub struct Args {
    /// Who flies
    #[arg(long, default_value = "auto", ignore_case = true)]
    pilot: PilotName,
    /// The site to land at, counting from 0 as `generate --json` lists them
    #[arg(long, value_name = "N", default_value_t = 0)]
    site: usize,
    /// Start at rest this far straight above the site
    #[arg(long, value_name = "METRES", value_parser = number_in(1.0..=5000.0))]
    drop: Option<f32>,
    /// The limits of a landing, and the fuel
    #[arg(long, default_value = "normal", ignore_case = true)]
    difficulty: Difficulty,
    /// Fly this many times, on consecutive seeds
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Print one JSON object for each flight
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
    #[serde(flatten)]
    verdict: Verdict,
    /// The least fuel that could land from the drop: a free fall, then full thrust.
    #[serde(skip_serializing_if = "Option::is_none")]
    delta_v_bound: Option<f32>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let first = args.world.recipe()?;
    check_site(args.site, &first)?;
    let plan = FlightPlan {
        site: args.site,
        start: args.drop.map_or(Start::Approach, Start::Drop),
        pilot: match args.pilot {
            PilotName::Auto => Pilot::Autopilot,
            PilotName::None => Pilot::External,
        },
        difficulty: args.difficulty,
        time_limit: Some(TIME_LIMIT_SECONDS),
        ..FlightPlan::default()
    };
    if let Some(warning) = first.planet.config.flight.wind_warning() {
        tell(&format!("warning: {warning}"));
    }
    let gravity = first.planet.config.flight.pull();
    let thrust = args.difficulty.tank(gravity).thrust();
    let delta_v_bound =
        args.drop.map(|height| (2.0 * gravity * height * thrust / (thrust - gravity)).sqrt());
    for seed in (0..args.runs).map(|run| first.seed.wrapping_add(run)) {
        let verdict = fly(Recipe { seed, ..first.clone() }, plan.clone())?;
        let report = Report { planet: first.planet.name(), seed, verdict, delta_v_bound };
        if args.json { super::print_json(&report) } else { print_line(&report) }?;
    }
    Ok(())
}

fn print_line(Report { planet, seed, verdict, .. }: &Report<'_>) -> io::Result<()> {
    let Verdict {
        outcome,
        reason,
        vertical_speed,
        horizontal_speed,
        miss_m,
        delta_v,
        seconds,
        score,
        ..
    } = verdict;
    let [vertical_speed, horizontal_speed] = [*vertical_speed, *horizontal_speed].map(shown);
    writeln!(
        io::stdout(),
        "{planet}, seed {seed}: {outcome:?} ({reason}). {vertical_speed:.1} m/s down, \
         {horizontal_speed:.1} m/s across, {miss_m:.1} m from the site, {delta_v:.0} m/s of fuel, \
         {seconds:.0} s, score {score}"
    )
}
