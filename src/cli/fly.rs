//! `planetfall fly`

use std::io::{self, Write};

use serde::Serialize;

use super::{
    Failure,
    failure::tell,
    numbers::number_in,
    world_args::{WorldArgs, check_site},
};
use crate::{
    Recipe,
    flight::{Difficulty, ending::shown},
    game::{
        headless::fly::{JobReport, RaidReport, fly},
        sim::{BotStyle, FlightPlan, Pilot, Start, Verdict},
    },
    jobs::Job,
};

/// Several times what any tank lasts.
const TIME_LIMIT_SECONDS: f32 = 600.0;

/// The values of `--pilot`.
#[derive(Clone, Copy, clap::ValueEnum)]
enum PilotName {
    /// The autopilot, and on foot a bot that shoots, dodges, flies and hides
    Auto,
    /// The same, but on foot it only runs straight in and out
    Reckless,
    /// Nobody: the engine is off
    None,
}

/// The arguments of `fly`.
#[derive(clap::Args)]
pub struct Args {
    /// The job to do
    #[arg(long, default_value = "land", ignore_case = true)]
    job: Job,
    /// Who flies
    #[arg(long, default_value = "auto", ignore_case = true)]
    pilot: PilotName,
    /// The site to land at, counting from 0 as `generate --json` lists them. A raid takes
    /// the first temple or lair from there on, and the other jobs find their own places
    #[arg(long, value_name = "N", default_value_t = 0)]
    site: usize,
    /// Start at rest this far straight above the site, or the first goal of the job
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
    job: Job,
    job_done: bool,
    #[serde(flatten)]
    result: JobReport,
    /// The least fuel that could land from the drop: a free fall, then full thrust.
    #[serde(skip_serializing_if = "Option::is_none")]
    delta_v_bound: Option<f32>,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let first = args.world.recipe()?;
    check_site(args.site, &first)?;
    let (pilot, bot) = match args.pilot {
        PilotName::Auto => (Pilot::Autopilot, Some(BotStyle::Careful)),
        PilotName::Reckless => (Pilot::Autopilot, Some(BotStyle::Reckless)),
        PilotName::None => (Pilot::External, None),
    };
    let plan = FlightPlan {
        job: args.job,
        bot,
        site: args.site,
        start: args.drop.map_or(Start::Approach, Start::Drop),
        pilot,
        difficulty: args.difficulty,
        time_limit: Some(TIME_LIMIT_SECONDS),
        ..FlightPlan::default()
    };
    if let Some(warning) = first.planet.config.flight.wind_warning() {
        tell(&format!("warning: {warning}"));
    }
    let gravity = first.planet.config.flight.pull();
    let thrust = args.job.tank(args.difficulty, gravity).thrust();
    let delta_v_bound =
        args.drop.map(|height| (2.0 * gravity * height * thrust / (thrust - gravity)).sqrt());
    for seed in (0..args.runs).map(|run| first.seed.wrapping_add(run)) {
        let result = fly(Recipe { seed, ..first.clone() }, plan.clone())?;
        let (planet, job_done) = (first.planet.name(), result.verdict.outcome.is_success());
        let report = Report { planet, seed, job: args.job, job_done, result, delta_v_bound };
        if args.json { super::print_json(&report) } else { print_line(&report) }?;
    }
    Ok(())
}

fn print_line(Report { planet, seed, job, result, .. }: &Report<'_>) -> io::Result<()> {
    let Verdict {
        outcome,
        reason,
        vertical_speed,
        horizontal_speed,
        miss_m,
        delta_v,
        seconds,
        score,
        card,
        ..
    } = &result.verdict;
    if let Some(RaidReport { walked_m, drones, drones_destroyed, shots_at_player, .. }) =
        result.raid
    {
        return writeln!(
            io::stdout(),
            "{planet}, seed {seed}: {outcome:?} ({reason}). {walked_m:.0} m on foot, \
             {drones_destroyed} of {drones} drones destroyed, {shots_at_player} shots at the \
             player, {seconds:.0} s, score {score}"
        );
    }
    if *job != Job::Land {
        let details =
            card.iter().flat_map(|card| &card.parts).map(|part| format!("{}; ", part.detail));
        return writeln!(
            io::stdout(),
            "{planet}, seed {seed}: {outcome:?} ({reason}). {}{delta_v:.0} m/s of fuel, {seconds:.0} s, score {score}",
            details.collect::<String>()
        );
    }
    let [vertical_speed, horizontal_speed] = [*vertical_speed, *horizontal_speed].map(shown);
    writeln!(
        io::stdout(),
        "{planet}, seed {seed}: {outcome:?} ({reason}). {vertical_speed:.1} m/s down, \
         {horizontal_speed:.1} m/s across, {miss_m:.1} m from the site, {delta_v:.0} m/s of fuel, \
         {seconds:.0} s, score {score}"
    )
}
