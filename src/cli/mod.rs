//! The command line. Results go to stdout and everything else to stderr.

#[cfg(feature = "game")]
mod bench;
#[cfg(feature = "game")]
mod doctor;
mod failure;
#[cfg(feature = "game")]
mod fly;
mod generate;
mod heightmap_args;
mod numbers;
#[cfg(feature = "game")]
mod play;
#[cfg(feature = "game")]
mod render_args;
#[cfg(feature = "game")]
mod shot;
mod survey;
mod unpack;
mod world_args;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{Parser, Subcommand};

use failure::Failure;

/// The exit code after Ctrl+C, as shells have it.
const INTERRUPTED: i32 = 130;

/// Jump to a freshly generated voxel planet and land on it.
///
/// With no command, the game starts at its menu.
#[derive(Parser)]
#[command(name = "planetfall", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[cfg(feature = "game")]
    #[command(flatten)]
    play: play::Args,
}

/// The subcommands. Their comments are their help.
#[derive(Subcommand)]
enum Command {
    /// Play; the world given is the one that the menu starts on
    #[cfg(feature = "game")]
    Play(play::Args),
    /// Generate a world, print how long each stage took, and optionally write its layers
    Generate(generate::Args),
    /// Fly the real simulation with no GPU, as fast as it runs
    #[cfg(feature = "game")]
    Fly(fly::Args),
    /// Render a view to a PNG file, with no display
    #[cfg(feature = "game")]
    Shot(shot::Args),
    /// Fly one whole trip offscreen, and report frame times
    #[cfg(feature = "game")]
    Bench(bench::Args),
    /// Draw the world as a home computer of 1987 would have
    Survey(survey::Args),
    /// Write the built-in shaders and planets out for editing; it never overwrites
    Unpack(unpack::Args),
    /// Describe this machine for a bug report: adapters, display, audio, gamepads and folders
    #[cfg(feature = "game")]
    Doctor(doctor::Args),
}

/// Runs the `planetfall` program on the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    // The game itself ends through Bevy's own handler.
    if matches!(cli.command, Some(Command::Generate(_) | Command::Survey(_) | Command::Unpack(_))) {
        _ = ctrlc::set_handler(|| crate::formats::exit_cleanly(INTERRUPTED));
    }
    let outcome = match cli.command {
        Some(Command::Generate(args)) => generate::run(&args),
        Some(Command::Survey(args)) => survey::run(&args),
        Some(Command::Unpack(args)) => unpack::run(&args),
        #[cfg(feature = "game")]
        Some(Command::Play(args)) => play::run(&args),
        #[cfg(feature = "game")]
        Some(Command::Fly(args)) => fly::run(&args),
        #[cfg(feature = "game")]
        Some(Command::Shot(args)) => shot::run(&args),
        #[cfg(feature = "game")]
        Some(Command::Bench(args)) => bench::run(&args),
        #[cfg(feature = "game")]
        Some(Command::Doctor(args)) => doctor::run(&args),
        #[cfg(feature = "game")]
        None => play::run(&cli.play),
        #[cfg(not(feature = "game"))]
        None => Err(Failure::Other("this build has no game; try `planetfall generate`".into())),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// Prints one object on a line of its own.
fn print_json(report: &impl serde::Serialize) -> io::Result<()> {
    writeln!(io::stdout(), "{}", serde_json::to_string(report)?)
}
